// A match before its start.
import { api } from "../api.js";
import { ask, button, field, form, h, input, panel, row } from "../dom.js";
import { listed, span, t } from "../language.js";
import { copyable, item, list, playerLink } from "../parts.js";
import { term } from "../schema-form.js";
import { session } from "../session.js";
import { called, isSearching, nameOf, ON_TIMEOUT } from "../words.js";

/** What somebody agrees to by sitting down. */
export function terms({ seat_count, rated, clock, options: { first_seat, ...options } }, game) {
  const pairs = [
    [t("Players"), seat_count],
    [t("Rated"), term(game, rated)],
    [t("Time for a turn"), span(clock.turn_seconds)],
    clock.bank_seconds > 0 && [t("Time in reserve"), span(clock.bank_seconds)],
    [t("When time runs out"), ON_TIMEOUT[clock.on_timeout]],
    clock.on_timeout !== "forfeit" && [t("Timeouts in a row that put you out"), clock.max_timeouts],
    [t("Vacations stop the clock"), term(game, clock.vacation)],
    ...Object.entries(options).map(([name, value]) => value !== null && [term(game, name), term(game, value)]),
  ];
  return h("dl", {}, pairs.filter(Boolean).map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));
}

/** Those who played the earlier match, and are not at its rematch. */
export async function absentFrom(match) {
  if (match.status !== "open" || !match.rematch_of) return [];
  const here = [...match.seats.map(({ player }) => player), ...match.invited].map(({ id }) => id);
  const earlier = await api("GET", `/matches/${match.rematch_of}`);
  return earlier.seats.map(({ player }) => player).filter(({ id }) => !here.includes(id));
}

export function lobby(match, game, absent, act) {
  const isHost = match.seats[match.you]?.player.id === match.host.id;
  // Only a guardian can see a private table without being seated or invited.
  const isWatching = match.you === null && match.visibility === "private" && !match.invited.some(({ id }) => id === session.user.id);
  const takeBack = (label, path) => isHost && button(label, () => act(path, "DELETE"), "quiet");
  async function startNow() {
    const question = t("Start without {names}? The invitation will be withdrawn.", { names: listed(match.invited.map(called)) });
    if (!match.invited.length || (await ask(question, t("Start anyway")))) await act("start");
  }
  return [
    panel(t("At the table"),
      isSearching(match) && h("p", {}, t("You can close this page. The match starts as soon as the table is full.")),
      list([
        ...match.seats.map(({ seat, player }) =>
          item(playerLink(player, nameOf(match, seat)), seat !== match.you && takeBack(t("Remove"), `players/${player.id}`))),
        ...match.invited.map((player) =>
          item(h("span", {}, playerLink(player), h("small", {}, t("Invited"))), takeBack(t("Withdraw"), `invitations/${player.id}`))),
      ]),
      absent.length > 0 && h("p.notice", {}, t("Not joining this rematch: {names}", { names: listed(absent.map(called)) })),
      isWatching ? h("p.soft", {}, t("You are watching as a guardian.")) : row(
        match.you === null && button(t("Take a seat"), () => act("join"), "primary"),
        isHost && match.free_seats > 0 && !match.rated && [
          button(t("Fill with bots"), () => act("bots")),
          button(t("Fill with easy bots"), () => act("bots", "POST", { bot_level: "easy" })),
        ],
        isHost && match.seats.length >= game.min_seats && button(t("Start now"), startNow),
        button(match.you === null ? t("No, thanks") : t("Leave"), () => act("leave"), "quiet"),
      ),
    ),
    panel(t("How it is played"), terms(match, game)),
  ];
}

export function inviteByName(act) {
  const name = input("name", { autocapitalize: "none", "data-key": "name" });
  async function invite() {
    await act("invitations", "POST", { invite: [name.value] });
    name.value = "";
  }
  return form(invite, row(field(t("Username"), name), h("button", {}, t("Invite"))));
}

export function inviting(match, friends, nameForm, act) {
  const url = match.join_url && new URL(match.join_url, location).href;
  const invite = (who) => act("invitations", "POST", { invite: [who] });
  const here = [...match.seats.map(({ player }) => player), ...match.invited].map(({ id }) => id);
  return panel(t("Invite"),
    h("p", {}, t("Friends join with this code or link:"), " ", h("b.code", {}, match.join_code)),
    url && copyable(t("Invitation link"), url),
    match.seats[match.you]?.player.id === match.host.id && [
      row(friends.filter(({ id }) => !here.includes(id)).map((friend) => button(`+ ${called(friend)}`, () => invite(friend.id)))),
      nameForm,
    ],
  );
}
