// A child's matches. A guardian watches one with their own token, as a spectator.
import { api } from "../api.js";
import { ask, button, h, link, panel, row, showAgain } from "../dom.js";
import { offeredGames } from "../games.js";
import { t } from "../language.js";
import { item, opponents, paged } from "../parts.js";
import { standing } from "../words.js";

export async function matchesPanel({ id, route, nickname: name }) {
  const [live, over, games] = await Promise.all([
    api("GET", `${route}/matches?status=open,active,paused`), api("GET", `${route}/matches?status=finished,aborted&limit=5`), offeredGames(),
  ]);
  async function takeOut(match) {
    const question = match.status === "open" ? t("Take {name} away from this table?", { name }) : t("Take {name} out of this match? It counts as resigning.", { name });
    if (await ask(question, t("Take out"))) await api("POST", `${route}/matches/${match.id}/leave`).then(showAgain);
  }
  // The list is as the child sees it, but the reader is not the "you" of its lines.
  const draw = (match) => item(
    h("span", {},
      link(games.find(({ slug }) => slug === match.game)?.name ?? match.game, `#/match/${match.id}`),
      opponents(match),
      h("small", {}, standing({ ...match, you: null })),
    ),
    !match.ended_at && match.seats[match.you].status === "playing" && button(t("Take out"), () => takeOut(match), "quiet"),
  );
  return panel(t("Matches"),
    paged(live, draw, t("None is under way.")),
    over.results.length > 0 && h("details", {}, h("summary", {}, t("Lately finished")), paged(over, draw)),
    row(link(t("New match for {name}", { name }), `#/child-match/${id}`, "button")),
  );
}
