// Where a club's code leads. Nobody asks for a place before seeing who leads it, and what it allows.
import { api } from "../api.js";
import { button, h, header, link, panel, redraw, row } from "../dom.js";
import { listed, t } from "../language.js";
import { list, reportNameButton, wideItem } from "../parts.js";
import { session } from "../session.js";
import { called } from "../words.js";
import { upgradePanel } from "./account.js";
import { addChildPanel } from "./family.js";

export async function joinClub(code, signal) {
  const [route, signIn] = [`/club_codes/${encodeURIComponent(code)}`, `#/sign-in/join-club/${encodeURIComponent(code)}`];
  if (session.user.guardian) return forAChild(signIn);
  const [user, { name, leaders, allows }, { children }] = await Promise.all([api("GET", "/me", { signal }), api("GET", route), api("GET", "/me/family")]);
  session.user = user;
  // The name goes back as it was shown, so that a leader cannot change it before the child reads it.
  const forChild = (child) => asking(called(child), t("Ask for {name}", { name: called(child) }), { code, child: child.id, club_name: name });
  const forUser = asking(t("You"), t("Ask for myself"), { code });
  const choice = panel(t("Who is to join?"), list([...children.map(forChild), forUser]), h("p.soft", {}, t("You need not be a member for your child to be one.")));
  const adding = user.guest
    ? upgradePanel({ title: t("Is it for your child?"), reason: t("Choose a name and a password for yourself first. Then you can add your child here."), signIn })
    : addChildPanel((child) => forUser.before(forChild(child)), h("p", {}, t("Is it for a child who has no account yet? Add them here, and look after them under Family.")));
  return [
    header(name, "#/clubs"),
    h("p", {}, t("Led by {names}.", { names: listed(leaders.map(called)) }), " ", t("A leader admits each member. A child joins through a parent or guardian.")),
    panel(t("If your child joins"), h("ul.allows", {}, allows.map((text) => h("li", {}, text)))),
    children.length ? [choice, adding] : [adding, choice],
    row(link(t("My clubs"), "#/clubs", "button"), reportNameButton(route)),
  ];
}

const forAChild = (signIn) => [
  header(t("Join a club")),
  h("p.notice", {}, t("A grown-up must do this for you. Show them this page, or give them the code.")),
  row(link(t("Change to a grown-up"), signIn, "button.primary")),
];

/** One person's line. The answer takes the place of its button, so that a parent can go on to the next child. */
function asking(who, label, body) {
  const answer = h("small", { role: "status" });
  const node = wideItem(h("span", {}, who, answer), button(label, async () => {
    const { status, club } = await api("POST", "/clubs/join", { body });
    answer.textContent = status === "member" ? t("Already a member.") : t("Asked. You are told when a leader says yes.");
    redraw(node.lastChild, status === "member" && link(t("Go to the club"), `#/club/${club}`, "button.quiet"));
  }, body.child ? "primary" : ""));
  return node;
}
