// What the games' tables are made of.
import { h } from "./dom.js";
import { nameOf, WAYS_OUT, withAvatar } from "./words.js";

/**
 * A card. With `onTap` it is a button. `spot` names its place, for flights and for the keyboard.
 * `says` is what a screen reader reads.
 */
export function card({ face, caption, says, spot, style = "", onTap, chosen }) {
  const props = { "aria-label": says, title: says, "data-spot": spot };
  const inside = [h("b", {}, face), caption && h("small", {}, caption)];
  if (!onTap) return h(`span.card.${style}`, { ...props, role: "img" }, inside);
  return h(`button.card.${style}`, { ...props, "data-key": spot, "aria-pressed": chosen, onclick: onTap }, inside);
}

export const pile = (label, top) => h("figure", {}, top, h("figcaption", {}, label));

/** One player's side of the table. */
export function place(match, seat, { active, note }, ...children) {
  const { status, player } = match.seats[seat];
  return h(
    `section.place.${active ? "active" : ""}.${seat === match.you ? "mine" : "opponent"}`,
    { "aria-label": nameOf(match, seat) },
    h("h2", { "data-spot": `seat-${seat}` }, h("span", {}, withAvatar(player, nameOf(match, seat))), h("small", {}, WAYS_OUT[status] ?? note)),
    children,
  );
}

/** The other seats in the order of play, and then the viewer's own. */
export function seatsAround(match) {
  const first = (match.you ?? -1) + 1;
  const seats = match.seats.map((_, step) => (first + step) % match.seats.length);
  return match.you === null ? [seats, []] : [seats.slice(0, -1), seats.slice(-1)];
}
