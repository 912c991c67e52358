// The reference client's table for this game. It is served as /static/play/games/<slug>/table.js.
import { card, pile, place, seatsAround } from "../../cards.js";
import { h } from "../../dom.js";
import { nameOf } from "../../words.js";

export const emblem = "🐒";

export const howToPlay = [
  "Your row lies face down. Turn it all face up, with each number in its own place, to win the round.",
  "Draw a card. If its place is free it goes there, and you pick up what lay under it, which may fit too. The chain runs by itself.",
  "🐒 stands in for any number. 🦝 fetches a number from the discards. 💤 turns an opponent's card back over, and ⏭️ costs them a turn. 🐘 and 🦒 do nothing.",
  "Each round that you win makes your row one card shorter. Finish a row of one to win the match.",
];

const SPECIALS = {
  wild: ["🐒", "wild"], skip: ["⏭️", "skip"], elephant: ["🐘", "elephant"],
  giraffe: ["🦒", "giraffe"], raccoon: ["🦝", "raccoon"], do_not_disturb: ["💤", "shh!"],
};
const PROMPTS = {
  draw: "Tap a pile to draw.",
  swap_wild: "Your number's place holds a wild monkey.",
  place_wild: "Tap a place for your wild monkey.",
  rummage: "What should the raccoon fetch?",
  disturb: "Tap an opponent's card to turn it over.",
  give_skip: "Who misses a turn?",
};

export const prompt = ({ view }) => PROMPTS[view.phase];

export function label({ type, number, seat }, match) {
  if (type === "rummage") return `Fetch a ${number}`;
  if (type === "give_skip") return `Skip ${nameOf(match, seat)}`;
  return type === "swap_wild" ? "Swap, and move the monkey" : "Leave the monkey";
}

/** Where cards travel in an event: from one spot to another. */
export function flights({ type, source, seat, position }) {
  const slot = `slot-${seat}-${position}`;
  return {
    card_drawn: [[source, "held"]],
    card_rummaged: [["discard", "held"]],
    card_placed: [["held", slot], [slot, "held"]],
    card_discarded: [["held", "discard"]],
  }[type] ?? [];
}

/** For checking the deal: what these events showed of the first shuffle, as [place, card]. */
export function sightings(events) {
  const start = events.findIndex(({ type }) => type === "round_dealt");
  const dealtBefore = (seat) => events[start].row_sizes.slice(0, seat).reduce((sum, size) => sum + size, 0);
  const seen = new Map();
  let drawn = 0;
  for (const { type, source, seat, position, card, picked_up } of events.slice(start + 1)) {
    if (type === "shuffled") break;
    if (type === "card_drawn" && source === "pile") seen.set(dealtBefore() + drawn++, card);
    const place = type === "card_placed" && dealtBefore(seat) + position - 1;
    if (place !== false && !seen.has(place)) seen.set(place, picked_up);
  }
  return [...seen];
}

export function draw({ match, view, offer }) {
  const top = view.discard_pile.at(-1);
  const row = (seat) => {
    const { slots, skip } = view.rows[seat];
    const note = skip ? "⏭️ misses a turn" : `Round ${view.round} · ${slots.filter((slot) => slot.face_up).length} of ${slots.length} up`;
    return place(match, seat, { active: seat === view.turn, note }, h("div.cards", {}, slots.map((slot, index) => {
      const position = index + 1;
      return card({
        ...(slot.face_up ? face(slot.card) : { face: position, caption: slot.card && `was ${face(slot.card).face}`, style: "down" }),
        says: `Place ${position}: ${slot.face_up ? named(slot.card) : `face down${slot.card ? `, ${named(slot.card)}` : ""}`}`,
        spot: `slot-${seat}-${position}`,
        onTap: seat === match.you ? offer({ type: "place_wild", position }) : offer({ type: "disturb", seat, position }),
      });
    })));
  };
  const [others, mine] = seatsAround(match);
  return [
    others.map(row),
    h("div.middle", {},
      pile(`Draw (${view.draw_pile})`, card({
        face: "🍌", style: "down", spot: "pile", says: `Draw pile, ${view.draw_pile} cards`, onTap: offer({ type: "draw", source: "pile" }),
      })),
      pile("In hand", card({ ...face(view.held), spot: "held", says: `In hand: ${named(view.held)}` })),
      pile("Discards", card({ ...face(top), spot: "discard", says: `Discard pile: ${named(top)}`, onTap: offer({ type: "draw", source: "discard" }) })),
    ),
    mine.map(row),
  ];
}

const named = (name) => name?.replaceAll("_", " ") ?? "nothing";

function face(name) {
  if (!name) return { style: "empty" };
  return name in SPECIALS ? { face: SPECIALS[name][0], caption: SPECIALS[name][1] } : { face: name, style: `tone-${name % 6}` };
}
