// A family's guardians, and their coming and going.
import { api, doneIf } from "../api.js";
import { field, folded, form, h, panel, select, showAgain } from "../dom.js";
import { t } from "../language.js";
import { codeIn, codeInput, codeMaker, item, list, ownPassword, playerLink } from "../parts.js";
import { session } from "../session.js";
import { called } from "../words.js";

export function guardianPanels(guardians) {
  const others = guardians.filter(({ id }) => id !== session.user.id);
  return [
    panel(t("Guardians"), list(guardians.map((each) => item(playerLink(each), !others.includes(each) && h("small.tag", {}, t("You")))))),
    folded(t("Add a guardian"), codeMaker("/me/family/code", {
      explanation: t("Whoever enters this code under Family has full care of your children, as you do. Give it only to somebody you trust."),
      label: t("Family code"),
      action: t("Make a family code"),
    })),
    others.length ? [removalPanel(others), leavingPanel()] : joiningPanel(),
  ];
}

function joiningPanel() {
  async function join({ code, password }) {
    await api("POST", "/me/family/join", { body: { code: codeIn(code), password }, recover: doneIf("not_found") });
    showAgain();
  }
  return folded(t("Join another family"), form(join,
    h("p.notice", {}, t("Your children come too, and stay in that family if you leave it or are removed. Every guardian has full care of every child.")),
    field(t("Their family code"), codeInput()),
    ownPassword(),
    h("button", {}, t("Join the family")),
  ));
}

const takeOut = (id, password, recover) => api("DELETE", `/me/family/guardians/${id}`, { body: { password }, recover }).then(showAgain);

/** Only the server knows whom staff have deactivated, so everybody is offered. */
function removalPanel(others) {
  return folded(t("Remove a guardian"), form(({ id, password }) => takeOut(id, password, doneIf("not_found")),
    h("p", {}, t("You can remove a guardian who joined after you, or whom staff have deactivated. The children stay, and devices that this guardian set up for them are signed out.")),
    field(t("Guardian"), select("id", others.map((each) => [each.id, called(each)]), others.at(-1).id)),
    ownPassword(),
    h("button.danger", {}, t("Remove from the family")),
  ));
}

function leavingPanel() {
  return folded(t("Leave this family"), form(({ password }) => takeOut(session.user.id, password, doneIf("forbidden")),
    h("p", {}, t("All the children stay with the other guardians, even those whom you brought. Devices that you set up for them are signed out.")),
    ownPassword(),
    h("button.danger", {}, t("Leave the family")),
  ));
}
