import { api, doneIf } from "../api.js";
import { ask, button, field, folded, form, h, header, input, link, panel, row, showAgain, toast } from "../dom.js";
import { household } from "../household.js";
import { t } from "../language.js";
import { codeMaker, ownPassword, passwordField, saveButton, server } from "../parts.js";
import { ownStore, session } from "../session.js";

export async function account(_, signal) {
  const user = (session.user = await api("GET", "/me", { signal }));
  return [
    header(t("Account")),
    h("p", {}, link(user.nickname ?? user.username, `#/player/${user.id}`)),
    user.name_problem && h("p.notice", {}, t("Other people see you as {name}.", { name: user.shown_as })),
    !user.guardian && [user.has_password ? [detailsPanel(user), passwordPanel(user)] : upgradePanel(), transferPanel(), deletionPanel()],
    row(
      button(t("Download the data"), () => download("/me/export"), "quiet"),
      user.guardian ? link(t("Change to a grown-up"), "#/sign-in", "button.quiet") : button(t("Sign out"), () => signOut(user), "quiet"),
    ),
  ];
}

export async function download(path) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(await api("GET", path), null, 2)]));
  h("a", { href, download: "account.json" }).click();
}

const addressField = (value) =>
  field(t("E-mail"), input("email", { type: "email", required: false, value }), t("Optional. For reminders, and a forgotten password."));

async function saySaved({ email, email_verified }) {
  const wasMailed = email && !email_verified && email !== session.user.email && (await server()).sends_mail;
  toast(wasMailed ? t("Saved. Open the link that was sent to {email} to confirm it.", { email }) : t("Saved."));
  showAgain();
}

/** Another screen that needs an account shows it too, with a `title` and a `reason` of its own. */
export function upgradePanel({
  title = t("Keep your matches"), reason = t("Choose a name and a password to keep your matches on any device."), signIn = "#/sign-in",
} = {}) {
  async function upgrade(body) {
    await api("POST", "/auth/upgrade", { body, recover: doneIf("not_a_guest") });
    await saySaved(await api("GET", "/me"));
  }
  return panel(title, form(upgrade,
    h("p", {}, reason),
    field(t("Username"), input("username", { autocomplete: "username" })),
    passwordField(t("Password"), "password", "new-password"),
    addressField(),
    row(saveButton(), link(t("I have an account"), signIn)),
  ));
}

function detailsPanel({ username, email, email_verified }) {
  const address = addressField(email);
  const password = field(t("Your password"), input("password", { type: "password", autocomplete: "current-password" }), t("A change of address needs it."));
  address.oninput = () => (password.hidden = password.control.disabled = address.control.value === (email ?? ""));
  address.oninput();
  const sendAgain = () => api("POST", "/auth/send_verification").then(() => toast(t("Sent.")));
  return panel(t("Name and address"), form(
    (body) => api("PATCH", "/me", { body }).then(saySaved),
    field(t("Username"), input("username", { value: username, autocomplete: "username" })),
    address, password,
    email && !email_verified && h("p.notice", {}, t("This address is not confirmed yet, so it gets no mail about matches.")),
    row(saveButton(), email && !email_verified && button(t("Send the link again"), sendAgain, "quiet")),
  ));
}

function passwordPanel({ username }) {
  async function change(body) {
    // If the first try worked, the old password is now refused and the new one signs in.
    async function recover(refusal) {
      const proof = { username, password: body.new_password };
      const { token } = await api("POST", "/auth/login", { body: proof }).catch(() => Promise.reject(refusal));
      await api("POST", "/auth/logout", { token, recover: doneIf("unauthenticated") });
    }
    await api("POST", "/auth/change_password", { body, recover });
    toast(t("Your password is changed, and your other devices are signed out."));
    showAgain();
  }
  return folded(t("Change the password"), form(change,
    ownPassword(), passwordField(t("New password"), "new_password", "new-password"), saveButton(),
  ));
}

function transferPanel() {
  return folded(t("Use another device"), codeMaker("/auth/transfer_code", {
    explanation: t("A transfer code signs you in on another device. Keep it to yourself."),
    label: t("Transfer code"),
    action: t("Make a transfer code"),
  }));
}

function deletionPanel() {
  return folded(t("Delete this account"), form(
    (body) => leave("DELETE", "/me", body),
    h("p", {}, t("This resigns your matches and erases your data. Children's accounts are deleted too, but only if you are their only guardian. It cannot be undone.")),
    ownPassword(),
    h("button.danger", {}, t("Delete it for good")),
  ));
}

async function signOut({ has_password }) {
  if (has_password || (await ask(t("You have no password, so you cannot sign in here again."), t("Sign out")))) await leave("POST", "/auth/logout");
}

async function leave(method, path, body) {
  const store = ownStore();
  await api(method, path, { body, recover: doneIf("unauthenticated") });
  if (method === "DELETE") store.clear();
  history.replaceState(null, "", "#/");
  const freed = household.free(); // First, so that the next screen offers every way in.
  session.end();
  await freed;
}
