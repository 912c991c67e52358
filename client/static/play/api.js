// All talk with the server: the token, sending again, ETags and polling.
import { sleep, toast } from "./dom.js";

const POLL_MS = 3000;
const OFFLINE = "No connection. Trying again…";
let skew = 0;

export class Refusal extends Error {
  constructor(problem) {
    super(problem.errors?.map(({ message }) => message).join(" ") ?? problem.detail);
    this.code = problem.code;
  }
}

export const session = {
  get token() {
    return localStorage.getItem("token");
  },
  begin({ token }) {
    localStorage.setItem("token", token);
    dispatchEvent(new Event("sessionchange"));
  },
  end() {
    localStorage.removeItem("token");
    dispatchEvent(new Event("sessionchange"));
  },
};

/** The server's time, since a phone's clock may be wrong. */
export const now = () => Date.now() + skew;

/**
 * Sends until it is answered. That is safe: a move names its version, and what would make a second
 * match carries an Idempotency-Key. With a `cache`, it gives null if nothing has changed.
 */
export async function api(method, path, { body, signal, cache } = {}) {
  const headers = { "Content-Type": "application/json" };
  if (session.token) headers.Authorization = `Bearer ${session.token}`;
  if (cache?.etag) headers["If-None-Match"] = cache.etag;
  if (method === "POST") headers["Idempotency-Key"] = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const request = { method, headers, signal, cache: "no-store", body: JSON.stringify(body) };

  for (let delay = 500; ; delay = Math.min(2 * delay, 8000)) {
    const answer = await attempt(path, request);
    if (answer) {
      toast("", { replacing: OFFLINE });
      return unwrap(answer, cache);
    }
    signal?.throwIfAborted();
    toast(OFFLINE, { stay: true });
    await sleep(delay);
    await visible();
  }
}

async function attempt(path, request) {
  const signal = AbortSignal.any([AbortSignal.timeout(20_000), request.signal].filter(Boolean));
  try {
    const response = await fetch(`/api/v1${path}`, { ...request, signal });
    const text = await response.text();
    return [408, 502, 503, 504].includes(response.status) ? null : { response, data: text ? JSON.parse(text) : null };
  } catch {
    return null;
  }
}

function unwrap({ response, data }, cache) {
  skew = Date.parse(response.headers.get("Date")) - Date.now() || 0;
  if (data?.code === "unauthenticated") session.end();
  if (response.status >= 400) throw new Refusal(data);
  if (cache && response.ok) cache.etag = response.headers.get("ETag");
  return data;
}

/** Calls `check` now and then while the page is visible, and at once when it comes back. */
export async function poll(check, signal) {
  for (;;) {
    await Promise.race([sleep(POLL_MS), visibilityChange(AbortSignal.timeout(POLL_MS))]);
    await visible();
    if (signal.aborted) return;
    await check().catch((error) => {
      if (error.code !== "throttled" && error.code !== "server_error") throw error;
    });
  }
}

async function visible() {
  while (document.hidden) await visibilityChange();
}

function visibilityChange(signal) {
  return new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true, signal }));
}
