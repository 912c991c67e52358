import { api } from "../api.js";
import { h, header, link } from "../dom.js";
import { moment, t } from "../language.js";
import { item, paged } from "../parts.js";

export async function inbox() {
  const page = await api("GET", "/me/notifications?limit=30");
  if (page.results.length) await api("POST", "/me/notifications/read", { body: {} });
  return [header(t("Inbox")), h("div.panel.inbox", {}, paged(page, draw, t("Nothing yet.")))];
}

// After these, the reader may have no way into the club.
const OUT_OF_A_CLUB = ["closed", "removed", "child_removed"];

function screenOf({ kind, match, message, params }) {
  if (match) return `#/match/${match}`;
  if (params.league) return `#/league/${params.league}`;
  if (params.club) return OUT_OF_A_CLUB.includes(message) ? "#/clubs" : `#/club/${params.club}`;
  return params.child ? `#/child/${params.child}` : kind === "family" && "#/family";
}

function draw(notice) {
  const [{ text, read, created_at }, screen] = [notice, screenOf(notice)];
  return item(
    h("span", {}, screen ? link(text, screen) : text, h("small", {}, moment(created_at))),
    !read && h("small.tag", {}, t("New")),
  );
}
