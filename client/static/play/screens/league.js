// One league, from its entries to its last table.
import { api } from "../api.js";
import { ask, button, folded, h, header, region, row, showAgain, sleep } from "../dom.js";
import { gameOf } from "../games.js";
import { t } from "../language.js";
import { follow } from "../live.js";
import { session } from "../session.js";
import { standing } from "../words.js";
import { noteOnChildren } from "./club-members.js";
import { entrantsPanel, entryPanel } from "./league-entries.js";
import { ownMatches, ownMatchesPanel, resultsPanel } from "./league-matches.js";
import { heading, standingsPanel } from "./league-standings.js";
import { terms } from "./lobby.js";

const DEALING_POLL_MS = 1500;

export async function league(id, signal) {
  const route = `/leagues/${encodeURIComponent(id)}`;
  const { user } = session;
  const [first, clubs, family] = await Promise.all([api("GET", route), api("GET", "/clubs"), api("GET", "/me/family")]);
  // Those who played to the end can still see a league after they have left its club.
  const club = clubs.results.find((each) => each.id === first.club);
  const game = await gameOf(first.game);
  const ours = [user, ...(user.guardian ? [] : family.children)];
  const [top, tables, notices, entry, matches, entrants, leading] = Array.from({ length: 7 }, region);
  const results = resultsPanel(route, ours);
  top.className = tables.className = "sheet";
  let current;

  async function present(league) {
    const own = await ownMatches(league, ours);
    current = league;
    top.show(league.status, () => heading(league, club));
    tables.show(league, () => standingsPanel(league));
    notices.show([league.starting, league.warning], () => [
      league.starting && h("p.notice", { role: "status" }, t("The matches are being dealt…")),
      league.warning && h("p.notice", {}, league.warning),
    ]);
    entry.show([league.status, league.entrants], () => club && !league.ended_at && entryPanel(league, club, act));
    matches.show([own, own.map(standing)], () => ownMatchesPanel(own));
    entrants.show(league, () => entrantsPanel(league));
    leading.show([league.status, league.warning], () => club?.role === "leader" && !league.ended_at && leadersButtons(league, act));
    await results.show(league);
  }

  // One at a time, so that an older answer cannot be drawn over a newer.
  let queue = Promise.resolve();
  const refresh = () => (queue = queue.catch(() => {}).then(async () => present(await api("GET", route, { signal }))));

  async function act(method, verb, body) {
    await api(method, `${route}/${verb}`, { body }).finally(refresh);
    awaitTheDeal();
  }

  // A leader who does not play gets no hint of it.
  async function awaitTheDeal() {
    while (current.starting && !signal.aborted) await sleep(DEALING_POLL_MS).then(refresh);
  }

  await present(first);
  awaitTheDeal();
  follow(refresh, signal).catch(() => signal.aborted || showAgain());
  return [
    header(game.name, club ? `#/club/${club.id}` : "#/clubs"),
    top, notices, matches, tables, entry, entrants, club && noteOnChildren(club), results.node,
    folded(t("How it is played"), terms({ ...first, seat_count: 2, rated: false }, game)),
    leading,
  ];
}

function leadersButtons({ status, warning }, act) {
  async function start() {
    const question = [t("Start the league? Nobody can enter after that, and all its matches begin at once."), warning && [" ", h("b", {}, warning)]];
    if (await ask(question, t("Start the league"))) await act("POST", "start");
  }
  async function cancel() {
    if (await ask(t("End the league now? Any matches that are left are called off, and the entrants are told."), t("Call off the league"))) await act("POST", "cancel");
  }
  return row(status === "open" && button(t("Start the league"), start, "primary"), button(t("Call off the league"), cancel, "quiet"));
}
