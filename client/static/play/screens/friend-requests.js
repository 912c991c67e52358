// Those who ask to be a child's friend, for a guardian to approve, refuse or block.
import { api, doneIf } from "../api.js";
import { ask, button, checkbox, field, form, h, row, showAgain, toast } from "../dom.js";
import { day, t } from "../language.js";
import { friendsNameField } from "../parts.js";
import { called, inCareOf } from "../words.js";

/** Each answer draws the page again, which brings up any that did not fit on it. */
export async function requestPanels(child) {
  const { results } = await api("GET", `${child.route}/friend_requests`);
  return results.map((request) => requestPanel(child, request));
}

function requestPanel(child, { player, guardians, created_at }) {
  const [route, name] = [`${child.route}/friend_requests/${player.id}`, called(player)];
  const ticks = child.siblings.map(({ id }) => checkbox("", false, { value: id }));
  async function approve(typed) {
    const siblings = ticks.filter(({ checked }) => checked).map(({ value }) => value);
    await api("POST", route, { body: { name: typed.name, siblings } });
    toast(guardians.length && siblings.length ? t("Approved. For the other children, their guardian is asked in turn.") : t("Approved."));
    showAgain();
  }
  async function turnAway(method, path) {
    await api(method, path, { recover: doneIf("not_found") });
    toast(t("They are not told. {name} has a new friend code.", { name: child.nickname }));
    showAgain();
  }
  async function block() {
    const question = t("Block {name}? It keeps their whole family away from yours, and ends any friendships between the two.", { name });
    if (await ask(question, t("Block"))) await turnAway("PUT", `/me/blocks/${player.id}`);
  }
  return h("section.panel.request", {},
    h("h2", {}, t("{name} asks to be a friend", { name })),
    h("p.soft", {}, inCareOf(guardians), " ", t("Asked on {day}.", { day: day(created_at) })),
    form(approve,
      friendsNameField(child, { value: name }),
      child.siblings.map(({ nickname }, index) => field(t("Also a friend of {name}", { name: nickname }), ticks[index])),
      row(h("button.primary", {}, t("Approve")), button(t("Refuse"), () => turnAway("DELETE", route)), button(t("Block"), block, "danger")),
    ),
  );
}
