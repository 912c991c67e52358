// The ways in: as a guest, by password, or by a transfer or pairing code.
import { api } from "../api.js";
import { button, field, folded, form, h, header, input, link, row } from "../dom.js";
import { household } from "../household.js";
import { t } from "../language.js";
import { announcement, childButtons, codeIn, codeInput, languagePicker, passwordField } from "../parts.js";
import { session } from "../session.js";

export async function welcome() {
  const invited = location.hash.startsWith("#/join/");
  const toAClub = location.hash.startsWith("#/join-club/");
  const [byPassword, byCode] = waysIn(household.guardian);
  byPassword.open = household.ownsBrowser || session.wasEnded || /^#\/(match|club|league|join-club)\//.test(location.hash);
  return [
    await announcement(),
    h("div.hero", {},
      h("div.fan", { "aria-hidden": "true" }, ["🦒", "🐒", "🦁"].map((face) => h("span.card", {}, h("b", {}, face)))),
      h("h1", {}, document.body.dataset.name),
      session.wasEnded
        ? h("p.notice", {}, t("You have been signed out. Sign in again to go on."))
        : !toAClub && h("p", {}, invited ? t("A friend has saved you a game.") : t("Card games at your own pace: take a turn, then get on with your day.")),
      toAClub && [
        h("p", {}, t("You are invited to a club.")),
        h("p.notice", {}, t("Are you a child? A grown-up must do this for you. Show them this link.")),
        !household.ownsBrowser && h("p", {}, t("Sign in, or begin as a guest and choose a password next.")),
      ],
      household.ownsBrowser ? familysOwn() : button(t("Play as a guest"), startAsGuest, "primary"),
    ),
    row(childButtons(await household.stillSignedIn())),
    byPassword, byCode,
    h("div.panel", {}, await languagePicker()),
  ];
}

/** For somebody who is signed in already: a guest, or a child who hands the phone back. `#/sign-in/clubs` goes on to `#/clubs`. */
export async function signIn() {
  const { guest, guardian } = session.user;
  const [byPassword, byCode] = waysIn(guardian && household.guardian);
  byPassword.open = true;
  return [
    header(t("Sign in")),
    guest && h("div.notice", {},
      h("p", {}, t("Your matches as a guest stay behind, and you cannot get back to them. Accounts are never merged.")),
      link(t("Keep them by choosing a password"), "#/account"),
    ),
    household.ownsBrowser && familysOwn(),
    byPassword, byCode,
  ];
}

const familysOwn = () => h("p", {}, t("This device belongs to a family. A grown-up can sign in, or enter a child's pairing code."));

async function startAsGuest() {
  const preferences = { time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  await enter(await api("POST", "/auth/guest", { body: {} }), { preferences });
}

async function enter(signedIn, { preferences, byPassword } = {}) {
  await household.admit(signedIn, { byPassword });
  const locale = sessionStorage.getItem("pickedLanguage") || undefined;
  sessionStorage.removeItem("pickedLanguage");
  // A zone that the server does not know must not keep anybody out.
  await api("PATCH", "/me/preferences", { body: { ...preferences, locale }, token: signedIn.token }).catch(() => {});
  if (location.hash.startsWith("#/sign-in")) history.replaceState(null, "", location.hash.replace(/sign-in\/?/, ""));
  session.begin(signedIn);
}

function waysIn(guardian) {
  const send = async (route, body, how) => enter(await api("POST", route, { body, token: null }), how);
  return [
    folded(t("I have an account"), form(
      (body) => send("/auth/login", body, { byPassword: true }),
      field(t("Username or e-mail"), input("username", { autocomplete: "username", autocapitalize: "none", value: guardian?.username })),
      passwordField(t("Password")),
      row(h("button", {}, t("Sign in")), link(t("Forgotten password?"), "/account/reset")),
    )),
    folded(t("I have a transfer code"), form(
      ({ code }) => send("/auth/transfer", { code: codeIn(code) }),
      h("p", {}, t("Make one on your other device, under Account. Each works once."), " ", t("A child's pairing code goes here too.")),
      row(field(t("Transfer code"), codeInput()), h("button", {}, t("Use the code"))),
    )),
  ];
}
