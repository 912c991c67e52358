// Pieces that several screens share.
import { api, nextPage, now } from "./api.js";
import { ask, button, field, form, h, input, link, redraw, row, select, toast } from "./dom.js";
import { household } from "./household.js";
import { chooseLanguage, chosenLanguage, listed, moment, t } from "./language.js";
import { session } from "./session.js";
import { called, withAvatar } from "./words.js";

export const open = (match) => (location.hash = `#/match/${match.id}`);

export const playerLink = (player, name = called(player)) =>
  player.bot || player.deleted ? h("span", {}, withAvatar(player, name)) : link(withAvatar(player, name), `#/player/${player.id}`);

export function opponents(match) {
  const others = match.seats.filter(({ seat }) => seat !== match.you).map(({ player }) => called(player));
  return others.length > 0 && h("small", {}, t("with {names}", { names: listed(others) }));
}

export const childButtons = (children) =>
  children.map((child) => button(t("Change to {name}", { name: child.nickname }), () => household.changeTo(child)));

export const item = (...children) => h("li", {}, children);

export const list = (items, ifEmpty) => (items.length ? h("ul.list", {}, items) : ifEmpty && h("p.soft", {}, ifEmpty));

/** An item whose buttons go under its text when there is no room beside it. */
export const wideItem = (text, ...buttons) => h("li.wide", {}, text, h("div.actions", {}, buttons));

/** A list from the API, which grows by a page at each tap. */
export function paged({ results, next }, draw, ifEmpty) {
  const items = list(results.map(draw), ifEmpty);
  const more = next && button(t("Show more"), async () => {
    const page = await nextPage(next);
    items.append(...page.results.map(draw));
    more.hidden = !(next = page.next);
  }, "quiet");
  return [items, more];
}

export function copyable(label, value) {
  return row(
    h("input", { value, readOnly: true, "aria-label": label, onfocus: (event) => event.target.select() }),
    navigator.clipboard && button(t("Copy"), () => navigator.clipboard.writeText(value).then(() => toast(t("Copied.")))),
  );
}

export const codeInput = () => input("code", { autocomplete: "off", autocapitalize: "characters", size: 12 });

/** People paste a whole link or message as often as they type the code. */
export const codeIn = (text) => text.match(/\b[a-z0-9]{4}(-[a-z0-9]{4})+\b/gi)?.at(-1) ?? text.trim();

/** A club's code has three groups, where a match's has two. */
export const isClubCode = (code) => /^([a-z0-9]{4}[\s-]*){3}$/i.test(code);

export const passwordField = (label, name = "password", autocomplete = "current-password") =>
  field(label, input(name, { type: "password", autocomplete }));

/** It proves who asks, if the account has one. A password manager looks for the account's name beside it. */
export function ownPassword() {
  const { has_password, username } = session.user;
  return has_password && [h("input", { autocomplete: "username", value: username, hidden: true }), passwordField(t("Your password"))];
}

/** A form that makes a code which works once, and shows it. */
export function codeMaker(route, { explanation, label, action }) {
  const made = h("div", { role: "status" });
  const node = form(make, h("p", {}, explanation), ownPassword(), h("button", {}, action));
  async function make(body) {
    const { code, expires_at } = await api("POST", route, { body });
    node.reset();
    redraw(made, copyable(label, code), h("p.soft", {}, t("It works once, until {time}.", { time: moment(expires_at) })));
  }
  return [node, made];
}

export const nicknameField = (value) => field(t("Nickname"), input("nickname", { autocomplete: "off", value }));

export const clubNameField = (value, label = t("The club's name")) => field(label, input("name", { autocomplete: "off", maxLength: 40, value }));

export const friendsNameField = (child, props, hint) =>
  field(t("The name that {name} sees", { name: child.nickname }), input("name", { autocomplete: "off", ...props }), hint);

export async function save(method, path, body) {
  const saved = await api(method, path, { body });
  toast(t("Saved."));
  return saved;
}

export const saveButton = () => h("button", {}, t("Save"));

/** `route` is a club's, or its code's. */
export const reportNameButton = (route) => button(t("Report the name"), async () => {
  if (!(await ask(t("Tell staff that this club's name is offensive?"), t("Send the report")))) return;
  await api("POST", `${route}/report`);
  toast(t("Thank you. Staff will look at it."));
}, "quiet");

let meta;
export const server = async () => (meta ??= await api("GET", "/meta"));

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** What staff announce, until it ends. It is fetched anew, since a page may stay open for days. */
export async function announcement() {
  const { announcement: said } = (meta = await api("GET", "/meta"));
  if (!said) return null;
  const node = h("p.notice.announcement", {}, said.text);
  setTimeout(() => node.remove(), Math.min(Date.parse(said.ends_at) - now(), LONGEST_TIMER_MS));
  return node;
}

export async function languageChoice(chosen) {
  const names = (await server()).languages.map((tag) => [tag, new Intl.DisplayNames(tag, { type: "language" }).of(tag)]);
  return select("language", [["", t("As the browser")], ...names], chosen?.toLowerCase());
}

export async function languagePicker() {
  const picker = await languageChoice(chosenLanguage);
  picker.onchange = async () => {
    const locale = picker.value || null;
    if (session.token) await api("PATCH", "/me/preferences", { body: { locale } });
    else sessionStorage.setItem("pickedLanguage", picker.value); // For whoever signs in next.
    chooseLanguage(locale);
  };
  return field(t("Language"), picker);
}
