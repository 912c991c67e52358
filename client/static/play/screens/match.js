// One match, from its lobby to its result.
import { api, doneIf } from "../api.js";
import { Board } from "../board.js";
import { folded, h, header, link, region, showAgain, toast } from "../dom.js";
import { witness } from "../fairness.js";
import { gameOf } from "../games.js";
import { t } from "../language.js";
import { follow } from "../live.js";
import { item, list } from "../parts.js";
import { closePeople } from "../people.js";
import { ownStore } from "../session.js";
import { myQuestion, standing } from "../words.js";
import { absentFrom, inviteByName, inviting, lobby, terms } from "./lobby.js";
import { matchActions, result, seatLine, timeoutWarning } from "./match-panels.js";
import { phrasesPanel } from "./phrases.js";
import { ordersPanel, planPanel } from "./plan.js";
import { storyPanel } from "./story.js";

const TOO_LATE = ["stale_version", "not_your_turn", "match_not_active"];

export async function match(id, signal) {
  const route = `/matches/${encodeURIComponent(id)}`;
  const [store, cache] = [ownStore(), {}];
  let seen = store.get(`seen/${id}`);
  const fetchNews = () => api("GET", `${route}/updates?after=${seen ?? ""}`, { cache, signal });

  const first = await fetchNews();
  let current = first.match;
  const game = await gameOf(current.game);
  const friends = current.status === "open" ? await closePeople() : [];

  // One thing at a time, so that news cannot land in the middle of a move or a replay.
  let queue = Promise.resolve();
  let sending = false;
  const inTurn = (job) => (queue = queue.catch(() => {}).then(job));
  const refresh = () => inTurn(async () => present(await fetchNews()));

  const board = new Board(game.table, send);
  const [above, invitations, seatsAndTerms, actions] = [region(), region(), region(), region()];
  const about = Object.assign(folded(t("Players and rules"), seatsAndTerms), { hidden: true });
  const [line, announcer] = [h("p.standing", {}, standing(current)), h("p.unseen", { role: "status" })];
  const [lateMove, verdict] = [h("p.notice", { role: "alert" }), h("p.verdict", { role: "status" })];
  const nameForm = inviteByName(act); // Made once, so that news does not wipe what is typed.
  const panels = [phrasesPanel(route), planPanel(route, game, refresh), ordersPanel(route, game, refresh), storyPanel(route)];

  async function send(action) {
    if (sending) return;
    sending = true;
    lateMove.textContent = "";
    const body = { version: current.version, action };
    board.wait(current);
    try {
      await inTurn(async () => present(await api("POST", `${route}/moves?replay=true`, { body })));
    } catch (refusal) {
      if (TOO_LATE.includes(refusal.code)) lateMove.textContent = t("Your move was not played, since the match had moved on before it arrived.");
      if (signal.aborted) return toast(lateMove.textContent || refusal.message, "error"); // The player is on another screen by now.
      board.show(current);
      await refresh();
      if (!TOO_LATE.includes(refusal.code)) throw refusal;
    } finally {
      sending = false;
    }
  }

  async function act(verb, method = "POST", body = undefined) {
    const isLeaving = verb === "leave";
    await api(method, `${route}/${verb}`, { body, recover: isLeaving && doneIf("not_found") });
    if (isLeaving) location.hash = "#/";
    else await refresh();
  }

  async function present(news, title) {
    if (signal.aborted) return;
    if (news) {
      const moves = news.moves.filter((move) => move.number > (seen ?? 0));
      witness(news, game);
      board.node.hidden = !news.match.view;
      if (moves.length) {
        above.hidden = invitations.hidden = true;
        line.textContent = title || t("Playing…");
        await board.replay(news.match, moves, { title, signal });
        if (signal.aborted) return;
      }
      const hasChanged = moves.length > 0 || news.match.status !== current.status;
      current = news.match;
      store.set(`seen/${id}`, (seen = current.version));
      if (current.view) board.show(current);
      await drawAround(current);
      if ((hasChanged || news === first) && myQuestion(current)) board.scrollToOwnCards();
      if (hasChanged) announcer.textContent = standing(current);
      if (hasChanged && current.ended_at) above.querySelector("h2").focus();
    }
    line.textContent = standing(current);
    line.classList.toggle("due", Boolean(myQuestion(current)));
  }

  async function drawAround(match) {
    const isOpen = match.status === "open";
    const absent = await absentFrom(match);
    above.hidden = invitations.hidden = false;
    above.show(match, () => (isOpen ? lobby(match, game, absent, act) : match.ended_at ? result(match, game, verdict) : timeoutWarning(match)));
    invitations.show([match.join_url, match.join_code, match.host, match.invited, match.free_seats], () => match.join_code && match.free_seats > 0 && inviting(match, friends, nameForm, act));
    about.hidden = isOpen;
    seatsAndTerms.show(match.seats, () => !isOpen && [list(match.seats.map((seat) => item(seatLine(match, seat, game)))), terms(match, game)]);
    actions.show(match, () => match.view && !match.ended_at && match.you !== null && matchActions(match, game, act));
    await Promise.all(panels.map((panel) => panel.show(match)));
  }

  inTurn(() => present(first, current.version > 1 && t("While you were away")));
  // If the match is no longer ours to see, drawing the screen again says so.
  follow(refresh, signal, current.id).catch(() => signal.aborted || showAgain());
  return [
    header(game.name, "#/", current.league && link(t("League"), `#/league/${current.league}`, "button.quiet")),
    line, announcer,
    current.fairness.chosen && h("p.soft", {}, t("The people who run this game chose this deal, so it is not left to chance.")),
    lateMove, invitations, above, board.node,
    panels.map(({ node }) => node),
    folded(t("How to play"), game.table.howToPlay.map((text) => h("p", {}, text))),
    about, actions,
  ];
}
