// What stands around the table: before the start, during play, and after the end.
import { api } from "../api.js";
import { button, h, toast } from "../dom.js";
import { checkDeal } from "../fairness.js";
import { myQuestion, nameOf } from "../words.js";
import { open } from "./home.js";

export function lobby(match, act) {
  const isHost = match.seats[match.you]?.player.id === match.host.id;
  const link = match.join_url && new URL(match.join_url, location).href;
  return h("section.panel", {},
    h("h2", {}, "At the table"),
    h("ul", {},
      match.seats.map(({ seat }) => h("li", {}, nameOf(match, seat))),
      match.invited.map(({ username }) => h("li", {}, username, h("small", {}, " invited"))),
    ),
    match.join_code && match.free_seats > 0 && [
      h("p", {}, "Friends join with the code ", h("b.code", {}, match.join_code), link && ", or by this link:"),
      link && h("div.row", {},
        h("input", { value: link, readOnly: true, "aria-label": "Invitation link", onfocus: (event) => event.target.select() }),
        navigator.clipboard && button("Copy", () => navigator.clipboard.writeText(link).then(() => toast("Copied."))),
      ),
    ],
    h("div.row", {},
      match.you === null && button("Take a seat", () => act("join"), "primary"),
      isHost && match.free_seats > 0 && button("Fill with bots", () => act("bots")),
      isHost && match.seats.length > 1 && button("Start now", () => act("start")),
      button(match.you === null ? "No, thanks" : "Leave", () => act("leave"), "quiet"),
    ),
  );
}

export function courtesies(match, act) {
  const { status, wants_pause } = match.seats[match.you];
  const wantPause = match.seats.filter((seat) => seat.wants_pause).map(({ seat }) => nameOf(match, seat));
  const theirTurn = match.status === "active" && !myQuestion(match);
  return status === "playing" && h("div.row.courtesies", {},
    match.status === "active" && wantPause.length > 0 && h("p", {}, `${wantPause.join(" and ")} would like a pause.`),
    theirTurn && button("Nudge", () => act("nudge").then(() => toast("Nudged.")), "quiet"),
    theirTurn && button("Give more time", () => act("give_time"), "quiet"),
    match.status === "active" && !wants_pause && button("Pause", () => act("pause"), "quiet"),
    (match.status === "paused" || wantPause.length > 0) && !match.paused_by_staff && button("Play on", () => act("resume"), "quiet"),
    button("Resign", () => confirm("Give up this match?") && act("resign"), "quiet"),
  );
}

export function result(match, table) {
  const verdict = h("p.verdict", { role: "status" });
  const ranked = match.seats.filter(({ rank }) => rank).sort((a, b) => a.rank - b.rank);
  const won = match.seats[match.you]?.rank === 1;
  const rematch = async () => open(await api("POST", `/matches/${match.id}/rematch`));
  return h("section.panel.result", {},
    h("h2", { tabIndex: -1 }, won ? "🏆 You won!" : ranked.length ? "The match is over" : "The match was called off"),
    h("ol", {}, ranked.map(({ seat, rank, status }) =>
      h("li", { value: rank }, nameOf(match, seat), status !== "playing" && h("small", {}, ` ${status}`)))),
    match.version > 0 && h("div.row", {},
      match.you !== null && button(match.rematch ? "Join the rematch" : "Rematch", rematch, "primary"),
      button("Check the deal", async () => (verdict.textContent = await checkDeal(match, table))),
    ),
    verdict,
  );
}
