// A league's matches. Only a match's players and their guardians can open it, so only theirs are links.
import { api, wholeList } from "../api.js";
import { folded, h, link, panel, region } from "../dom.js";
import { t } from "../language.js";
import { item, list, paged } from "../parts.js";
import { session } from "../session.js";
import { called, standing } from "../words.js";

/** The matches of the user and their children. Their own lists are far shorter than a large league's. */
export async function ownMatches({ id, game, started_at, standings }, ours) {
  const players = new Map(standings.map(({ player }) => [player.id, player]));
  const isEarlier = ({ created_at }) => Date.parse(created_at) < Date.parse(started_at);
  const lists = await Promise.all(ours.filter((each) => players.has(each.id)).map((each) =>
    wholeList(`${each.id === session.user.id ? "" : `/me/children/${each.id}`}/matches?${new URLSearchParams({ game })}`, isEarlier)));
  // A child's list is as the child sees it, so it gets the names that the reader knows from the standings.
  const forReader = (match) => ({
    ...match,
    you: match.seats.find(({ player }) => player.id === session.user.id)?.seat ?? null,
    seats: match.seats.map((seat) => ({ ...seat, player: players.get(seat.player.id) ?? seat.player })),
  });
  return [...new Map(lists.flat().filter(({ league }) => league === id).map((match) => [match.id, forReader(match)])).values()];
}

export function ownMatchesPanel(matches) {
  const title = matches.every(({ you }) => you !== null) ? t("My matches") : t("My family's matches");
  return matches.length > 0 && panel(title, list(matches.map((match) => line(match, true))));
}

/** It fetches only while it is unfolded. */
export function resultsPanel(route, ours) {
  const lines = region();
  const node = folded(t("All matches and results"), lines);
  const isOurs = ({ seats }) => seats.some(({ player }) => ours.some(({ id }) => id === player.id));
  async function refresh() {
    if (!node.open) return;
    const page = await api("GET", `${route}/matches?limit=30`);
    lines.show(page, () => paged(page, (match) => line(match, isOurs(match)), t("Nothing yet.")));
  }
  node.ontoggle = refresh;
  return {
    node,
    show({ standings }) {
      node.hidden = !standings.length;
      return refresh();
    },
  };
}

function line(match, canOpen) {
  const pair = match.seats.map(({ player }) => called(player)).join(" – ");
  return item(h("span", {}, canOpen ? link(pair, `#/match/${match.id}`) : pair, h("small", {}, standing(match))));
}
