// The controls that a new match and a new league share.
import { checkbox, field, h, redraw, select } from "../dom.js";
import { span, t } from "../language.js";
import { schemaForm } from "../schema-form.js";

const DAY = 86400;
const CLOCKS = [600, 3600, DAY, 3 * DAY, 7 * DAY];
const RESERVES = [3600, DAY, 3 * DAY, 7 * DAY];

export const clockFields = () => [
  field(t("Time for a turn"), select("seconds", CLOCKS.map((seconds) => [seconds, span(seconds)]), DAY)),
  field(t("Time in reserve"), select("reserve", [[0, t("None")], ...RESERVES.map((seconds) => [seconds, span(seconds)])]), t("For the whole match. It is used when a turn's time has gone.")),
];

export const clockIn = ({ seconds, reserve }) => ({ turn_seconds: Number(seconds), bank_seconds: Number(reserve) });

/** The controls that depend on the game: its seats, its presets with their length, and its options. */
export function rulesOf(game, { hasSeat, seatCount, firstPreset }) {
  const { min_seats, max_seats, options_schema, presets } = game;
  const seats = select("seats", Array.from({ length: max_seats - min_seats + 1 }, (_, more) => [min_seats + more, min_seats + more]), seatCount);
  const length = select("length", presets.map(({ slug, name }) => [slug, name]), firstPreset);
  const [pace, controls] = [h("span.pace", {}), h("div", {})];
  const houseRules = h("details", {}, h("summary", {}, t("House rules")), controls);
  // Seats are drawn at random, so there is no point in choosing which goes first.
  const { first_seat, ...properties } = options_schema.properties;
  let options, preset;

  seats.onchange = () => {
    const { days } = preset?.pace.find(({ seat_count }) => seat_count === Number(seats.value)) ?? {};
    pace.textContent = days ? t("About {time}, if all visit daily and let routine choices be made.", { time: span(days * DAY) }) : "";
  };
  length.onchange = () => {
    preset = presets[length.selectedIndex];
    options = schemaForm(game, { properties }, preset?.options);
    redraw(controls, options.nodes);
    seats.onchange();
  };
  length.onchange();
  return {
    nodes: [
      !seatCount && field(t("Players"), seats),
      preset && [field(t("Length"), length, pace), hasSeat && field(t("Make routine choices for me"), checkbox("routine"))],
      houseRules,
    ],
    options: () => options.read(),
    orders: () => preset.orders,
    offerOptions(areOffered) {
      length.disabled = houseRules.hidden = !areOffered;
      if (areOffered) return;
      length.selectedIndex = 0;
      length.onchange();
    },
  };
}
