// A club's members, with what a leader or a clubmate can do about each.
import { api, doneIf } from "../api.js";
import { ask, button, h, link, panel, showAgain } from "../dom.js";
import { t } from "../language.js";
import { paged, playerLink, wideItem } from "../parts.js";
import { session } from "../session.js";
import { called, withAvatar } from "../words.js";

export async function membersPanel(club) {
  const { user } = session;
  const isChild = Boolean(user.guardian);
  function draw(member) {
    const { player, role, child } = member;
    const isOther = player.id !== user.id;
    // A club opens no way between an adult and a child, so there is no profile to lead to.
    const name = isOther && child === isChild ? playerLink(player) : withAvatar(player);
    const notes = [!isOther && t("You"), role === "leader" && t("Leader"), child && !isChild && t("Child")].filter(Boolean);
    return wideItem(
      h("span", {}, name, h("small", {}, notes.join(" · "))),
      isOther && child && isChild && link(t("Invite to a match"), `#/new/${player.id}`, "button.quiet"),
      club.leads && leadersButtons(club, member, isOther),
    );
  }
  return panel(t("Members"), paged(await api("GET", `${club.route}/members`), draw), noteOnChildren(club));
}

/** For an adult from whom the server hides the club's children, so that a short list does not mislead. */
export const noteOnChildren = ({ role, children }) =>
  role !== "leader" && !children.length && !session.user.guardian &&
  h("p.soft", {}, t("Children are shown only to each other, their guardians and the leaders."));

function leadersButtons({ route }, { player, role, child }, isOther) {
  const [name, leading] = [called(player), `${route}/leaders/${player.id}`];
  const ifSure = (label, question, send) => button(label, async () => (await ask(question, label)) && send().then(showAgain), "quiet");
  if (!isOther) {
    const stepDown = () => api("DELETE", leading, { recover: doneIf("forbidden") });
    return ifSure(t("Step down"), t("Stay in the club, but no longer lead it? It needs another leader for that."), stepDown);
  }
  return [
    role === "leader" && ifSure(t("Make a plain member"), t("{name} will no longer lead the club.", { name }), () => api("DELETE", leading)),
    role === "member" && !child &&
      ifSure(t("Make a leader"), t("As a leader, {name} admits people, and sees the children's names and results. Their guardians are told.", { name }), () => api("PUT", leading)),
    ifSure(t("Remove"), t("Remove {name} from the club? They forfeit any league matches that are left.", { name }), () => api("DELETE", `${route}/members/${player.id}`)),
  ];
}
