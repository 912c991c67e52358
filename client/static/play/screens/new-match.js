import { api } from "../api.js";
import { checkbox, field, form, h, header, input, redraw, select } from "../dom.js";
import { offeredGames } from "../games.js";
import { span, t } from "../language.js";
import { open } from "../parts.js";
import { closePeople, mayPlayInPublic, ownChild, usualBotLevel } from "../people.js";
import { schemaForm } from "../schema-form.js";
import { session } from "../session.js";
import { called } from "../words.js";

const DAY = 86400;
const CLOCKS = [600, 3600, DAY, 3 * DAY, 7 * DAY];
const RESERVES = [3600, DAY, 3 * DAY, 7 * DAY];

/** A guardian opens it, and takes no seat unless they invite themself. */
export const newMatchOfChild = async (id, signal) => newMatch(null, signal, await ownChild(id));

/** `opponent` is the id of somebody to invite. The host is the user, or else this `child` of theirs. */
export async function newMatch(opponent, signal, child) {
  const [all, people, isPublic] = await Promise.all([offeredGames(), closePeople(child), mayPlayInPublic(child)]);
  if (opponent && !people.some(({ id }) => id === opponent)) people.unshift((await api("GET", `/users/${encodeURIComponent(opponent)}`)).player);
  const isAdult = !(child ?? session.user).guardian;
  const gameChoice = select("game", all.map(({ slug, name }) => [slug, name]));
  const ticks = people.map(({ id }) => checkbox("", id === opponent, { value: id }));
  const [rated, againstBots, ofTheGame] = [checkbox("rated"), h("button", { value: "bots" }, t("Play against bots")), h("div", {})];
  let rules;

  gameChoice.onchange = () => {
    rules = rulesOf(all[gameChoice.selectedIndex], { hasSeat: !child });
    redraw(ofTheGame, rules.nodes);
    rules.offerOptions(!rated.checked);
  };
  gameChoice.onchange();
  rated.onchange = () => {
    againstBots.disabled = rated.checked;
    rules.offerOptions(!rated.checked);
  };

  async function create({ game, seats, seconds, reserve, level, names, routine }, against) {
    const clock = { turn_seconds: Number(seconds), bank_seconds: Number(reserve) };
    const wanted = { game, seat_count: Number(seats), clock, rated: rated.checked, options: rated.checked ? {} : rules.options() };
    const invite = [...ticks.filter(({ checked }) => checked).map(({ value }) => value), ...names.split(/[,;]/).filter((name) => name.trim())];
    const others = against === "bots" ? { bots: seats - 1, bot_level: level } : { invite };
    const match = against === "anyone"
      ? await api("POST", "/matches/quick", { body: wanted, signal })
      : await api("POST", `${child?.route ?? ""}/matches`, { body: { ...wanted, ...others }, signal });
    if (routine) await api("PUT", `/matches/${match.id}/orders`, { body: rules.orders() });
    open(match);
  }

  return [
    child ? [
      header(t("New match for {name}", { name: child.nickname }), `#/child/${child.id}`),
      h("p", {}, t("{name} is the host, and you can watch. Your other children whom you tick are seated at once.", { name: child.nickname })),
    ] : header(t("New match")),
    h("div.panel", {}, form(
      create,
      field(t("Game"), gameChoice),
      ofTheGame,
      field(t("Time for a turn"), select("seconds", CLOCKS.map((seconds) => [seconds, span(seconds)]), DAY)),
      field(t("Time in reserve"), select("reserve", [[0, t("None")], ...RESERVES.map((seconds) => [seconds, span(seconds)])]), t("For the whole match. It is used when a turn's time has gone.")),
      field(t("How bots play"), select("level", [["easy", t("Easy")], ["normal", t("Normal")]], usualBotLevel(child))),
      isAdult && field(t("Rated"), rated, t("Standard rules, and no bots.")),
      people.length > 0 && h("details", { open: Boolean(opponent || child) }, h("summary", {}, t("Friends and family")), people.map((person, index) => field(called(person), ticks[index]))),
      field(t("Usernames to invite"), input("names", { required: false, autocapitalize: "none" }), child ? t("Optional, between commas.") : t("Optional, between commas. You also get a link to send.")),
      h("div.stack", {},
        h("button.primary", { value: "friends" }, child ? t("Create the match") : t("Invite friends")),
        againstBots,
        isPublic && [h("button", { value: "anyone" }, t("Quick match with anyone")), h("small", {}, t("You meet only players who chose the same settings."))],
      ),
    )),
  ];
}

/** The controls that depend on the game: its seats, its presets with their length, and its options. */
function rulesOf(game, { hasSeat }) {
  const { min_seats, max_seats, options_schema, presets } = game;
  const seats = select("seats", Array.from({ length: max_seats - min_seats + 1 }, (_, more) => [min_seats + more, min_seats + more]));
  const length = select("length", presets.map(({ slug, name }) => [slug, name]));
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
      field(t("Players"), seats),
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
