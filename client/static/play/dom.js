// Builds nodes. Text only ever goes in as text, so a player's name cannot become markup.
import { t } from "./language.js";

/** h("button.primary", { onclick }, "Go"). A prop with a dash is an attribute. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  for (const [name, value] of Object.entries(props)) {
    if (value === undefined || value === null) continue;
    if (name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
  return node;
}

/** A button that ignores a second tap while the first is being answered. */
export function button(label, action, style = "") {
  return h(`button.${style}`, { type: "button", onclick: once(action), "data-key": label }, label);
}

export function form(action, ...children) {
  const submit = once((event) => action(Object.fromEntries(new FormData(event.target)), event.submitter?.value));
  return h("form", { onsubmit: (event) => (event.preventDefault(), submit(event)) }, children);
}

function once(action) {
  let busy = false;
  return async (event) => {
    if (busy) return;
    busy = true;
    try {
      await action(event);
    } finally {
      busy = false;
    }
  };
}

export const field = (label, control, hint) => h("label", {}, h("span", {}, label, hint && h("small", {}, hint)), control);

export const input = (name, props = {}) => h("input", { name, required: true, ...props });

export function select(name, choices, chosen) {
  return h("select", { name }, choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

export const checkbox = (name, checked, props = {}) => h("input", { name, type: "checkbox", checked, ...props });

export const link = (label, href, style = "") => h(`a.${style}`, { href, "data-key": href }, label);

export const row = (...children) => h("div.row", {}, children);

export const panel = (title, ...children) => h("section.panel", {}, h("h2", {}, title), children);

export const folded = (title, ...children) => h("details.panel", {}, h("summary", {}, title), children);

export const header = (title, back = "#/", ...beside) =>
  h("header", {}, h("a.back", { href: back, "aria-label": t("Back") }, "‹"), h("h1", {}, title), beside);

/** Asks before something that cannot be undone. Gives whether the answer was yes. */
export function ask(question, yes) {
  const answers = row(h("button.primary", { value: "yes" }, yes), h("button", { autofocus: true }, t("Cancel")));
  const dialog = h("dialog.panel", { "aria-label": yes }, h("form", { method: "dialog" }, h("p", {}, question), answers));
  document.querySelector("main").append(dialog);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => (dialog.remove(), resolve(dialog.returnValue === "yes"))));
}

/** Draws the present screen again, from what the server now says. */
export const showAgain = () => dispatchEvent(new Event("showagain"));

/** A node that is drawn again only when `state` differs, so that news does not wipe what is typed into it. */
export function region() {
  const node = h("div", {});
  let drawn;
  node.show = (state, build) => {
    if (JSON.stringify(state) === drawn) return;
    drawn = JSON.stringify(state);
    redraw(node, build());
  };
  return node;
}

/** Replaces a node's children, and keeps the keyboard where it was. */
export function redraw(node, ...children) {
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (!key) return;
  const same = node.querySelector(`[data-key="${CSS.escape(key)}"]`);
  (same ?? node.querySelector("button, a") ?? document.querySelector(".board, h1")).focus({ preventScroll: true });
}

let toastTimer;

/** `kind` is "done", "error" or "offline". The last stays until it is cleared. */
export function toast(text, kind = "done") {
  const node = document.getElementById("toast");
  clearTimeout(toastTimer);
  node.className = kind;
  if (node.textContent !== text) node.textContent = text;
  if (kind !== "offline") toastTimer = setTimeout(() => clearToast(kind), 6000);
}

export function clearToast(kind) {
  document.querySelector(`#toast.${kind}`)?.replaceChildren();
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
