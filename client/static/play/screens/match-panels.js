// What stands around the table: during play, and after the end.
import { api, doneIf } from "../api.js";
import { ask, button, h, link, row, toast } from "../dom.js";
import { checkDeal } from "../fairness.js";
import { span, t } from "../language.js";
import { item, open, playerLink } from "../parts.js";
import { ownStore } from "../session.js";
import { myQuestion, nameOf, namesOf, scoreOf, standing, WAYS_OUT } from "../words.js";

export function timeoutWarning({ seats, you, clock, ended_at }) {
  const { timeouts, status } = seats[you] ?? {};
  if (ended_at || status !== "playing" || !timeouts) return null;
  const text = timeouts + 1 >= clock.max_timeouts
    ? t("If you run out of time once more, you are out of this match.")
    : t("Timeouts in a row: {count}. At {most}, you are out of this match.", { count: timeouts, most: clock.max_timeouts });
  return h("p.notice", {}, text);
}

export function matchActions(match, game, act) {
  const { status, wants_pause } = match.seats[match.you];
  const isActive = match.status === "active";
  const wantPause = match.seats.filter((seat) => seat.wants_pause);
  const wantOff = match.seats.filter((seat) => seat.wants_call_off);
  // A clock that is stopped, as on a vacation, needs no nudge and no more time.
  const running = match.waiting_on.find(({ seat, deadline }) => seat !== match.you && deadline);
  const question = match.rated && isEarly(match) ? t("Somebody has yet to move, so this calls the match off.") : t("Give up this match?");
  const resign = async () => (await ask(question, t("Resign"))) && act("resign");
  return status === "playing" && h("div.row.match-actions", {},
    isActive && wantPause.length > 0 && h("p", {}, t("Would like a pause: {names}", { names: namesOf(match, wantPause) })),
    wantOff.length > 0 && h("p", {}, t("Would like to call the match off: {names}", { names: namesOf(match, wantOff) })),
    myQuestion(match) && !match.rated && suggestion(match, game),
    running && button(t("Nudge"), () => nudge(match), "quiet"),
    running && giveTime(match, running),
    isActive && !wants_pause && !match.league && button(t("Pause"), () => act("pause"), "quiet"),
    (!isActive || wantPause.length > 0) && !match.paused_by_staff && button(t("Play on"), () => act("resume"), "quiet"),
    callOff(match, act),
    button(t("Resign"), resign, "quiet"),
  );
}

const peopleIn = ({ seats }) => seats.filter(({ player, status }) => !player.bot && status === "playing");

/** Whether one side can still end it alone, which it never can in a league. */
const isEarly = (match) => !match.league && peopleIn(match).some(({ has_moved }) => !has_moved);

function callOff(match, act) {
  if (match.seats[match.you].wants_call_off) return button(t("Do not call it off"), () => act("call_off", "DELETE"), "quiet");
  const endsAtOnce = isEarly(match) || peopleIn(match).every(({ seat, wants_call_off }) => wants_call_off || seat === match.you);
  const question = endsAtOnce ? t("End this match with no winner?") : t("Ask the others to end this match with no winner?");
  return button(t("Call off"), async () => (await ask(question, t("Call off"))) && act("call_off"), "quiet");
}

/** It is shown in place of its button, until the match changes. */
function suggestion(match, game) {
  const node = button(t("Suggest a move"), async () => {
    const { action } = await api("GET", `/matches/${match.id}/suggestion`);
    const answer = h("p", { tabIndex: -1 }, t("A bot would play: {action}", { action: game.table.describe(action, match, game) }));
    node.replaceWith(answer);
    answer.focus();
  }, "quiet");
  return node;
}

async function nudge({ id }) {
  await api("POST", `/matches/${id}/nudge`, { recover: doneIf("throttled") });
  toast(t("Nudged."));
}

/** Once for each turn. The key holds it to that, even from two devices. */
function giveTime(match, { seat, since }) {
  const [store, key] = [ownStore(), `turn-${since}-seat-${seat}`];
  const node = button(t("Give more time"), async () => {
    const name = nameOf(match, seat);
    let news = t("{name} has {time} more.", { name, time: span(match.clock.turn_seconds) });
    const ifRepeat = () => (news = t("You have already given {name} more time for this turn.", { name }));
    await api("POST", `/matches/${match.id}/give_time`, { body: { seat }, key, ifRepeat });
    store.set(`gave/${match.id}`, key);
    node.remove();
    toast(news);
  }, "quiet");
  return store.get(`gave/${match.id}`) !== key && node;
}

const RATING_NOTES = {
  pending: t("The ratings are being worked out…"),
  not_counted: t("This match did not count for the ratings."),
  voided: t("Staff took back this match's effect on the ratings."),
};

/** `verdict` is the node for the deal's check, which outlasts each drawing of this. */
export function result(match, game, verdict) {
  const ranked = match.seats.filter(({ rank }) => rank).sort((a, b) => a.rank - b.rank);
  const hasOpponent = match.seats.some(({ seat, player }) => seat !== match.you && !player.deleted);
  const rematch = async () => open(await api("POST", `/matches/${match.id}/rematch`));
  return h("section.panel.result", {},
    h("h2", { tabIndex: -1 }, match.seats[match.you]?.rank === 1 && "🏆 ", standing(match)),
    ranked.length > 0 && h("ol.list", {}, ranked.map(({ seat, rank, rating_change }) => item(
      h("b", {}, `${rank}.`),
      seatLine(match, match.seats[seat], game),
      rating_change && ratingChange(rating_change),
    ))),
    match.rating_status in RATING_NOTES && h("p.soft", {}, RATING_NOTES[match.rating_status]),
    match.version > 0 && row(
      match.you !== null && hasOpponent && button(match.rematch ? t("Join the rematch") : t("Rematch"), rematch, "primary"),
      button(t("Check the deal"), async () => (verdict.textContent = await checkDeal(match, game.table))),
    ),
    match.successor && h("p", {}, link(t("Go to the table that took its place"), `#/match/${match.successor}`)),
    verdict,
  );
}

/** Who has a seat, with their score or how they left. */
export function seatLine(match, seat, game) {
  const notes = [seat.bot_level === "easy" && t("Easy"), WAYS_OUT[seat.status], scoreOf(seat, game)].filter(Boolean);
  return h("span", {}, playerLink(seat.player, nameOf(match, seat.seat)), notes.length > 0 && h("small", {}, notes.join(" · ")));
}

const ratingChange = ({ before, after }) => h("b", {}, `${after} (${after < before ? "−" : "+"}${Math.abs(after - before)})`);
