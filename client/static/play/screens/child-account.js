// A child's devices and account, for a guardian.
import { api, doneIf } from "../api.js";
import { button, folded, form, h, header, panel, row, showAgain, toast } from "../dom.js";
import { household } from "../household.js";
import { day, t } from "../language.js";
import { codeMaker, item, nicknameField, ownPassword, paged, save, saveButton } from "../parts.js";
import { ownChild } from "../people.js";
import { download } from "./account.js";

export async function childAccount(id) {
  const child = await ownChild(id);
  const { route, nickname } = child;
  return [
    header(t("Account of {name}", { name: nickname }), `#/child/${id}`),
    await devicesPanel(route),
    folded(t("Pair their own device"), codeMaker(`${route}/pairing_code`, {
      explanation: t("On the child's device, open this site, tap “I have a transfer code”, and enter the pairing code. That device then belongs to your family."),
      label: t("Pairing code"),
      action: t("Make a pairing code"),
    })),
    panel(t("Account"),
      form((body) => save("PATCH", route, body).then(showAgain), row(nicknameField(nickname), saveButton())),
      row(button(t("Download the data"), () => download(`${route}/export`), "quiet")),
    ),
    growingUpPanel(child),
    deletionPanel(child),
  ];
}

async function devicesPanel(route) {
  const page = await api("GET", `${route}/devices`);
  const signOut = (path) => api("DELETE", path, { recover: doneIf("not_found") }).then(showAgain);
  const draw = ({ id, name, last_seen_at }) => item(
    h("span", {}, name, h("small", {}, t("Last used on {day}", { day: day(last_seen_at) }))),
    button(t("Sign out"), () => signOut(`${route}/devices/${id}`), "quiet"),
  );
  return panel(t("Devices"),
    paged(page, draw, t("Not signed in anywhere.")),
    page.results.length > 1 && row(button(t("Sign out everywhere"), () => signOut(`${route}/devices`))),
  );
}

function growingUpPanel({ id, route, nickname: name }) {
  async function growUp(body) {
    await household.drop(id); // Or this browser would count as their device, and take the account with it.
    await api("POST", `${route}/grow_up`, { body, recover: doneIf("not_found") });
    toast(t("The account is now their own. {name} should choose a password, under Account.", { name }));
    location.hash = "#/family";
  }
  return folded(t("Growing up"), form(growUp,
    h("p", {}, t("The account leaves your family for good, with its matches. {name} can then play strangers and choose their own friends. Friendships with children wait for approval again.", { name })),
    h("p", {}, t("Pair their own device first, since it is the only way in until they choose a password. A phone that you hand over does not count.")),
    ownPassword(),
    h("button.danger", {}, t("Make the account their own")),
  ));
}

function deletionPanel({ route }) {
  async function remove(body) {
    await api("DELETE", route, { body, recover: doneIf("not_found") });
    location.hash = "#/family";
  }
  return folded(t("Delete this account"), form(remove,
    h("p", {}, t("This resigns their matches and erases their data. It cannot be undone.")),
    ownPassword(),
    h("button.danger", {}, t("Delete it for good")),
  ));
}
