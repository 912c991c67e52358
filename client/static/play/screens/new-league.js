import { api, now } from "../api.js";
import { field, form, h, header, input, redraw, row, select } from "../dom.js";
import { offeredGames } from "../games.js";
import { t } from "../language.js";
import { clockFields, clockIn, rulesOf } from "./match-settings.js";

const SEATS = 2;

export async function newLeague(clubId, signal) {
  const [club, all] = await Promise.all([api("GET", `/clubs/${encodeURIComponent(clubId)}`), offeredGames()]);
  const games = all.filter(({ min_seats, max_seats }) => min_seats <= SEATS && SEATS <= max_seats);
  const [gameChoice, ofTheGame] = [select("game", games.map(({ slug, name }) => [slug, name])), h("div", {})];
  let rules;

  gameChoice.onchange = () => {
    // An entrant has up to seven matches at once, so short ones are likelier to finish.
    rules = rulesOf(games[gameChoice.selectedIndex], { seatCount: SEATS, firstPreset: "short" });
    redraw(ofTheGame, rules.nodes);
  };
  gameChoice.onchange();

  async function create({ game, last_day, ...rest }) {
    const ends_at = new Date(`${last_day}T23:59:59`).toISOString(); // With no zone named, it is read in the device's.
    const body = { club: club.id, game, options: rules.options(), clock: clockIn(rest), ends_at };
    location.replace(`#/league/${(await api("POST", "/leagues", { body, signal })).id}`);
  }

  return [
    header(t("New league"), `#/club/${club.id}`),
    h("p", {}, t("Members of {club} can enter until you start it. Then everybody in a group plays everybody else once, all at the same time.", { club: club.name })),
    h("div.panel", {}, form(
      create,
      field(t("Game"), gameChoice),
      ofTheGame,
      clockFields(),
      field(t("Last day"), input("last_day", { type: "date", value: dateIn(28), min: dateIn(0), max: dateIn(364) }), t("Matches that are still going when it ends are decided by their score.")),
      row(h("button.primary", {}, t("Open the league"))),
    )),
  ];
}

/** The date on this device in so many days, as a date field takes it. */
function dateIn(days) {
  const date = new Date(now());
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate() + days)).toISOString().slice(0, 10);
}
