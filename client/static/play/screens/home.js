import { api, poll } from "../api.js";
import { button, field, form, h, input, redraw } from "../dom.js";
import { games, tableOf } from "../games.js";
import { myQuestion, standing } from "../words.js";

export const open = (match) => (location.hash = `#/match/${match.id}`);

export async function home(_, signal) {
  const known = {};
  for (const game of await games()) known[game.slug] = { ...game, emblem: (await tableOf(game.slug)).emblem };
  const lists = h("div", {});
  const cache = {};
  let overview;

  async function refresh() {
    overview = (await api("GET", "/me/overview", { cache, signal })) ?? overview;
    redraw(lists,
      section("Invitations", overview.invitations.map(({ match, sender }) => entry(match, `${sender.username} invites you`))),
      section("My matches", overview.live.map((match) => entry(match))),
      section("Play a bot", Object.values(known).map(againstBot)),
      section("Lately finished", overview.recent.map((match) => entry(match))),
    );
  }

  function entry(match, line) {
    const { name, emblem } = known[match.game];
    const others = match.seats.filter(({ seat }) => seat !== match.you).map(({ player }) => player.username);
    return h(`a.entry.${line || myQuestion(match) ? "due" : ""}`, { href: `#/match/${match.id}`, "data-key": match.id },
      h("i", { "aria-hidden": "true" }, emblem),
      h("span", {}, h("b", {}, name), others.length > 0 && h("small", {}, `with ${others.join(", ")}`), line ?? standing(match)),
    );
  }

  await refresh();
  poll(refresh, signal);
  return [
    h("header", {}, h("h1", {}, overview.me.username), h("a.button.quiet", { href: "#/settings" }, "Settings")),
    h("a.button.primary.wide", { href: "#/new" }, "New match"),
    lists,
    h("div.panel", {}, form(
      ({ code }) => (location.hash = `#/join/${encodeURIComponent(code)}`),
      h("div.row", {}, field("Have a code?", input("code", { autocomplete: "off", size: 9 })), h("button", {}, "Join")),
    )),
  ];
}

function againstBot({ slug, name, emblem, min_seats }) {
  const body = { game: slug, seat_count: min_seats, bots: min_seats - 1, seating: "joined" };
  const node = button(name, async () => open(await api("POST", "/matches", { body })), "entry");
  node.prepend(h("i", { "aria-hidden": "true" }, emblem));
  return node;
}

const section = (title, entries) => entries.length > 0 && h("section", {}, h("h2", {}, title), h("div.entries", {}, entries));
