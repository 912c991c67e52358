import { api } from "../api.js";
import { h, header, link } from "../dom.js";
import { moment, t } from "../language.js";
import { item, paged } from "../parts.js";

export async function inbox() {
  const page = await api("GET", "/me/notifications?limit=30");
  if (page.results.length) await api("POST", "/me/notifications/read", { body: {} });
  return [header(t("Inbox")), h("div.panel.inbox", {}, paged(page, draw, t("Nothing yet.")))];
}

function draw({ text, kind, match, params, read, created_at }) {
  const screen = match ? `#/match/${match}` : params.child ? `#/child/${params.child}` : kind === "family" && "#/family";
  return item(
    h("span", {}, screen ? link(text, screen) : text, h("small", {}, moment(created_at))),
    !read && h("small.tag", {}, t("New")),
  );
}
