import type { Call } from "./connection.js";
import { NoAnswer, Problem } from "./errors.js";
import type { ProblemDetails } from "./generated/models.js";
import { type Json, encode } from "./json.js";
import type { Options } from "./options.js";
import { encodeQuery } from "./query.js";

const ANSWERS_KEPT = 100;

/** Makes single requests, with ETags, and tells Turnpost's answers from those of anything in between. */
export class Wire {
  /** Learnt from ordinary answers. React Native's `fetch` would hold a stream open and give nothing. */
  canStream = false;
  readonly #base: string;
  // The server confirms an ETag only to the viewer whom it was given to.
  readonly #answers = new Map<string, { etag: string; text: string }>();

  constructor(
    url: string,
    private readonly options: Options,
  ) {
    this.#base = `${url.replace(/\/+$/, "")}/api/v1`;
  }

  async send(call: Call, token: string | null, signal: AbortSignal): Promise<Json> {
    const url = this.#url(call);
    const held = call.method === "GET" ? this.#answers.get(url) : undefined;
    const request = this.#request({ ...call, headers: { "If-None-Match": held?.etag, ...call.headers } }, token);
    let response, text;
    try {
      response = await this.#fetch(url, request, signal);
      if (response.status === 200) this.canStream = typeof response.body?.getReader === "function";
      text = await response.text();
    } catch (cause) {
      throw new NoAnswer(cause);
    }
    if (held && response.status === 304) return JSON.parse(held.text) as Json;
    const json = read(response, text);
    const etag = response.headers.get("ETag");
    if (call.method === "GET" && etag) this.#keep(url, etag, text);
    return json;
  }

  /** The answer's lines, as they arrive. */
  async *lines(call: Call, token: string | null, signal: AbortSignal): AsyncGenerator<string> {
    const reader = (await this.#fetch(this.#url(call), this.#request(call, token), signal)).body?.getReader();
    // Node's fetch can lose hold of its signal once the answer has begun.
    signal.addEventListener("abort", () => void reader?.cancel().catch(() => {}));
    const decoder = new TextDecoder();
    for (let rest = "", chunk; !signal.aborted && (chunk = await reader?.read()) && !chunk.done; ) {
      const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      yield* lines;
    }
  }

  #url({ path, query = {} }: Call): string {
    return this.#base + path + encodeQuery(query);
  }

  #request({ method, path, headers: own, body, idempotencyKey }: Call, token: string | null): RequestInit {
    const headers: Record<string, string> = {};
    for (const [name, value] of Object.entries(own ?? {})) if (value !== undefined) headers[name] = value;
    if (token) headers["Authorization"] = `Bearer ${token}`;
    if (this.options.language) headers["Accept-Language"] = this.options.language;
    if (idempotencyKey) headers["Idempotency-Key"] = idempotencyKey;
    if (body) headers["Content-Type"] = "application/json";
    // An app's data is its own, so a `$kind` in it stays.
    const write = path.startsWith("/me/data/") ? JSON.stringify : encode;
    return { method, headers, body: body ? write(body) : null };
  }

  #fetch(url: string, request: RequestInit, signal: AbortSignal): Promise<Response> {
    const send = this.options.fetch ?? fetch;
    return send(url, { ...request, signal, cache: "no-store", redirect: "error" });
  }

  #keep(url: string, etag: string, text: string): void {
    this.#answers.delete(url);
    this.#answers.set(url, { etag, text });
    const [oldest = ""] = this.#answers.keys();
    if (this.#answers.size > ANSWERS_KEPT) this.#answers.delete(oldest);
  }
}

/** Every answer of Turnpost's has an `X-Request-ID`, and every body is a JSON object. */
function read({ status, headers }: Response, text: string): Json {
  const json = !headers.get("X-Request-ID") ? null : status === 204 ? {} : parseObject(text);
  if (json && status < 300) return json;
  if (json?.code && json.detail && json.status === status) {
    throw new Problem(json as unknown as ProblemDetails, retryAfterSeconds(headers));
  }
  throw new NoAnswer(`Something in between answered ${status}.`, status, retryAfterSeconds(headers));
}

export function parseObject(text: string): Json | null {
  try {
    const json: unknown = JSON.parse(text);
    return typeof json === "object" && !Array.isArray(json) ? (json as Json | null) : null;
  } catch {
    return null;
  }
}

/** A proxy may give a date. It is compared with the answer's own, since a phone's clock can be wrong. */
function retryAfterSeconds(headers: Headers): number | undefined {
  const given = headers.get("Retry-After") ?? "";
  const now = Date.parse(headers.get("Date") ?? "") || Date.now();
  const seconds = /^-?\d+$/.test(given) ? Number(given) : (Date.parse(given) - now) / 1000;
  return seconds > 0 ? seconds : undefined;
}
