import { api } from "../api.js";
import { ask, button, field, form, h, header, panel, redraw, row, showAgain } from "../dom.js";
import { t } from "../language.js";
import { codeIn, codeInput, copyable, friendsNameField, item, list, paged, playerLink, save, saveButton } from "../parts.js";
import { session } from "../session.js";
import { called } from "../words.js";

export async function friends() {
  const [own, opponents, blocks] = await Promise.all([friendPanels(), api("GET", "/me/opponents"), api("GET", "/me/blocks")]);
  const unblock = ({ id }) => button(t("Unblock"), () => api("DELETE", `/me/blocks/${id}`).then(showAgain), "quiet");
  return [
    header(t("Friends")),
    own,
    opponents.results.length > 0 && panel(t("Played lately"), list(opponents.results.map(({ player }) => item(playerLink(player))))),
    blocks.results.length > 0 && panel(t("Blocked"), paged(blocks, ({ player }) => item(h("span", {}, called(player)), unblock(player)))),
  ];
}

/** The user's own friends, or those of one of their children. */
export async function friendPanels(child) {
  const [owner, canAdd] = [child?.route ?? "/me", !session.user.guardian];
  const [page, { code }] = await Promise.all([api("GET", `${owner}/friends`), canAdd ? api("GET", `${owner}/friend_code`) : {}]);
  async function remove(player) {
    const question = [t("End the friendship with {name}?", { name: called(player) }), canAdd && [" ", t("The friend code is replaced, so that they cannot come back with it.")]];
    if (await ask(question, t("End it"))) await api("DELETE", `${owner}/friends/${player.id}`).then(showAgain);
  }
  function draw({ player }) {
    const node = item(
      playerLink(player),
      child && button(t("Rename"), () => rename(child, player, node), "quiet"),
      button(t("Remove"), () => remove(player), "quiet"),
    );
    node.classList.add("friend");
    return node;
  }
  return [
    panel(t("Friends"), paged(page, draw, t("No friends yet."))),
    canAdd ? addingPanel(owner, code, child) : h("p.soft", {}, t("Your grown-up can add friends for you.")),
  ];
}

function rename(child, player, node) {
  const name = friendsNameField(child, { value: called(player) });
  const store = (body) => save("PATCH", `${child.route}/friends/${player.id}`, body).then(showAgain);
  redraw(node, form(store, name, row(saveButton(), button(t("Cancel"), showAgain, "quiet"))));
  name.control.select();
}

function addingPanel(owner, ownCode, child) {
  const waiting = h("p.notice", { role: "status" });
  const [theirCode, addButton] = [field(t("Their code"), codeInput()), h("button", {}, t("Add"))];
  const node = form(add, child
    ? [theirCode, friendsNameField(child, { required: false }, t("Optional. Otherwise, the name that they have now.")), addButton]
    : row(theirCode, addButton));
  async function add({ code, name }) {
    waiting.textContent = "";
    const { pending } = await api("POST", `${owner}/friends`, { body: { code: codeIn(code), name: name?.trim() || undefined } });
    if (!pending) return showAgain();
    node.reset();
    waiting.textContent = t("That is a child's code, so the request waits for their guardian. The friendship begins once it is approved.");
  }
  return panel(t("Add a friend"),
    h("p", {}, t("Give a friend this code, or enter theirs."), child && [" ", t("You approve whoever uses this one.")]),
    copyable(t("Friend code"), ownCode),
    node, waiting,
    button(t("Replace the code"), () => api("POST", `${owner}/friend_code`).then(showAgain), "quiet"),
  );
}
