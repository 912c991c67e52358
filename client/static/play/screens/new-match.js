import { api } from "../api.js";
import { checkbox, field, form, h, header, input, redraw, select } from "../dom.js";
import { offeredGames } from "../games.js";
import { t } from "../language.js";
import { open } from "../parts.js";
import { closePeople, mayPlayInPublic, ownChild, usualBotLevel } from "../people.js";
import { session } from "../session.js";
import { called } from "../words.js";
import { clockFields, clockIn, rulesOf } from "./match-settings.js";

/** A guardian opens it, and takes no seat unless they invite themself. */
export const newMatchOfChild = async (id, signal) => newMatch(null, signal, await ownChild(id));

/** `opponent` is the id of somebody to invite. The host is the user, or else this `child` of theirs. */
export async function newMatch(opponent, signal, child) {
  const [all, people, isPublic] = await Promise.all([offeredGames(), closePeople(child), mayPlayInPublic(child)]);
  if (opponent && !people.some(({ id }) => id === opponent)) people.unshift((await api("GET", `/users/${encodeURIComponent(opponent)}`)).player);
  const isAdult = !(child ?? session.user).guardian;
  const gameChoice = select("game", all.map(({ slug, name }) => [slug, name]));
  const ticks = people.map(({ id }) => checkbox("", id === opponent, { value: id }));
  const [rated, againstBots, ofTheGame] = [checkbox("rated"), h("button", { value: "bots" }, t("Play against bots")), h("div", {})];
  let rules;

  gameChoice.onchange = () => {
    rules = rulesOf(all[gameChoice.selectedIndex], { hasSeat: !child });
    redraw(ofTheGame, rules.nodes);
    rules.offerOptions(!rated.checked);
  };
  gameChoice.onchange();
  rated.onchange = () => {
    againstBots.disabled = rated.checked;
    rules.offerOptions(!rated.checked);
  };

  async function create({ game, seats, level, names, routine, ...rest }, against) {
    const wanted = { game, seat_count: Number(seats), clock: clockIn(rest), rated: rated.checked, options: rated.checked ? {} : rules.options() };
    const invite = [...ticks.filter(({ checked }) => checked).map(({ value }) => value), ...names.split(/[,;]/).filter((name) => name.trim())];
    const others = against === "bots" ? { bots: seats - 1, bot_level: level } : { invite };
    const match = against === "anyone"
      ? await api("POST", "/matches/quick", { body: wanted, signal })
      : await api("POST", `${child?.route ?? ""}/matches`, { body: { ...wanted, ...others }, signal });
    if (routine) await api("PUT", `/matches/${match.id}/orders`, { body: rules.orders() });
    open(match);
  }

  return [
    child ? [
      header(t("New match for {name}", { name: child.nickname }), `#/child/${child.id}`),
      h("p", {}, t("{name} is the host, and you can watch. Your other children whom you tick are seated at once.", { name: child.nickname })),
    ] : header(t("New match")),
    h("div.panel", {}, form(
      create,
      field(t("Game"), gameChoice),
      ofTheGame,
      clockFields(),
      field(t("How bots play"), select("level", [["easy", t("Easy")], ["normal", t("Normal")]], usualBotLevel(child))),
      isAdult && field(t("Rated"), rated, t("Standard rules, and no bots.")),
      people.length > 0 && h("details", { open: Boolean(opponent || child) }, h("summary", {}, isAdult ? t("Friends and family") : t("Friends, family and clubmates")), people.map((person, index) => field(called(person), ticks[index]))),
      field(t("Usernames to invite"), input("names", { required: false, autocapitalize: "none" }), child ? t("Optional, between commas.") : t("Optional, between commas. You also get a link to send.")),
      h("div.stack", {},
        h("button.primary", { value: "friends" }, child ? t("Create the match") : t("Invite friends")),
        againstBots,
        isPublic && [h("button", { value: "anyone" }, t("Quick match with anyone")), h("small", {}, t("You meet only players who chose the same settings."))],
      ),
    )),
  ];
}
