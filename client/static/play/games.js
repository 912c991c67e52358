// The games come from the API. A game's folder may bring a table of its own; if not, a plain one serves.
import { api } from "./api.js";
import { plainTable } from "./plain-table.js";

let catalog;

async function games() {
  return (catalog ??= (await api("GET", "/games")).results);
}

/** A match may be of a game that is no longer on offer, or no longer installed. */
async function find(slug) {
  const offered = (await games()).find((game) => game.slug === slug);
  return offered ?? api("GET", `/games/${slug}`).catch(() => ({ slug, name: slug, options_schema: {}, orders_schema: {}, presets: [] }));
}

async function withTable(game) {
  const own = document.body.dataset.tables.split(" ").includes(game.slug);
  game.table = { ...plainTable(game), ...(own && (await import(`./games/${game.slug}/table.js`))) };
  return game;
}

const known = new Map();

/** The API's game, with its `table`. */
export async function gameOf(slug) {
  if (!known.has(slug)) known.set(slug, await withTable({ ...(await find(slug)) }));
  return known.get(slug);
}

export const offeredGames = async () => Promise.all((await games()).map(({ slug }) => gameOf(slug)));
