// Picks the screen from the address's fragment. A screen is an async function that returns nodes.
import { api, Refusal, session } from "./api.js";
import { button, h, toast } from "./dom.js";
import { home } from "./screens/home.js";
import { match } from "./screens/match.js";
import { newMatch } from "./screens/new-match.js";
import { settings } from "./screens/settings.js";
import { welcome } from "./screens/welcome.js";

const SCREENS = { match, new: newMatch, settings, join };
const main = document.querySelector("main");
let leaving = new AbortController();

async function join(code) {
  const joined = await api("POST", "/matches/join", { body: { code: decodeURIComponent(code) } });
  location.replace(`#/match/${joined.id}`);
  return [];
}

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [, name, argument] = location.hash.split("/");
  // Signing in keeps the fragment, so a link still leads where it pointed.
  const screen = !session.token ? welcome : Object.hasOwn(SCREENS, name) ? SCREENS[name] : home;
  const nodes = await screen(argument, signal).catch((error) => [
    h("h1", {}, "That did not work"),
    h("p", {}, error instanceof Refusal ? error.message : "This page could not be loaded."),
    h("div.row", {}, button("Try again", () => location.reload()), h("a.button", { href: "#/" }, "My matches")),
  ]);
  if (signal.aborted) return;
  main.replaceChildren(...nodes.filter(Boolean));
  const heading = main.querySelector("h1");
  if (!heading) return;
  document.title = heading.textContent;
  heading.tabIndex = -1;
  heading.focus();
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
addEventListener("sessionchange", show);
// Any refusal that a screen does not handle is shown in the server's own words.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) toast(event.reason.message);
  if (event.reason instanceof Refusal || event.reason?.name === "AbortError") event.preventDefault();
});
show();
