// The table of a game that brings none, and the default for each hook that a game's table.js leaves out.
import { place, seatsAround } from "./cards.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { term } from "./schema-form.js";
import { nameOf } from "./words.js";

// A view has no labels, so its fields' names must say what they hold.
const NAMES_SEATS = /(^|_)(seat|player|winner|dealer|leader)s?$|^turn$/;
const NAMES_PIECES = /(^|_)(card|piece|tile|hand|deck|pile)s?$/;
const NEVER_BY_SEAT = /^(your|my|own)|(^|_)(hand|dice|deck|pile|board)$/;

const isRecord = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

/** `game.table` is read only when a hook is called, so it may be set afterwards. */
export function plainTable(game) {
  function inWords(value, name, match, isInList = false) {
    if (value === null || value.length === 0) return "–";
    if (Array.isArray(value)) return value.map((each) => inWords(each, name, match, true)).join(value.some((each) => each && typeof each === "object") ? "; " : ", ");
    if (isRecord(value)) return Object.entries(value).map(([key, each]) => `${term(game, key)} ${inWords(each, key, match)}`).join(", ");
    if (typeof value !== "number" || NAMES_PIECES.test(name)) return term(game, value);
    const isSeat = NAMES_SEATS.test(name) && (isInList || !name.endsWith("s")); // A number under a plural is a count.
    return isSeat && match.seats[value] ? nameOf(match, value) : String(value);
  }

  const facts = (fields, match) => fields.length > 0 && h("dl.facts", {},
    fields.map(([name, value]) => [h("dt", {}, term(game, name)), h("dd", {}, inWords(value, name, match))]));

  function isBySeat([name, value], match) {
    if (!Array.isArray(value) || value.length !== match.seats.length) return false;
    return game.table.bySeat?.includes(name) ?? !(NEVER_BY_SEAT.test(name) || (NAMES_SEATS.test(name) && !value.every(isRecord)));
  }

  function draw({ match, view: { type, ...view } }) {
    const fields = Object.entries(view);
    const bySeat = fields.filter((field) => isBySeat(field, match));
    const shared = fields.filter((field) => !bySeat.includes(field));
    const own = (seat) => bySeat.flatMap(([name, values]) => {
      const value = values.find((each) => each?.seat === seat) ?? values[seat];
      return isRecord(value) ? Object.entries(value).filter(([key]) => key !== "seat") : [[name, value]];
    });
    const side = (seat) => place(match, seat, { active: match.waiting_on.some((each) => each.seat === seat) }, facts(own(seat), match));
    const [others, mine] = seatsAround(match);
    return [others.map(side), facts(shared, match), mine.map(side)];
  }

  const describe = (action, match) => Object.entries(action).map(([name, value]) => inWords(value, name, match)).join(" · ");

  return {
    emblem: "🎲",
    howToPlay: [t("When it is your turn, pick one of the actions under the table.")],
    terms: {},
    prompt: () => t("Pick an action."),
    label: describe,
    describe,
    flights: () => [],
    sightings: () => [],
    draw,
  };
}
