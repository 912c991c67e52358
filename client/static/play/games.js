// The games come from the API. A game's folder may bring a table of its own; if not, a plain one serves.
import { api } from "./api.js";
import { h } from "./dom.js";
import { words } from "./words.js";

let catalog;

export async function games() {
  return (catalog ??= (await api("GET", "/games")).results);
}

export const gameOf = async (slug) => (await games()).find((game) => game.slug === slug);

export async function tableOf(slug) {
  const own = document.body.dataset.tables.split(" ").includes(slug);
  return { ...plainTable, ...(own && (await import(`./games/${slug}/table.js`))) };
}

const plainTable = {
  emblem: "🎲",
  howToPlay: ["When it is your turn, pick one of the actions under the table."],
  prompt: () => "Pick an action.",
  label: (action) => Object.values(action).map(words).join(" · "),
  flights: () => [],
  sightings: () => [],
  draw: ({ view: { type, ...rest } }) =>
    Object.entries(rest).map(([name, value]) => h("p", {}, `${words(name)}: ${JSON.stringify(value)}`)),
};
