// A guardian's family: what waits for them, the children, and the other guardians.
import { api, doneIf } from "../api.js";
import { ask, button, form, h, header, link, panel, row, showAgain } from "../dom.js";
import { household } from "../household.js";
import { listed, t } from "../language.js";
import { item, list, nicknameField } from "../parts.js";
import { called } from "../words.js";
import { guardianPanels } from "./guardians.js";

export async function family() {
  const intro = h("p", {}, t("A child plays only with bots, family and the friends that you add. Strangers never see their nickname."));
  const [user, { guardians, children }, grownUp] = await Promise.all([api("GET", "/me"), api("GET", "/me/family"), household.grownUp()]);
  if (user.guardian) return [header(t("Family")), h("div.panel", {}, list([...guardians, ...children].map((each) => item(called(each)))))];
  if (!user.has_password) return [header(t("Family")), intro, link(t("Choose a password first"), "#/account", "button.primary")];
  async function handTo(child) {
    const question = t("You will be signed out here, and need your password to come back.");
    if (await ask(question, t("Change to {name}", { name: child.nickname }))) await household.handTo(child, children);
  }
  return [
    header(t("Family")),
    await Promise.all(children.map(waitingFor)),
    guardians.length + children.length > 1 && !user.verified_email && h("div.notice", {},
      h("p", {}, t("You have no confirmed e-mail address. A forgotten password cannot be reset, and no mail about your children arrives.")),
      link(t("Confirm an address"), "#/account"),
    ),
    grownUp.map((former) => h("div.notice", {},
      h("p", {}, t("{name} has grown up, and is still signed in here. Let them choose a password before you sign out, or they may lose the account.", { name: former.nickname })),
      button(t("Change to {name}", { name: former.nickname }), () => handTo(former)),
    )),
    intro,
    children.length > 0 && panel(t("Children"), list(children.map((child) =>
      item(link(called(child), `#/child/${child.id}`), button(t("Hand over"), () => handTo(child)))))),
    addChildPanel(showAgain),
    guardianPanels(guardians),
  ];
}

export function addChildPanel(whenAdded, ...notes) {
  const node = form(add, row(nicknameField(), h("button", {}, t("Add"))));
  async function add(body) {
    const { token, user } = await api("POST", "/me/children", { body });
    await api("POST", "/auth/logout", { token, recover: doneIf("unauthenticated") }); // They get one when they first play.
    node.reset();
    whenAdded(user);
  }
  return panel(t("Add a child"), notes, node);
}

async function waitingFor(child) {
  const { results } = await api("GET", `/me/children/${child.id}/friend_requests`);
  const blanks = { name: called(child), names: listed(results.map(({ player }) => called(player))) };
  return results.length > 0 && h("div.notice", {},
    h("p", {}, h("b", {}, t("Waiting to be friends with {name}: {names}", blanks))),
    link(t("Approve or refuse"), `#/child/${child.id}`, "button.primary"),
  );
}
