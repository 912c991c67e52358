// Requests: the token, sending again and ETags.
import { clearToast, sleep, toast } from "./dom.js";
import { languageHeader, t } from "./language.js";
import { session } from "./session.js";

let skew = 0;

export class Refusal extends Error {
  constructor(problem) {
    super(problem.errors?.map(({ message }) => message).join(" ") ?? problem.detail);
    this.code = problem.code;
    this.reason = problem.reason;
    this.players = problem.players;
  }
}

/** The server's time, since a phone's clock may be wrong. */
export const now = () => Date.now() + skew;

/**
 * Sends until it is answered. Most requests are safe to repeat: a move names its version, and what
 * would make a second match carries an Idempotency-Key. One that is not gives `recover`, which is
 * called in place of a refusal if an earlier try may have worked.
 *
 * With a `cache`, it gives null if nothing has changed. `ifRepeat` is called if the `key` had been
 * used before the first try, so that the request did nothing.
 */
export async function api(method, path, { body, signal, cache, recover, ifRepeat, key = newKey(), token = session.token } = {}) {
  const headers = { "Content-Type": "application/json", ...languageHeader };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (cache?.etag) headers["If-None-Match"] = cache.etag;
  if (method === "POST") headers["Idempotency-Key"] = key;
  const request = { method, headers, signal, cache: "no-store", body: JSON.stringify(body) };
  if (method !== "GET") clearToast("error");

  for (let tries = 0; ; tries++) {
    const answer = await attempt(path, request);
    if (answer) {
      clearToast("offline");
      if (tries === 0 && answer.response.headers.get("Idempotent-Replayed") === "true") ifRepeat?.();
      if (answer.response.status < 400) return unwrap(answer, cache);
      const refusal = new Refusal(answer.data);
      if (tries > 0 && recover) return recover(refusal);
      if (refusal.code === "unauthenticated" && token === session.token) session.end({ byServer: true });
      throw refusal;
    }
    signal?.throwIfAborted();
    toast(t("No connection. Trying again…"), "offline");
    await sleep(Math.min(500 * 2 ** tries, 8000));
    await visible();
  }
}

export const nextPage = (next) => api("GET", next.split("/api/v1")[1]);

/** All of a list, or as much as it takes to reach an entry that `isFarEnough`. */
export async function wholeList(path, isFarEnough = () => false) {
  let page = await api("GET", path);
  const all = [...page.results];
  while (page.next && !page.results.some(isFarEnough)) all.push(...(page = await nextPage(page.next)).results);
  return all;
}

/** A `recover` for a request that is refused with this code once it has been carried out. */
export const doneIf = (code) => (refusal) => {
  if (refusal.code !== code) throw refusal;
};

// A guest's sign-up takes only a UUID as its key, and browsers make those only for HTTPS and localhost.
const newKey = () => crypto.randomUUID?.() ?? crypto.getRandomValues(new Uint32Array(4)).join("-");

async function attempt(path, request) {
  const signal = AbortSignal.any([AbortSignal.timeout(20_000), request.signal].filter(Boolean));
  try {
    const response = await fetch(`/api/v1${path}`, { ...request, signal });
    const text = await response.text();
    if ([408, 502, 503, 504].includes(response.status)) return null;
    // A proxy refuses in HTML. A success in HTML is some network's login page, so it counts as no answer.
    const isProxy = !response.ok && text.startsWith("<");
    return { response, data: isProxy ? { detail: t("That did not work") } : JSON.parse(text || null) };
  } catch {
    return null;
  }
}

function unwrap({ response, data }, cache) {
  skew = Date.parse(response.headers.get("Date")) - Date.now() || 0;
  if (cache && response.ok) cache.etag = response.headers.get("ETag");
  return data;
}

export async function visible() {
  while (document.hidden) await visibilityChange();
}

export function visibilityChange(signal) {
  return new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true, signal }));
}
