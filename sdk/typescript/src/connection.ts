import { NoAnswer, Problem, isTemporary } from "./errors.js";
import type { ProblemDetails, Session } from "./generated/models.js";
import { encode } from "./json.js";
import { MemoryStore, type Store } from "./store.js";
import { sleep, waitAfter } from "./waiting.js";

const TIMEOUT_MS = 30_000;
const LONGEST_WAIT_MS = 30_000;
const ANSWERS_KEPT = 100;

export interface Options {
  tokens?: Store;
  /** Carries requests. If its answers have no `body` to stream, the SDK polls. */
  fetch?: (url: string, request: RequestInit) => Promise<Response>;
  language?: string;
  retries?: number;
}

export interface Call {
  method: string;
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  headers?: Record<string, string | undefined>;
  body?: unknown;
  idempotencyKey?: string;
  isSafeToRepeat?: boolean;
  token?: "none" | "replace" | "forget";
}

interface Prepared {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: string | null;
}

/** Sends calls, with the token, ETags and retries. */
export class Connection {
  readonly #base: string;
  readonly #options: Options;
  readonly #tokens: Store;
  // The server confirms an ETag only to the viewer whom it was given to.
  readonly #answers = new Map<string, { etag: string; text: string }>();

  constructor(url: string, options: Options) {
    this.#base = `${url.replace(/\/+$/, "")}/api/v1`;
    this.#options = options;
    this.#tokens = options.tokens ?? new MemoryStore();
  }

  async token(): Promise<string | null> {
    return (await this.#tokens.getItem("turnpost.token")) || null;
  }

  async setToken(token: string | null): Promise<void> {
    await this.#tokens.setItem("turnpost.token", token ?? "");
  }

  async send<T>(call: Call): Promise<T> {
    const request = await this.#prepare(call);
    for (let attempt = 0; ; attempt++) {
      try {
        const answer = await this.#sendOnce(request);
        if (call.token === "replace") await this.setToken((answer as Session).token);
        if (call.token === "forget") await this.#forgetToken(request);
        return answer as T;
      } catch (error) {
        if (error instanceof Problem && error.code === "unauthenticated") await this.#forgetToken(request);
        const wasNotRun = error instanceof Problem && error.status === 429;
        const isSafe = wasNotRun || (isTemporary(error) && call.isSafeToRepeat);
        const wait = waitAfter(error, attempt);
        if (!isSafe || attempt >= (this.#options.retries ?? 5) || wait > LONGEST_WAIT_MS) throw error;
        await sleep(wait);
      }
    }
  }

  /** The answer's lines, as they arrive. */
  async *lines(call: Call, signal: AbortSignal): AsyncGenerator<string> {
    const reader = (await this.#fetch(await this.#prepare(call), signal)).body?.getReader();
    // Node's fetch can lose hold of its signal once the answer has begun.
    signal.addEventListener("abort", () => void reader?.cancel().catch(() => {}));
    const decoder = new TextDecoder();
    for (let rest = "", chunk; (chunk = await reader?.read()) && !chunk.done; ) {
      const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      yield* lines;
    }
  }

  /** Unless somebody has signed in since the request was made. */
  async #forgetToken({ headers }: Prepared): Promise<void> {
    if (headers["Authorization"] === `Bearer ${await this.token()}`) await this.setToken(null);
  }

  async #prepare({ method, path, query = {}, headers: own = {}, body, idempotencyKey, token: use }: Call): Promise<Prepared> {
    const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
    const token = use === "none" ? null : await this.token();
    const headers: Record<string, string> = {};
    for (const [name, value] of Object.entries(own)) if (value !== undefined) headers[name] = value;
    if (token) headers["Authorization"] = `Bearer ${token}`;
    if (this.#options.language) headers["Accept-Language"] = this.#options.language;
    if (idempotencyKey) headers["Idempotency-Key"] = idempotencyKey;
    if (body) headers["Content-Type"] = "application/json";
    const url = this.#base + path + (given.length ? `?${new URLSearchParams(given)}` : "");
    return { url, method, headers, body: body ? encode(body) : null };
  }

  async #sendOnce(request: Prepared): Promise<unknown> {
    const { status, json, retryAfter } = await this.#exchange(request);
    if (status < 300) return json;
    const problem = json as Partial<ProblemDetails> | null;
    if (problem?.code && problem.detail) throw new Problem(json as ProblemDetails, Number(retryAfter) || undefined);
    throw new NoAnswer(`Something in between answered ${status}.`);
  }

  async #exchange(request: Prepared): Promise<{ status: number; json: unknown; retryAfter: string | null }> {
    const held = request.method === "GET" ? this.#answers.get(request.url) : undefined;
    const headers = held ? { ...request.headers, "If-None-Match": held.etag } : request.headers;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
    try {
      const response = await this.#fetch({ ...request, headers }, timeout.signal);
      const [status, text] = held && response.status === 304 ? [200, held.text] : [response.status, await response.text()];
      const json: unknown = status === 204 ? null : JSON.parse(text);
      const etag = response.headers.get("ETag");
      if (request.method === "GET" && status === 200 && etag) this.#keep(request.url, etag, text);
      return { status, json, retryAfter: response.headers.get("Retry-After") };
    } catch (cause) {
      throw new NoAnswer(cause);
    } finally {
      clearTimeout(timer);
    }
  }

  #fetch({ url, ...request }: Prepared, signal: AbortSignal): Promise<Response> {
    const send = this.#options.fetch ?? fetch;
    return send(url, { ...request, signal, cache: "no-store", redirect: "error" });
  }

  #keep(url: string, etag: string, text: string): void {
    this.#answers.delete(url);
    this.#answers.set(url, { etag, text });
    const [oldest = ""] = this.#answers.keys();
    if (this.#answers.size > ANSWERS_KEPT) this.#answers.delete(oldest);
  }
}
