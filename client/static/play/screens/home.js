import { api } from "../api.js";
import { button, field, form, h, header, link, region, row } from "../dom.js";
import { gameOf, offeredGames } from "../games.js";
import { household } from "../household.js";
import { day, t } from "../language.js";
import { follow } from "../live.js";
import { announcement, childButtons, codeIn, codeInput, isClubCode, item, open, opponents, paged } from "../parts.js";
import { mayPlayInPublic, usualBotLevel } from "../people.js";
import { session } from "../session.js";
import { called, myQuestion, standing, withAvatar } from "../words.js";

export async function home(_, signal) {
  const { user } = session;
  const [offered, announced] = await Promise.all([offeredGames(), announcement()]);
  const isPublic = await mayPlayInPublic();
  const lists = region();
  const inboxLink = link("", "#/inbox");
  const caches = [{}, {}];
  let overview, summary;

  async function refresh() {
    const news = await Promise.all(["/me/overview", "/me/summary"].map((path, index) => api("GET", path, { cache: caches[index], signal })));
    [overview, summary] = [news[0] ?? overview, news[1] ?? summary];
    const [invitations, live, recent] = await Promise.all([
      overview.invitations.map(({ match, sender }) => entry(match, t("{name} invites you", { name: called(sender) }))),
      overview.live.map((match) => entry(match)),
      overview.recent.map((match) => entry(match)),
    ].map((entries) => Promise.all(entries)));
    inboxLink.textContent = summary.unread ? `${t("Inbox")} (${summary.unread})` : t("Inbox");
    lists.show([overview, overview.live.map(standing)], () => [
      section(t("Invitations"), invitations),
      section(t("My matches"), live),
      section(t("Play a bot"), offered.map((game) => againstBot(game, signal))),
      section(t("Lately finished"), recent),
      recent.length > 0 && h("p", {}, link(t("All finished matches"), "#/finished")),
    ]);
  }

  await refresh();
  follow(refresh, signal);
  return [
    h("header", {}, h("h1", {}, withAvatar(overview.me))),
    announced,
    h("nav", { "aria-label": t("Menu") },
      inboxLink,
      link(t("Friends"), "#/friends"),
      link(t("Clubs"), "#/clubs"),
      !user.guardian && [link(t("Leaderboards"), "#/leaderboard"), link(t("Family"), "#/family")],
      link(t("Settings"), "#/settings"),
      link(t("Account"), "#/account"),
      user.guest && link(t("Sign in"), "#/sign-in"),
    ),
    user.guardian && whoIsPlaying(user),
    h("div.row.even", {}, link(t("New match"), "#/new", "button.primary"), isPublic && link(t("Public tables"), "#/lobbies", "button")),
    form(followCode, row(field(t("Have a code or a link?"), codeInput()), h("button", {}, t("Join")))),
    lists,
  ];
}

export async function finished() {
  const [page, games] = await Promise.all([api("GET", "/matches?status=finished,aborted&limit=30"), offeredGames()]);
  const draw = (match) => item(h("span", {},
    link(games.find(({ slug }) => slug === match.game)?.name ?? match.game, `#/match/${match.id}`),
    h("small", {}, `${day(match.ended_at)} · ${standing(match)}`),
    opponents(match),
  ));
  return [header(t("All finished matches")), h("div.panel", {}, paged(page, draw, t("No finished matches yet.")))];
}

function followCode({ code: typed }) {
  const code = codeIn(typed);
  location.hash = typed.match(/#\/(match|club|league)\/[\w-]+/)?.[0] ?? `#/${isClubCode(code) ? "join-club" : "join"}/${encodeURIComponent(code)}`;
}

function whoIsPlaying(user) {
  const others = household.children.filter(({ id }) => id !== user.id);
  return row(
    childButtons(others),
    link(t("Change to a grown-up"), "#/sign-in", "button"),
  );
}

async function entry(match, line) {
  const { name, table } = await gameOf(match.game);
  return h(`a.entry.${line || myQuestion(match) ? "due" : ""}`, { href: `#/match/${match.id}`, "data-key": match.id },
    h("i", { "aria-hidden": "true" }, table.emblem),
    h("span", {},
      h("b", {}, name, match.rated && h("small.tag", {}, t("Rated")), match.league && h("small.tag", {}, t("League"))),
      opponents(match),
      line ?? standing(match),
    ),
  );
}

function againstBot({ slug, name, table, min_seats }, signal) {
  const body = { game: slug, seat_count: min_seats, bots: min_seats - 1, bot_level: usualBotLevel(), seating: "joined" };
  const node = button(name, async () => open(await api("POST", "/matches", { body, signal })), "entry");
  node.prepend(h("i", { "aria-hidden": "true" }, table.emblem));
  return node;
}

const section = (title, entries) => entries.length > 0 && h("section", {}, h("h2", {}, title), h("div.entries", {}, entries));
