// The reference client's table for this game. It is served as /static/play/games/<slug>/table.js.
import { card, pile, place, seatsAround } from "../../cards.js";
import { h } from "../../dom.js";
import { nameOf } from "../../words.js";

export const emblem = "🦁";

export const howToPlay = [
  "Collect three of a kind in your zoo. On your turn, tap an animal that you want, and then a card from your hand.",
  "An animal in the wild defends itself with the top card of the deck. One in another zoo is defended by its keeper, who cannot see your card.",
  "The higher card wins, and a tie goes to the defender. You get new cards only when your hand is empty, so the low ones must go somewhere.",
  "If the turns run out first, the best zoo wins: triplets, then pairs, then numbers.",
];

const FACES = {
  bear: "🐻", camel: "🐫", crocodile: "🐊", elephant: "🐘", giraffe: "🦒", hippo: "🦛",
  kangaroo: "🦘", lion: "🦁", monkey: "🐒", penguin: "🐧", tiger: "🐯", zebra: "🦓",
};

export function prompt(match, choice) {
  const { borrow } = match.view;
  if (borrow) return `${nameOf(match, borrow.borrower)} wants your ${borrow.animal}. Defend it with a card.`;
  return choice ? `Now pick a card to play for the ${choice.animal}.` : "Tap an animal that you want.";
}

/** Where things travel in an event: from one spot to another. */
export function flights({ type, seat, defender, animal, won }) {
  const home = (from) => (won ? [[from, `zoo-${seat}-${animal}`]] : []);
  return {
    capture_tried: [[`hand-${seat}`, "played-0"], ["deck", "played-1"], ...home(`wild-${animal}`)],
    borrow_started: [[`hand-${seat}`, "played-0"]],
    borrow_settled: [[`hand-${defender}`, "played-1"], ...home(`zoo-${defender}-${animal}`)],
    animal_released: [["deck", `wild-${animal}`]],
    cards_dealt: [["deck", `hand-${seat}`]],
  }[type] ?? [];
}

/** For checking the deal: what these events showed of the first shuffle, as [place, animal]. */
export function sightings(events) {
  const { wild = [], zoos = [] } = events.find(({ type }) => type === "animals_dealt") ?? {};
  return [...wild, ...zoos.flat()].map((animal, place) => [place, animal]);
}

export function draw({ match, view, offer, choice }) {
  const { borrow } = view;
  const token = (animal, where, wanted, index, herd) => {
    const isFirst = herd.indexOf(animal) === index;
    const atStake = isFirst && borrow?.animal === animal && borrow.defender === wanted.seat;
    return card({
      face: FACES[animal], caption: atStake ? "at stake" : animal, says: `${animal}${atStake ? ", at stake" : ""}`,
      style: "token", spot: `${where}-${animal}`, onTap: offer({ ...wanted, animal }, { first: true }),
      chosen: isFirst && choice?.animal === animal && choice.seat === wanted.seat,
    });
  };
  const hand = (seat, count) => seat === match.you
    ? view.hand.map((number) => card({
      ...numeral(number), spot: `card-${number}`, onTap: offer({ type: "defend", ...choice, card: number }),
    }))
    : Array.from({ length: count }, () => card({ style: "down.tiny", says: "A card, face down" }));
  const zoo = (seat) => {
    const { animals, cards, turns_left } = view.zoos[seat];
    return place(match, seat, { active: seat === (borrow?.defender ?? view.turn), note: `${turns_left} turns left` },
      h("div.cards", {}, animals.map((animal, ...rest) => token(animal, `zoo-${seat}`, { type: "borrow", seat }, ...rest))),
      h("div.cards", { role: "group", "aria-label": "Hand", "data-spot": `hand-${seat}` }, hand(seat, cards)),
    );
  };
  const played = borrow
    ? [borrow.card ? numeral(borrow.card) : { face: "?", style: "down", says: "A card, face down" }, {}]
    : [-2, -1].map((index) => numeral(view.discard_pile.at(index)));
  const [others, mine] = seatsAround(match);
  return [
    others.map(zoo),
    h("section.place", { "aria-label": "The wild" },
      h("h2", {}, "🌿 The wild", h("small", {}, `${view.bowl} more to come`)),
      h("div.cards", {}, view.wild.map((animal, ...rest) => token(animal, "wild", { type: "capture" }, ...rest))),
      h("div.middle", {},
        pile(`Deck (${view.deck})`, card({ face: "🐾", style: "down", spot: "deck", says: `Deck, ${view.deck} cards` })),
        played.map((shown, index) => pile(["Attack", "Defence"][index], card({ style: "empty", says: "No card", ...shown, spot: `played-${index}` }))),
      ),
    ),
    mine.map(zoo),
  ];
}

const numeral = (number) => (number ? { face: number, says: `Card ${number}`, style: `tone-${number % 6}` } : {});
