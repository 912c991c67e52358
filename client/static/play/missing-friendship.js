// A child sits only with friends. When a seat is refused for that, their guardian can ask for the friendship in one tap.
import { api } from "./api.js";
import { ask, toast } from "./dom.js";
import { t } from "./language.js";
import { session } from "./session.js";

export async function offerFriendship({ message, players: [childId, otherId] }) {
  const { user } = session;
  if (user.guardian) return toast(message, "error");
  if (otherId === user.id) {
    return leadTo("#/friends", t("Friends"), t("A child at this table is not your friend yet. Ask their guardian for the child's friend code, and enter it under Friends."));
  }
  const child = (await api("GET", "/me/family")).children.find(({ id }) => id === childId);
  if (!child) return toast(message, "error");
  if (!(await ask(message, t("Ask for the friendship")))) return;
  try {
    const { pending } = await api("PUT", `/me/children/${childId}/friends/${otherId}`, { body: {} });
    toast(pending ? t("The request waits for their guardian. Try again once it is approved.") : t("They are friends now. Try again."));
  } catch (refusal) {
    if (refusal.code !== "not_found") throw refusal;
    const advice = t("This friendship needs a code. Ask for the other player's friend code, and enter it on the page of {name}.", { name: child.nickname });
    await leadTo(`#/child/${childId}`, t("Enter a code"), advice);
  }
}

async function leadTo(screen, label, advice) {
  if (await ask(advice, label)) location.hash = screen;
}
