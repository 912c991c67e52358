// Picks the screen from the address's fragment. A screen is an async function that returns nodes.
import { api, Refusal } from "./api.js";
import { button, clearToast, h, link, row, toast } from "./dom.js";
import { household } from "./household.js";
import { chooseLanguage, language, t } from "./language.js";
import { offerFriendship } from "./missing-friendship.js";
import { account } from "./screens/account.js";
import { childAccount } from "./screens/child-account.js";
import { childSettings } from "./screens/child-settings.js";
import { child } from "./screens/child.js";
import { club } from "./screens/club.js";
import { clubs } from "./screens/clubs.js";
import { family } from "./screens/family.js";
import { friends } from "./screens/friends.js";
import { finished, home } from "./screens/home.js";
import { inbox } from "./screens/inbox.js";
import { joinClub } from "./screens/join-club.js";
import { join, lobbies } from "./screens/joining.js";
import { leaderboard } from "./screens/leaderboard.js";
import { league } from "./screens/league.js";
import { match } from "./screens/match.js";
import { newLeague } from "./screens/new-league.js";
import { newMatch, newMatchOfChild } from "./screens/new-match.js";
import { player } from "./screens/player.js";
import { settings } from "./screens/settings.js";
import { signIn, welcome } from "./screens/welcome.js";
import { session } from "./session.js";
import { ignoreSecondTaps } from "./taps.js";

const SCREENS = {
  account, child, club, clubs, family, finished, friends, inbox, join, leaderboard, league, lobbies, match, player, settings,
  new: newMatch, "sign-in": signIn, "child-account": childAccount, "child-match": newMatchOfChild, "child-settings": childSettings,
  "join-club": joinClub, "new-league": newLeague,
};
const main = document.querySelector("main");
let leaving = new AbortController();

async function draw(signal) {
  // Signing in keeps the fragment, so a link still leads where it pointed.
  if (!session.token) return welcome();
  // A guardian may change a child's account at any time, or make it their own.
  if (!session.user || session.user.guardian) {
    const { token } = session;
    const { user, preferences } = await api("GET", "/me/settings", { signal });
    await household.notice(user, token);
    signal.throwIfAborted();
    session.user = user;
    chooseLanguage(preferences.locale);
  }
  const [, name, ...rest] = location.hash.split("/");
  return (Object.hasOwn(SCREENS, name) ? SCREENS[name] : home)(decodeURIComponent(rest.join("/")), signal);
}

function explain(error) {
  if (error.code === "not_found") return t("This link or code leads nowhere. It may be mistyped, or no longer in use.");
  return error instanceof Refusal ? error.message : t("This page could not be loaded.");
}

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  clearToast("error");
  main.inert = true; // What it still shows may be another account's.
  const nodes = await draw(signal).catch((error) => {
    if (!(error instanceof Refusal || signal.aborted)) reportError(error);
    return [
      h("header", {}, h("h1", {}, t("That did not work"))),
      h("p", {}, explain(error)),
      row(button(t("Try again"), () => location.reload()), link(t("My matches"), "#/", "button")),
    ];
  });
  if (signal.aborted) return;
  main.inert = false;
  main.replaceChildren(...nodes.flat(Infinity).filter(Boolean));
  const heading = main.querySelector("h1");
  if (!heading) return;
  document.title = `${heading.textContent} · ${document.body.dataset.name}`;
  heading.tabIndex = -1;
  heading.focus();
  scrollTo(0, 0);
}

document.documentElement.lang = language;
for (const node of document.querySelectorAll("footer a")) node.textContent = t(node.textContent);
ignoreSecondTaps();
for (const name of ["hashchange", "sessionchange", "showagain"]) addEventListener(name, show);
// Any refusal that a screen does not handle is shown in the server's own words.
addEventListener("unhandledrejection", (event) => {
  const error = event.reason;
  if (error instanceof Refusal || error?.name === "AbortError") event.preventDefault();
  if (!(error instanceof Refusal) || error.code === "unauthenticated") return;
  if (error.reason === "missing_friendship") offerFriendship(error);
  else toast(error.message, "error");
});
show();
