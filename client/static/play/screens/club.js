// A club. Its leaders, and the guardians of its children, each get panels of their own.
import { api, doneIf, wholeList } from "../api.js";
import { ask, button, h, header, link, panel, row } from "../dom.js";
import { offeredGames } from "../games.js";
import { day, t } from "../language.js";
import { item, paged, reportNameButton } from "../parts.js";
import { session } from "../session.js";
import { LEAGUE_STATUSES } from "../words.js";
import { codePanel, requestsPanel, settingsPanels } from "./club-leading.js";
import { membersPanel } from "./club-members.js";
import { clubmatesPanel } from "./clubmates.js";

export async function club(id, signal) {
  const route = `/clubs/${encodeURIComponent(id)}`;
  const found = await api("GET", route);
  const club = { ...found, route, leads: found.role === "leader" };
  return [
    header(club.name, "#/clubs"),
    await Promise.all([
      club.leads && requestsPanel(club, signal),
      leaguesPanel(club),
      club.leads && codePanel(club),
      ...club.children.map((child) => clubmatesPanel(club, child)),
      membersPanel(club),
    ]),
    club.leads && settingsPanels(club),
    row(club.role && button(t("Leave the club"), () => leave(club), "quiet"), reportNameButton(route)),
  ];
}

async function leaguesPanel({ id, route, leads }) {
  const [page, games] = await Promise.all([api("GET", `${route}/leagues?limit=10`), offeredGames()]);
  const draw = (league) => item(h("span", {},
    link(games.find(({ slug }) => slug === league.game)?.name ?? league.game, `#/league/${league.id}`),
    h("small", {}, `${LEAGUE_STATUSES[league.status]} · ${league.ended_at ? day(league.ended_at) : t("until {day}", { day: day(league.ends_at) })}`),
  ));
  return panel(t("Leagues"), paged(page, draw, t("No leagues yet.")), leads && row(link(t("Open a league"), `#/new-league/${id}`, "button.primary")));
}

async function leave({ route, leads }) {
  const { id } = session.user;
  const isAnotherLeader = ({ role, player }) => role === "leader" && player.id !== id;
  const closesIt = leads && !(await wholeList(`${route}/members`, isAnotherLeader)).some(isAnotherLeader);
  const isSure = closesIt
    ? ask(t("You are its only leader, so leaving closes the club for good, and cancels its leagues."), t("Leave and close it"))
    : ask(t("Leave this club? You forfeit any league matches that are left."), t("Leave the club"));
  if (!(await isSure)) return;
  await api("DELETE", `${route}/members/${id}`, { recover: doneIf("not_found") });
  location.replace("#/clubs");
}
