// One match, from its lobby to its result.
import { api, poll } from "../api.js";
import { Board } from "../board.js";
import { h, header, redraw } from "../dom.js";
import { witness } from "../fairness.js";
import { gameOf, tableOf } from "../games.js";
import { myQuestion, standing } from "../words.js";
import { courtesies, lobby, result } from "./match-panels.js";

// The table moved on before the move arrived. Showing it as it is now is all the answer needed.
const OUT_OF_DATE = ["stale_version", "not_your_turn", "match_not_active"];

export async function match(id, signal) {
  const route = `/matches/${encodeURIComponent(id)}`;
  const cache = {};
  let version = localStorage.getItem(`seen/${id}`);
  const fetchNews = () => api("GET", `${route}/updates?after=${version ?? ""}`, { cache, signal });

  const first = await fetchNews();
  const game = await gameOf(first.match.game);
  const table = await tableOf(game.slug);
  const [line, above, below] = [h("p.standing", {}), h("div", {}), h("div", {})];
  const announcer = h("p.unseen", { role: "status" });
  const story = h("ol.story", {});
  const past = h("details.panel", { ontoggle: () => past.open && recount() }, h("summary", {}, "What happened"), story);
  const board = new Board(table, send);
  let current = first.match;

  // One thing at a time, so that a poll cannot land in the middle of a move or a replay.
  let queue = Promise.resolve();
  let sending = false;
  const inTurn = (job) => (queue = queue.catch(() => {}).then(job));
  const refresh = () => inTurn(async () => present(await fetchNews()));

  async function send(action) {
    if (sending) return;
    sending = true;
    const body = { version: current.version, action };
    board.wait(current);
    try {
      await inTurn(async () => present(await api("POST", `${route}/moves?replay=true`, { body })));
    } catch (refusal) {
      board.show(current);
      await refresh();
      if (!OUT_OF_DATE.includes(refusal.code)) throw refusal;
    } finally {
      sending = false;
    }
  }

  async function act(verb, method = "POST", body = undefined) {
    await api(method, `${route}/${verb}`, { body });
    if (verb === "leave" || verb === "decline") location.hash = "#/";
    else await refresh();
  }

  async function recount() {
    const { moves } = await api("GET", `${route}/updates?after=0`, { signal });
    redraw(story, moves.map((move) => h("li", {}, move.replay.map(({ text }) => text).join(" "))).reverse());
  }

  async function present(news, title) {
    if (news) {
      const moves = news.moves.filter((move) => move.number > (version ?? 0));
      witness(news, game);
      board.node.hidden = !news.match.view;
      if (moves.length) {
        redraw(above);
        line.textContent = title || "Playing…";
        await board.replay(news.match, moves, { title, signal });
        if (signal.aborted) return;
      }
      const hasChanged = moves.length > 0 || news.match.status !== current.status;
      current = news.match;
      localStorage.setItem(`seen/${id}`, (version = current.version));
      if (current.view) board.show(current);
      redraw(above, current.status === "open" ? lobby(current, act) : current.ended_at && result(current, table));
      redraw(below, current.view && !current.ended_at && current.you !== null && courtesies(current, act));
      if (hasChanged) announcer.textContent = standing(current);
      if (hasChanged && current.ended_at) above.querySelector("h2").focus();
      if (past.open) await recount();
    }
    line.textContent = standing(current);
    line.classList.toggle("due", Boolean(myQuestion(current)));
  }

  line.textContent = standing(current);
  inTurn(() => present(first, first.match.version > 1 && "While you were away"));
  // If the match is no longer ours to see, drawing the screen again says so.
  poll(refresh, signal).catch(() => signal.aborted || dispatchEvent(new Event("hashchange")));
  return [
    header(game.name),
    line, announcer, above, board.node,
    h("details.panel", {}, h("summary", {}, "How to play"), table.howToPlay.map((text) => h("p", {}, text))),
    past,
    below,
  ];
}
