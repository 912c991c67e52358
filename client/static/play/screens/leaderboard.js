import { api } from "../api.js";
import { field, h, header, select } from "../dom.js";
import { offeredGames } from "../games.js";
import { t } from "../language.js";
import { item, paged, playerLink } from "../parts.js";
import { mayPlayInPublic } from "../people.js";
import { ratingText } from "../words.js";

export async function leaderboard(argument) {
  const [all, isPublic] = await Promise.all([offeredGames(), mayPlayInPublic()]);
  const [game, wanted = "everyone"] = (argument || all[0].slug).split("/");
  const scope = isPublic ? wanted : "friends";
  const board = await api("GET", `/leaderboards/${encodeURIComponent(game)}?${new URLSearchParams({ scope, limit: 25 })}`);
  const choices = [
    select("game", all.map(({ slug, name }) => [slug, name]), game),
    select("scope", [isPublic && ["everyone", t("Everyone")], ["friends", t("Friends")]].filter(Boolean), scope),
  ];
  for (const choice of choices) choice.onchange = () => location.replace(`#/leaderboard/${choices[0].value}/${choices[1].value}`);
  const draw = ({ place, player, rating }) => item(h("b", {}, `${place}.`), playerLink(player), h("b", {}, ratingText(rating)));
  return [
    header(t("Leaderboards")),
    h("div.panel", {}, field(t("Game"), choices[0]), field(t("Among"), choices[1]), h("p", {}, ownPlace(board.you))),
    h("div.panel", {}, paged(board, draw, t("Nobody is on it yet."))),
  ];
}

function ownPlace(you) {
  if (!you) return t("Play a rated match to get a rating.");
  const blanks = { rating: ratingText(you.rating), place: you.place };
  if (!you.place) return t("Your rating is {rating}. This list shows accounts with a settled rating that have played lately.", blanks);
  return you.approximate ? t("Your rating is {rating}, in about place {place}.", blanks) : t("Your rating is {rating}, in place {place}.", blanks);
}
