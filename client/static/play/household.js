// A browser in which a child has played belongs to their family, until a grown-up signs in and out.
// It keeps each child's token, and never the guardian's.
import { api, Refusal } from "./api.js";
import { t } from "./language.js";
import { session } from "./session.js";

const read = () => JSON.parse(localStorage.getItem("household")) ?? { children: [] };

const write = (changes) => localStorage.setItem("household", JSON.stringify({ ...read(), ...changes }));

const signOut = (token) => api("POST", "/auth/logout", { token, recover: () => {} }).catch(() => {});

/** Only the server's word ends a token, so that a failed request opens no way out. */
const isAChilds = ({ token }) =>
  api("GET", "/me", { token }).then(({ guardian }) => Boolean(guardian), ({ code }) => code !== "unauthenticated");

const hasGrownUp = ({ token }) => api("GET", "/me", { token }).then(({ guardian }) => !guardian, () => false);

async function keptWho(test) {
  const { children } = read();
  const answers = await Promise.all(children.map(test));
  return children.filter((_, index) => answers[index]);
}

export const household = {
  get ownsBrowser() {
    return localStorage.getItem("household") !== null;
  },
  /** Whoever handed the phone over. */
  get guardian() {
    return read().guardian;
  },
  get children() {
    return read().children;
  },

  /** Takes note of who is playing: a child is kept, and one who has grown up frees the browser. */
  async notice({ id, nickname, guardian }, token) {
    const earlier = this.children.find((child) => child.id === id);
    const others = this.children.filter((child) => child.id !== id);
    if (guardian) {
      write({ children: [...others, { id, nickname, token }] });
      if (earlier && earlier.token !== token) await signOut(earlier.token);
    } else if (earlier) {
      write({ children: others });
      await this.free();
    }
  },

  /** The guardian is signed out, so that only a sign-in leads back to their account. */
  async handTo(child, children) {
    const { user: { id, username }, token } = session;
    // One child's closed account must not stand in another's way.
    const fetched = await Promise.all(children.map((each) => (each.id === child.id ? withToken(each) : withToken(each).catch(() => null))));
    const kept = [...fetched.filter(Boolean), ...(await this.grownUp())];
    write({ guardian: { id, username }, children: kept });
    playAs(kept.find((each) => each.id === child.id));
    await signOut(token);
  },

  stillSignedIn: () => keptWho(isAChilds),

  /** Such a token may be the account's only one, so a guardian can still hand it over. A sibling cannot take it. */
  grownUp: () => keptWho(hasGrownUp),

  async changeTo(child) {
    if (await isAChilds(child)) return playAs(child);
    throw new Refusal({ detail: t("{name} cannot play here now. Ask your grown-up.", { name: child.nickname }) });
  },

  /** Refuses a new session that may not begin here, and signs it out again. */
  async admit({ user, token }, { byPassword }) {
    try {
      if (this.ownsBrowser && !(await mayEnter(user, token, byPassword))) throw notOfTheFamily();
    } catch (refusal) {
      await signOut(token);
      throw refusal;
    }
    await this.notice(user, token);
  },

  /** Signs one child out here. */
  async drop(id) {
    const kept = this.children.find((child) => child.id === id);
    if (!kept) return;
    write({ children: this.children.filter((child) => child.id !== id) });
    await signOut(kept.token);
  },

  /** Signs the children out, and opens the browser to anybody. */
  async free() {
    const { children } = this;
    localStorage.removeItem("household");
    await Promise.all(children.map(({ token }) => signOut(token)));
  },
};

const notOfTheFamily = () =>
  new Refusal({ detail: t("This device belongs to a family. One of its guardians must sign in, and then sign out, to free it.") });

async function mayEnter(user, token, byPassword) {
  if (user.guest) return false;
  const [{ children }, alive] = await Promise.all([api("GET", "/me/family", { token }), household.stillSignedIn()]);
  const kept = alive.length ? alive : household.children;
  if (children.some(({ id }) => kept.some((child) => child.id === id))) return true;
  // Once no child can play here, the family may be gone, and nobody must be locked out for ever.
  if (alive.length || !(byPassword || user.guardian)) return false;
  write({ guardian: undefined, children: [] });
  return true;
}

function playAs(child) {
  history.replaceState(null, "", "#/");
  session.begin(child);
}

async function withToken({ id, nickname }) {
  const kept = household.children.find((child) => child.id === id);
  const { token } = kept && (await isAChilds(kept)) ? kept : await api("POST", `/me/children/${id}/token`, { body: {} });
  return { id, nickname, token };
}
