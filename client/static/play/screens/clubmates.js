// One child in a club, for their guardian: whom they can play there, and the names that they read.
import { api, doneIf } from "../api.js";
import { ask, button, form, h, link, panel, redraw, row, showAgain, toast } from "../dom.js";
import { t } from "../language.js";
import { clubNameField, friendsNameField, paged, save, saveButton, wideItem } from "../parts.js";
import { called, inCareOf } from "../words.js";

export async function clubmatesPanel(club, { player: child, club_name }) {
  const [route, name] = [`/me/children/${child.id}/clubs/${club.id}`, called(child)];
  const [shown, approval] = [[], h("div", {})];
  const unnamed = () => shown.filter(({ mate }) => !mate.name && mate.player.nickname);

  function offerApproval() {
    redraw(approval, unnamed().length > 0 && h("div.notice", {},
      h("p", {}, t("{name} sees a generated name for each clubmate until you approve another.", { name })),
      button(t("Approve all the names shown"), approveAll, "primary"),
    ));
  }

  // The names go back as they were shown, so that one which has changed since is not approved unseen.
  async function approveAll() {
    const lines = unnamed();
    await api("PATCH", `${route}/clubmates`, { body: { names: lines.map(({ mate: { player } }) => ({ player: player.id, name: player.nickname })) } });
    for (const line of lines) line.change({ name: line.mate.player.nickname });
    toast(t("Approved."));
  }

  function draw(mate) {
    shown.push(clubmateLine(child, mate, `${route}/clubmates`, offerApproval));
    offerApproval();
    return shown.at(-1).node;
  }

  async function takeOut() {
    if (!(await ask(t("Take {name} out of this club? They forfeit any league matches that are left.", { name }), t("Take out")))) return;
    await api("DELETE", `${club.route}/members/${child.id}`, { recover: doneIf("not_found") });
    if (club.role || club.children.length > 1) showAgain();
    else location.replace("#/clubs");
  }

  return panel(t("Clubmates of {name}", { name }),
    paged(await api("GET", `${route}/clubmates`), draw, t("No children from other families yet.")),
    approval,
    form((body) => save("PATCH", route, body), row(clubNameField(club_name, t("The club's name that {name} sees", { name })), saveButton())),
    row(link(t("New match for {name}", { name }), `#/child-match/${child.id}`, "button.quiet"), button(t("Take {name} out of the club", { name }), takeOut, "quiet")),
  );
}

/** It is changed in place, so that a guardian keeps their place in a long list. */
function clubmateLine(child, mate, route, whenChanged) {
  const { player, guardians } = mate;
  const [node, refusal] = [wideItem(), `${route}/${player.id}/refusal`];

  function change(changes) {
    Object.assign(mate, changes);
    show();
    whenChanged();
  }

  function show() {
    const sight = t("{name} sees: {seen}", { name: called(child), seen: mate.name ?? player.username });
    redraw(node,
      h("span", {}, h("b", {}, called(player)), mate.refused && h("small.tag", {}, t("Refused")), h("small", {}, inCareOf(guardians)), h("small", {}, sight)),
      h("div.actions", {}, button(t("Rename"), rename, "quiet"), mate.refused ? button(t("Allow"), allow, "quiet") : button(t("Refuse"), refuse, "quiet")),
    );
  }

  function rename() {
    const typed = friendsNameField(child, { value: mate.name ?? called(player) });
    async function store({ name }) {
      await save("PATCH", route, { names: [{ player: player.id, name }] });
      change({ name });
    }
    redraw(node, form(store, typed, row(saveButton(), button(t("Cancel"), show, "quiet"))));
    typed.control.select();
  }

  async function refuse() {
    const blanks = { name: called(child), other: called(player) };
    if (!(await ask(t("Keep {other} from {name}, in every club? Any friendship ends, but a match that has started goes on. They are not told.", blanks), t("Refuse")))) return;
    await api("PUT", refusal);
    change({ refused: true });
  }

  const allow = () => api("DELETE", refusal).then(() => change({ refused: false }));

  show();
  return { node, mate, change };
}
