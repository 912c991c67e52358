// The API's codes, in words.
import { now } from "./api.js";
import { h } from "./dom.js";
import { day, listed, span, t } from "./language.js";

/** For a code that has no words of its own. */
export const words = (name) => String(name).replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

export const called = ({ nickname, username }) => nickname ?? username;

/** A name with its player's avatar before it, as nodes. A sentence uses the name alone. */
export const withAvatar = (player, name = called(player)) =>
  [player.avatar && [h("span.avatar", { "aria-hidden": "true" }, player.avatar), " "], name];

export const nameOf = (match, seat) => (seat === match.you ? t("You") : called(match.seats[seat].player));

export const namesOf = (match, seats) => listed(seats.map(({ seat }) => nameOf(match, seat)));

export const WAYS_OUT = { resigned: t("resigned"), forfeited: t("forfeited"), eliminated: t("was knocked out") };

const YOUR_WAYS_OUT = { resigned: t("You resigned"), forfeited: t("You forfeited"), eliminated: t("You were knocked out") };

export const ON_TIMEOUT = { skip: t("The turn is skipped"), bot: t("A bot plays the turn"), forfeit: t("The player is out") };

export const LEAGUE_STATUSES = { open: t("Open for entries"), active: t("Under way"), finished: t("Finished"), cancelled: t("Cancelled") };

/** Who stands behind somebody whom another family is asked to trust. */
export const inCareOf = (guardians) =>
  guardians.length ? t("A child, in the care of {names}.", { names: listed(guardians.map(called)) }) : t("Not a child's account.");

export const ratingText = ({ value, provisional }) => (provisional ? t("{value} (provisional)", { value }) : `${value}`);

export const myQuestion = (match) => match.status === "active" && match.waiting_on.find(({ seat }) => seat === match.you);

/** A seat's score, or nothing if it has none. */
export const scoreOf = ({ score }, game) => score?.map(({ name, value }) => `${game.score_names?.[name] ?? words(name)}: ${value}`).join(" · ");

export function timeLeft(match, { seat, deadline, bank_from }) {
  const away = match.seats[seat].vacation_until;
  if (!deadline) return away ? t("on vacation until {day}", { day: day(away) }) : t("clock stopped");
  const seconds = (Date.parse(deadline) - now()) / 1000;
  if (seconds <= 0) return t("time is up");
  if (seconds < 60) return t("under a minute left");
  const time = span(seconds);
  if (!bank_from) return t("{time} left", { time });
  return Date.parse(bank_from) > now() ? t("{time} left, with the reserve", { time }) : t("{time} left in reserve", { time });
}

/** How a match stands, in one line. */
export function standing(match) {
  const own = match.seats[match.you];
  if (own && own.status !== "playing" && !match.ended_at) return YOUR_WAYS_OUT[own.status] ?? words(own.status);
  switch (match.status) {
    case "open":
      return isSearching(match) ? t("Looking for other players…") : t("Waiting for {count} more to join", { count: match.seat_count - match.seats.length });
    case "active":
      return myQuestion(match)
        ? `${t("Your turn")} · ${timeLeft(match, myQuestion(match))}`
        : `${t("Waiting for {names}", { names: namesOf(match, match.waiting_on) })} · ${match.waiting_on.map((question) => timeLeft(match, question))[0] ?? ""}`;
    case "finished":
      return outcome(match);
    case "aborted":
      return t("Called off");
    default:
      if (match.paused_until) return t("Paused until {day}", { day: day(match.paused_until) });
      return match.paused_by_staff ? t("Paused by staff") : t("Paused");
  }
}

export const isSearching = (match) => match.visibility === "public" && !match.rematch_of && match.you !== null && match.free_seats > 0;

function outcome(match) {
  const winners = match.seats.filter(({ rank }) => rank === 1);
  if (winners.length > 1) return t("A tie: {names}", { names: namesOf(match, winners) });
  return winners[0].seat === match.you ? t("You won!") : t("{name} won", { name: namesOf(match, winners) });
}
