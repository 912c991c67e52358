// Whom the user knows, and whether they may meet anybody else.
import { api, Refusal, wholeList } from "./api.js";
import { server } from "./parts.js";
import { session } from "./session.js";

/** Family, friends and clubmates, whom one tap can invite: the user's own, or those of one of their children. */
export async function closePeople(child) {
  const [{ guardians, children }, friends, mates] = await Promise.all([
    api("GET", "/me/family"), api("GET", `${child?.route ?? "/me"}/friends`), clubmates(child),
  ]);
  const people = new Map([...children, ...guardians, ...[...friends.results, ...mates].map(({ player }) => player)].map((each) => [each.id, each]));
  people.delete((child ?? session.user).id);
  return [...people.values()];
}

/** Only children have any, since a club lets nobody else invite a child. */
async function clubmates(child) {
  if (!child && !session.user.guardian) return [];
  const { results } = await api("GET", "/clubs");
  const clubs = results.filter(({ children }) => !child || children.some(({ player }) => player.id === child.id));
  const lists = await Promise.all(clubs.map(({ id }) => wholeList(child ? `${child.route}/clubs/${id}/clubmates` : `/clubs/${id}/members`)));
  return lists.flat().filter((each) => (child ? !each.refused : each.child));
}

/** One of the user's children, with the `route` under which they are looked after, and all their `siblings`. */
export async function ownChild(id) {
  const { results } = await api("GET", "/me/children");
  const child = results.find((each) => each.id === id);
  if (!child) throw new Refusal({ code: "not_found" });
  return { ...child, route: `/me/children/${id}`, siblings: results.filter((each) => each !== child) };
}

/** A child gets the bot that a child can beat. */
export const usualBotLevel = ({ guardian } = session.user) => (guardian ? "easy" : "normal");

export async function mayPlayInPublic({ guardian, guest } = session.user) {
  const { public_play } = await server();
  return !guardian && (public_play === "everyone" || (public_play === "accounts" && !guest));
}
