import { api } from "../api.js";
import { field, form, h, header, input, redraw, select } from "../dom.js";
import { games } from "../games.js";
import { schemaForm } from "../schema-form.js";
import { open } from "./home.js";

const DAY = 86400;
const CLOCKS = [[600, "10 minutes"], [3600, "An hour"], [DAY, "A day"], [3 * DAY, "3 days"], [7 * DAY, "A week"]];

export async function newMatch() {
  const all = await games();
  const gameChoice = select("game", all.map(({ slug, name }) => [slug, name]));
  const ofTheGame = h("div", {});
  let options;

  (gameChoice.onchange = () => {
    const { min_seats, max_seats, options_schema } = all[gameChoice.selectedIndex];
    const counts = Array.from({ length: max_seats - min_seats + 1 }, (_, more) => [min_seats + more, min_seats + more]);
    // Seats are drawn at random, so there is no point in choosing which goes first.
    const { first_seat, ...properties } = options_schema.properties;
    options = schemaForm({ properties });
    redraw(ofTheGame, field("Players", select("seats", counts)), h("details", {}, h("summary", {}, "House rules"), options.nodes));
  })();

  async function create({ game, seats, seconds, invite }, against) {
    const wanted = { game, seat_count: Number(seats), clock: { turn_seconds: Number(seconds) } };
    if (against === "anyone") return open(await api("POST", "/matches/quick", { body: wanted }));
    const others = against === "bots" ? { bots: seats - 1 } : { invite: invite.split(",").filter((name) => name.trim()) };
    open(await api("POST", "/matches", { body: { ...wanted, ...others, options: options.read() } }));
  }

  return [
    header("New match"),
    h("div.panel", {}, form(
      create,
      field("Game", gameChoice),
      field("Time for a turn", select("seconds", CLOCKS, DAY)),
      field("Friends' usernames", input("invite", { required: false, autocapitalize: "none" }), "Optional, between commas. You also get a link to send."),
      ofTheGame,
      h("div.stack", {},
        h("button.primary", { value: "friends" }, "Invite friends"),
        h("button", { value: "bots" }, "Play against bots"),
        h("button", { value: "anyone" }, "Quick match with anyone"),
        h("small", {}, "A quick match takes the table that it finds, whatever its house rules."),
      ),
    )),
  ];
}
