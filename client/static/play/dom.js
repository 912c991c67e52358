// Builds nodes. Text only ever goes in as text, so a player's name cannot become markup.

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

export const header = (title, ...more) =>
  h("header", {}, h("a.back", { href: "#/", "aria-label": "My matches" }, "‹"), h("h1", {}, title), more);

/** Replaces a node's children, and keeps the keyboard where it was. */
export function redraw(node, ...children) {
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (!key) return;
  const same = node.querySelector(`[data-key="${CSS.escape(key)}"]`);
  (same ?? node.querySelector("button, a") ?? document.querySelector(".board, h1")).focus({ preventScroll: true });
}

let toastTimer;
export function toast(text, { stay = false, replacing } = {}) {
  const node = document.getElementById("toast");
  if (replacing && node.textContent !== replacing) return;
  clearTimeout(toastTimer);
  if (node.textContent !== text) node.textContent = text;
  if (!stay) toastTimer = setTimeout(() => (node.textContent = ""), 6000);
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
