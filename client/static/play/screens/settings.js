import { api, session } from "../api.js";
import { button, field, form, h, header, input, redraw, select, toast } from "../dom.js";
import { games } from "../games.js";
import { schemaForm } from "../schema-form.js";
import { words } from "../words.js";

const MEDIUMS = [["push,email", "Push and e-mail"], ["push", "Push"], ["email", "E-mail"], ["", "Neither"]];

export async function settings() {
  const [{ user, preferences, vacation, orders }, all] = await Promise.all([api("GET", "/me/settings"), games()]);
  return [
    header("Settings"),
    panel("Standing orders",
      h("p", {}, "Routine choices can be made for you at once, so that nobody waits a day for them. They apply to new matches."),
      all.map((game) => ordersForm(game, orders[game.slug]))),
    panel("Notifications", notificationsForm(preferences)),
    panel("Quiet hours", quietForm(preferences)),
    panel("Vacation", vacationForm(vacation)),
    panel("Account", user.guest ? upgradeForm() : accountForms(user), leavingButtons(user)),
  ];
}

const panel = (title, ...children) => h("details.panel", {}, h("summary", {}, title), children);
const saveButton = () => h("button", {}, "Save");

async function save(method, path, body) {
  const saved = await api(method, path, { body });
  toast("Saved.");
  return saved;
}

function ordersForm({ slug, name, orders_schema }, orders) {
  const { nodes, read } = schemaForm(orders_schema, orders);
  return nodes.length > 0 && form(() => save("PUT", `/me/orders/${slug}`, read()), h("h2", {}, name), nodes, saveButton());
}

function notificationsForm({ channels, email }) {
  const toLists = (chosen) => Object.fromEntries(Object.entries(chosen).map(([kind, by]) => [kind, by.split(",").filter(Boolean)]));
  return form(
    ({ mail, ...chosen }) => save("PATCH", "/me/preferences", { email: Boolean(mail), channels: toLists(chosen) }),
    field("Send me e-mail", input("mail", { type: "checkbox", checked: email, required: false }), "Once your address is confirmed."),
    Object.entries(channels).map(([kind, by]) => field(words(kind), select(kind, MEDIUMS, by.toSorted().reverse().join()))),
    saveButton(),
  );
}

function quietForm({ quiet_hours: quiet }) {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return form(
    ({ on, ...hours }) => save("PATCH", "/me/preferences", { time_zone, quiet_hours: on ? hours : null }),
    field("Keep quiet hours", input("on", { type: "checkbox", checked: Boolean(quiet), required: false }),
      `Nothing is sent in them, and a slow match's deadline waits for morning. Times are in ${time_zone}.`),
    field("From", input("start", { type: "time", value: quiet?.start.slice(0, 5) ?? "22:00" })),
    field("Until", input("end", { type: "time", value: quiet?.end.slice(0, 5) ?? "07:00" })),
    saveButton(),
  );
}

function vacationForm(vacation) {
  const node = h("div", {});
  const draw = ({ until, seconds_left }) => redraw(node,
    h("p", {}, until ? `You are away until ${new Date(until).toLocaleString()}.` : "A vacation stops your clocks.",
      ` You have ${Math.floor(seconds_left / 86400)} days left for the year.`),
    form(async ({ back }) => draw(await save("PUT", "/me/vacation", { until: new Date(`${back}T12:00`).toISOString() })),
      field("Back at noon on", input("back", { type: "date" })),
      h("div.row", {}, saveButton(), until && button("I am back", comeBack))),
  );
  async function comeBack() {
    await save("DELETE", "/me/vacation");
    draw(await api("GET", "/me/vacation"));
  }
  draw(vacation);
  return node;
}

const password = (name, autocomplete) => input(name, { type: "password", autocomplete });
// A password manager looks for the account's name beside a password.
const account = (value) => h("input", { autocomplete: "username", value, hidden: true });
const address = (value) => field("E-mail", input("email", { type: "email", required: false, value }), "Optional. For reminders, and a forgotten password.");

function upgradeForm() {
  return form(
    async (body) => session.begin(await save("POST", "/auth/upgrade", body)),
    h("p", {}, "You are a guest. Choose a name and a password to keep your matches on any device."),
    field("Username", input("username", { autocomplete: "username" })),
    field("Password", password("password", "new-password")),
    address(),
    saveButton(),
  );
}

function accountForms({ username, email, email_verified }) {
  return [
    form((body) => save("PATCH", "/me", body), field("Username", input("username", { value: username, autocomplete: "username" })), address(email),
      h("div.row", {}, saveButton(), email && !email_verified && button("Send the confirmation again", () => save("POST", "/auth/send_verification")))),
    form((body) => save("POST", "/auth/change_password", body),
      account(username),
      field("Password", password("password", "current-password")),
      field("New password", password("new_password", "new-password")),
      h("button", {}, "Change the password")),
  ];
}

function leavingButtons({ guest, username }) {
  async function leave(method, path, body) {
    await api(method, path, { body });
    if (method === "DELETE") localStorage.clear();
    location.hash = "#/";
    session.end();
  }
  async function download() {
    const href = URL.createObjectURL(new Blob([JSON.stringify(await api("GET", "/me/export"), null, 2)]));
    h("a", { href, download: "turnpost.json" }).click();
  }
  const sure = () => !guest || confirm("A guest cannot sign in again. Sign out?");
  return [
    h("div.row", {}, button("Download my data", download, "quiet"), button("Sign out", () => sure() && leave("POST", "/auth/logout"), "quiet")),
    h("details", {}, h("summary", {}, "Delete my account"), form(
      (body) => leave("DELETE", "/me", body),
      h("p", {}, "This resigns your matches and erases your data. It cannot be undone."),
      !guest && [account(username), field("Your password", password("password", "current-password"))],
      h("button.danger", {}, "Delete it for good"),
    )),
  ];
}
