// Who is in a league, and entering or withdrawing oneself and one's children.
import { ask, button, h, panel } from "../dom.js";
import { listed, t } from "../language.js";
import { item, list, wideItem } from "../parts.js";
import { session } from "../session.js";
import { called } from "../words.js";

export function entryPanel({ status, entrants }, club, act) {
  const isOpen = status === "open";
  function draw(child) {
    const [name, body] = [child && called(child), { child: child?.id }];
    const isIn = entrants.some(({ id }) => id === (child ?? session.user).id);
    const label = child ? t("Withdraw {name}", { name }) : t("Withdraw myself");
    async function withdraw() {
      if (isOpen || (await ask(t("The matches that are left are forfeited, and there is no way back in. Played results stand."), label))) await act("DELETE", "entry", body);
    }
    return (isIn || isOpen) && wideItem(
      h("span", {}, name ?? t("You"), h("small", {}, isIn ? t("Entered") : t("Not entered"))),
      isIn ? button(label, withdraw, "quiet") : button(child ? t("Enter {name}", { name }) : t("Enter myself"), () => act("POST", "entry", body), child || club.role !== "leader" ? "primary" : ""),
    );
  }
  const lines = [...club.children.map(({ player }) => draw(player)), club.role && draw()].filter(Boolean);
  return lines.length > 0 && panel(t("Taking part"), list(lines));
}

/** Once there are groups, the standings list everybody but those who have nobody to play. */
export function entrantsPanel({ status, starting, entrants, standings }) {
  const apart = t("Children play only children, and adults only adults.");
  if (status === "open" || (!standings.length && (starting || status === "cancelled"))) {
    return panel(t("Entrants"), list(entrants.map((player) => item(called(player))), t("Nobody yet.")), h("p.soft", {}, apart));
  }
  const unpaired = entrants.filter(({ id }) => !standings.some(({ player }) => player.id === id));
  return unpaired.length > 0 && h("p", {}, t("With nobody to play: {names}.", { names: listed(unpaired.map(called)) }), " ", apart);
}
