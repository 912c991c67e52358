// A profile, with blocking and reporting.
import { api } from "../api.js";
import { ask, button, field, folded, form, h, header, link, panel, row, select, showAgain, toast } from "../dom.js";
import { gameOf } from "../games.js";
import { span, t } from "../language.js";
import { session } from "../session.js";
import { called, ratingText, withAvatar } from "../words.js";

const REASONS = [
  ["offensive_name", t("An offensive name")], ["harassment", t("Harassment")], ["spam", t("Spam")], ["cheating", t("Cheating")],
  ["stalling", t("Stalling")], ["child_safety", t("A risk to a child")], ["other", t("Something else")],
];

export async function player(id) {
  const profile = await api("GET", `/users/${encodeURIComponent(id)}`);
  // A child can report a guardian, but not block one.
  const guardians = session.user.guardian ? (await api("GET", "/me/family")).guardians : [];
  const canBlock = !guardians.some((each) => each.id === profile.player.id);
  const records = profile.games.filter(({ played, against_bots }) => played || against_bots.played);
  const { median_move_seconds: pace } = profile;
  return [
    header(withAvatar(profile.player)),
    pace !== null && h("p", {}, t("Usual time for a move: {time}", { time: span(pace) })),
    records.length ? await Promise.all(records.map(record)) : h("p.soft", {}, t("No finished matches yet.")),
    profile.player.id !== session.user.id && dealings(profile, canBlock),
  ];
}

async function record({ game, played, won, against_bots: bots, rating, against_you: together }) {
  const facts = [
    rating && [t("Rating"), ratingText(rating)],
    played > 0 && [t("Won against people"), t("{won} of {played}", { won, played })],
    bots.played > 0 && [t("Won against bots"), t("{won} of {played}", bots)],
    together.played > 0 && [t("Against you"), t("{played} played, {ahead} ahead, {behind} behind", together)],
  ];
  return panel((await gameOf(game)).name, h("dl", {}, facts.filter(Boolean).map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)])));
}

function dealings({ player, blocked }, canBlock) {
  const setBlock = (method) => api(method, `/me/blocks/${player.id}`).then(showAgain);
  async function block() {
    const question = t("Block {name}? You cannot invite each other, and any friendship ends. They are not told.", { name: called(player) });
    if (await ask(question, t("Block"))) await setBlock("PUT");
  }
  async function report(body) {
    await api("POST", `/users/${player.id}/report`, { body });
    toast(t("Thank you. Staff will look at it."));
  }
  return [
    row(blocked
      ? button(t("Unblock"), () => setBlock("DELETE"))
      : [link(t("Invite to a match"), `#/new/${player.id}`, "button.primary"), canBlock && button(t("Block"), block, "danger")]),
    folded(t("Report"), form(report, field(t("Reason"), select("reason", REASONS)), h("button", {}, t("Send the report")))),
  ];
}
