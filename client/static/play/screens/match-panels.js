// What stands around the table: during play, and after the end.
import { api, doneIf } from "../api.js";
import { ask, button, h, link, row, toast } from "../dom.js";
import { checkDeal } from "../fairness.js";
import { span, t } from "../language.js";
import { item, open, playerLink } from "../parts.js";
import { ownStore } from "../session.js";
import { nameOf, namesOf, standing, WAYS_OUT } from "../words.js";

export function timeoutWarning({ seats, you, clock, ended_at }) {
  const { timeouts, status } = seats[you] ?? {};
  if (ended_at || status !== "playing" || !timeouts) return null;
  const text = timeouts + 1 >= clock.max_timeouts
    ? t("If you run out of time once more, you are out of this match.")
    : t("Timeouts in a row: {count}. At {most}, you are out of this match.", { count: timeouts, most: clock.max_timeouts });
  return h("p.notice", {}, text);
}

export function matchActions(match, act) {
  const { status, wants_pause } = match.seats[match.you];
  const isActive = match.status === "active";
  const wantPause = match.seats.filter((seat) => seat.wants_pause);
  // A clock that is stopped, as on a vacation, needs no nudge and no more time.
  const running = match.waiting_on.find(({ seat, deadline }) => seat !== match.you && deadline);
  const resign = async () => (await ask(t("Give up this match?"), t("Resign"))) && act("resign");
  return status === "playing" && h("div.row.match-actions", {},
    isActive && wantPause.length > 0 && h("p", {}, t("Would like a pause: {names}", { names: namesOf(match, wantPause) })),
    running && button(t("Nudge"), () => nudge(match), "quiet"),
    running && giveTime(match, running),
    isActive && !wants_pause && button(t("Pause"), () => act("pause"), "quiet"),
    (!isActive || wantPause.length > 0) && !match.paused_by_staff && button(t("Play on"), () => act("resume"), "quiet"),
    button(t("Resign"), resign, "quiet"),
  );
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
export function result(match, table, verdict) {
  const ranked = match.seats.filter(({ rank }) => rank).sort((a, b) => a.rank - b.rank);
  const hasOpponent = match.seats.some(({ seat, player }) => seat !== match.you && !player.deleted);
  const rematch = async () => open(await api("POST", `/matches/${match.id}/rematch`));
  return h("section.panel.result", {},
    h("h2", { tabIndex: -1 }, match.seats[match.you]?.rank === 1 && "🏆 ", standing(match)),
    ranked.length > 0 && h("ol.list", {}, ranked.map(({ seat, player, rank, status, rating_change }) => item(
      h("b", {}, `${rank}.`),
      h("span", {}, playerLink(player, nameOf(match, seat)), status in WAYS_OUT && h("small", {}, WAYS_OUT[status])),
      rating_change && ratingChange(rating_change),
    ))),
    match.rating_status in RATING_NOTES && h("p.soft", {}, RATING_NOTES[match.rating_status]),
    match.version > 0 && row(
      match.you !== null && hasOpponent && button(match.rematch ? t("Join the rematch") : t("Rematch"), rematch, "primary"),
      button(t("Check the deal"), async () => (verdict.textContent = await checkDeal(match, table))),
    ),
    match.successor && h("p", {}, link(t("Go to the table that took its place"), `#/match/${match.successor}`)),
    verdict,
  );
}

const ratingChange = ({ before, after }) => h("b", {}, `${after} (${after < before ? "−" : "+"}${Math.abs(after - before)})`);
