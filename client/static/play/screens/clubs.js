// The user's clubs and their children's, and the ways into another.
import { api } from "../api.js";
import { button, field, form, h, header, link, panel, row, showAgain } from "../dom.js";
import { listed, t } from "../language.js";
import { clubNameField, codeIn, codeInput, item, list, wideItem } from "../parts.js";
import { session } from "../session.js";
import { called } from "../words.js";
import { upgradePanel } from "./account.js";

export async function clubs(_, signal) {
  const [user, { results }] = await Promise.all([api("GET", "/me", { signal }), api("GET", "/clubs")]);
  session.user = user;
  const own = panel(t("My clubs"), list(results.map(draw), t("No clubs yet.")));
  if (user.guardian) return [header(t("Clubs")), own, h("p.soft", {}, t("Your grown-up can ask for your place in a club."))];
  const waiting = (await api("GET", "/me/club_requests")).results;
  const followCode = ({ code }) => (location.hash = `#/join-club/${encodeURIComponent(codeIn(code))}`);
  const create = async (body) => (location.hash = `#/club/${(await api("POST", "/clubs", { body, signal })).id}`);
  return [
    header(t("Clubs")),
    h("p", {}, t("In a club, a class or a wider family plays leagues together. Only those who have its code can find it.")),
    own,
    waiting.length > 0 && panel(t("Waiting for a leader"), list(waiting.map(drawRequest))),
    panel(t("Join a club"), form(followCode, row(field(t("Club code"), codeInput()), h("button", {}, t("Look it up"))))),
    user.guest
      ? upgradePanel({ title: t("Make a club"), reason: t("A club's leader needs an account. Choose a name and a password first."), signIn: "#/sign-in/clubs" })
      : panel(t("Make a club"), form(create, row(clubNameField(), h("button", {}, t("Make the club"))))),
  ];
}

function draw({ id, name, role, children }) {
  const who = [role && t("You"), ...children.map(({ player }) => called(player))].filter(Boolean);
  return item(
    h("span", {}, link(name, `#/club/${id}`), children.length > 0 && h("small", {}, listed(who))),
    role === "leader" && h("small.tag", {}, t("Leader")),
  );
}

function drawRequest({ club, name, player }) {
  const takeBack = () => api("DELETE", `/clubs/${club}/requests/${player.id}`).then(showAgain);
  return wideItem(h("span", {}, name, h("small", {}, called(player))), button(t("Take back"), takeBack, "quiet"));
}
