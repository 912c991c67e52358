// What only a club's leaders see: who asks to join, the code, the name, and closing it.
import { api, doneIf } from "../api.js";
import { ask, button, folded, form, h, panel, region, row, showAgain } from "../dom.js";
import { t } from "../language.js";
import { follow } from "../live.js";
import { clubNameField, copyable, paged, save, saveButton, wideItem } from "../parts.js";
import { called, inCareOf } from "../words.js";

/** It follows the news, since a class asks while its teacher watches. */
export async function requestsPanel({ route }, signal) {
  const node = region();
  function draw({ player, guardians }) {
    const answer = (method) => () => api(method, `${route}/requests/${player.id}`).then(showAgain);
    return wideItem(
      h("span", {}, h("b", {}, called(player)), h("small", {}, inCareOf(guardians))),
      button(t("Admit"), answer("POST"), "primary"), button(t("Refuse"), answer("DELETE")),
    );
  }
  async function refresh() {
    const page = await api("GET", `${route}/requests`, { signal });
    // The oldest come first, so that a newcomer does not slip under a finger that was on its way to another.
    node.show(page, () => page.results.length > 0 && h("section.panel.request", {},
      h("h2", {}, t("Asking to join")), paged({ ...page, results: page.results.toReversed() }, draw)));
  }
  await refresh();
  follow(refresh, signal).catch(() => signal.aborted || showAgain());
  return node;
}

export function codePanel({ route, code, join_url }) {
  async function replace() {
    const question = t("The present code and link will stop working. Members stay in the club.");
    if (await ask(question, t("Replace the code"))) await api("POST", `${route}/code`).then(showAgain);
  }
  return panel(t("Invite"),
    h("p", {}, t("Give this code or link to parents and other adults. You admit each one who asks.")),
    h("p", {}, h("b.code", {}, code)),
    copyable(t("Invitation link"), new URL(join_url, location).href),
    button(t("Replace the code"), replace, "quiet"),
  );
}

export function settingsPanels({ route, name }) {
  async function close() {
    if (!(await ask(t("Close {name} for good?", { name }), t("Close the club")))) return;
    await api("DELETE", route, { recover: doneIf("not_found") });
    location.replace("#/clubs");
  }
  return [
    folded(t("Rename the club"), form(
      (body) => save("PATCH", route, body).then(showAgain),
      h("p", {}, t("Each child keeps the name that their guardian saw.")),
      row(clubNameField(name), saveButton()),
    )),
    folded(t("Close this club"),
      h("p", {}, t("Its leagues are cancelled, and its members are told. Only its first leader can do this, and it cannot be undone.")),
      row(button(t("Close the club"), close, "danger")),
    ),
  ];
}
