import { api, session } from "../api.js";
import { button, field, form, h, input } from "../dom.js";

export async function welcome() {
  const enter = async (route, body) => session.begin(await api("POST", route, { body }));
  const signIn = form(
    (body) => enter("/auth/login", body),
    field("Username or e-mail", input("username", { autocomplete: "username", autocapitalize: "none" })),
    field("Password", input("password", { type: "password", autocomplete: "current-password" })),
    h("div.row", {}, h("button", {}, "Sign in"), h("a", { href: "/account/reset" }, "Forgotten password?")),
  );
  const invited = location.hash.startsWith("#/join/");
  return [
    h("div.hero", {},
      h("div.fan", { "aria-hidden": "true" }, ["🦒", "🐒", "🦁"].map((face) => h("span.card", {}, h("b", {}, face)))),
      h("h1", {}, "Turnpost"),
      h("p", {}, invited ? "A friend has saved you a game." : "Card games at your own pace: take a turn, then get on with your day."),
      button("Play as a guest", () => enter("/auth/guest", {}), "primary"),
    ),
    h("details.panel", { open: location.hash.startsWith("#/match/") }, h("summary", {}, "I have an account"), signIn),
  ];
}
