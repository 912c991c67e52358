// What is played for you: planned turns, and standing orders. The server lists the choices, so this knows no game.
import { api } from "../api.js";
import { button, field, folded, form, h, redraw, region, row, select } from "../dom.js";
import { t } from "../language.js";
import { save, saveButton } from "../parts.js";
import { schemaForm } from "../schema-form.js";

const MOST = 5; // Turns in a plan, and actions in a turn.

const isPlaying = (match) => !match.ended_at && match.seats[match.you]?.status === "playing";

/** `afterSaving` is called since a plan may be played at once. */
export function planPanel(route, game, afterSaving) {
  const body = region();
  const node = Object.assign(folded(t("Plan ahead"), body), { hidden: true, ontoggle: load });
  node.classList.add("plan");
  const describe = (action) => game.table.describe(action, match, game);
  let match, chosen;

  async function load() {
    if (node.open && !node.hidden) draw(await api("GET", `${route}/plan`));
  }

  async function store(turns, version) {
    try {
      draw(await api("PUT", `${route}/plan`, { body: { turns, version } }));
    } catch (refusal) {
      await load();
      throw refusal;
    }
    await afterSaving();
  }

  // The version keeps this from dismissing a later drop, which the player has not seen.
  const dismiss = async ({ version }) => draw(await api("DELETE", `${route}/plan/dropped?version=${version}`));

  const draw = (plan) => body.show(plan, () => {
    const { turns, choices, dropped, version } = plan;
    const choice = select("choice", choices.map((action) => [JSON.stringify(action), describe(action)]), chosen);
    choice.onchange = () => (chosen = choice.value);
    const last = turns.at(-1);
    const add = (before, turn) => store([...before, [...turn, JSON.parse(choice.value)]], version);
    return [
      dropped && h("p.dropped", {}, `${t("Your plan was dropped.")} ${dropped.detail}`),
      dropped && row(button(t("Dismiss"), () => dismiss(dropped), "quiet")),
      h("p", {}, t("A planned turn is played as soon as you are asked. Nobody else sees it.")),
      h("ol", {}, turns.map((turn) => h("li", {}, turn.map(describe).join(`; ${t("or else")} `)))),
      choices.length > 0 && field(t("Action"), choice),
      row(
        choices.length > 0 && turns.length < MOST && button(t("Add a turn"), () => add(turns, [])),
        choices.length > 0 && last?.length < MOST && button(t("Add a fallback"), () => add(turns.slice(0, -1), last)),
        last && button(t("Clear the plan"), () => store([], version), "quiet"),
      ),
    ];
  });

  return {
    node,
    show(now) {
      match = now;
      node.hidden = !match.view || !isPlaying(match);
      return load();
    },
  };
}

export function ordersPanel(route, game, afterSaving) {
  const body = h("div", {});
  const node = Object.assign(folded(t("Standing orders"), body), { hidden: true, ontoggle: load });

  async function load() {
    if (!node.open || node.hidden) return;
    const { nodes, read } = schemaForm(game, game.orders_schema, await api("GET", `${route}/orders`));
    const explanation = h("p", {}, t("These choices are made for you at once, in this match."));
    redraw(body, form(() => save("PUT", `${route}/orders`, read()).then(afterSaving), explanation, nodes, saveButton()));
  }

  const hasOrders = Object.keys(game.orders_schema.properties ?? {}).length > 0;
  return { node, show: (match) => (node.hidden = !hasOrders || !isPlaying(match)) };
}
