// A child's page, for a guardian: who asks to be a friend, their matches and their friends.
import { h, header, link } from "../dom.js";
import { t } from "../language.js";
import { ownChild } from "../people.js";
import { matchesPanel } from "./child-matches.js";
import { requestPanels } from "./friend-requests.js";
import { friendPanels } from "./friends.js";

export async function child(id) {
  const child = await ownChild(id);
  return [
    header(child.nickname, "#/family"),
    h("nav", { "aria-label": t("Menu") }, link(t("Settings"), `#/child-settings/${id}`), link(t("Devices and account"), `#/child-account/${id}`)),
    await Promise.all([requestPanels(child), matchesPanel(child), friendPanels(child)]),
  ];
}
