import { NoAnswer, Superseded, isRefusal, isSignedOut, isTemporary } from "./errors.js";
import type { Json } from "./json.js";
import { newKey } from "./keys.js";
import { type Options, Timing } from "./options.js";
import type { Query } from "./query.js";
import { SessionKeeper } from "./session.js";
import { LOG_OUT, SIGN_UPS } from "./sign-up.js";
import { MemoryStore } from "./store.js";
import { linkedTo, sleep, within } from "./waiting.js";
import { Wire } from "./wire.js";
import { type Place, WriteOrder } from "./write-order.js";

export interface Call {
  method: string;
  path: string;
  query?: Query;
  headers?: Record<string, string | undefined>;
  body?: unknown;
  idempotencyKey?: string;
  isSafeToRepeat?: boolean;
  token?: "none" | "replace" | "forget";
}

/** What all the calls of one `Turnpost` have in common. */
export class Shared {
  readonly timing: Timing;
  readonly wire: Wire;
  readonly session: SessionKeeper;
  readonly writes = new WriteOrder();
  readonly #rounds = new Set<AbortController>();
  #mayOweLogOuts = true;

  constructor(
    url: string,
    readonly options: Options,
  ) {
    this.timing = new Timing(options);
    this.wire = new Wire(url, options);
    this.session = new SessionKeeper(options.tokens ?? new MemoryStore(), () => this.endRounds());
  }

  /** A watch or a queue works in rounds. A refresh or a new token ends the round, and all that it waits for. */
  newRound(signal: AbortSignal | undefined): AbortController {
    const round = linkedTo(signal);
    if (!round.signal.aborted) this.#rounds.add(round);
    round.signal.addEventListener("abort", () => this.#rounds.delete(round));
    return round;
  }

  endRounds(): void {
    for (const round of [...this.#rounds]) round.abort();
  }

  /** Tells the server of each sign-out that it has not heard of. What fails is left for `catchUp`. */
  async sendLogOuts(signal?: AbortSignal): Promise<void> {
    this.#mayOweLogOuts = false;
    try {
      for (const token of await this.session.unsentLogOuts()) {
        await within(this.timing.timeoutMs, signal, (over) => this.wire.send(LOG_OUT, token, over)).catch((error: unknown) => {
          if (!isRefusal(error)) throw error;
        });
        await this.session.noteLogOutSent(token);
      }
    } catch {
      this.#mayOweLogOuts = true;
    }
  }

  catchUp(): void {
    if (this.#mayOweLogOuts) void this.sendLogOuts();
  }
}

interface Scope {
  signal?: AbortSignal;
  /** In place of the stored one. */
  token?: string | null;
  retries?: number;
}

/** Sends calls, with the token and retries. */
export class Connection {
  constructor(
    readonly shared: Shared,
    private readonly scope: Scope = {},
  ) {}

  newKey(): string {
    return newKey(this.shared.options.randomUUID);
  }

  async send<T>(call: Call): Promise<T> {
    const { session, writes, options } = this.shared;
    // A URL drops such a part, so deleting one thing would delete all, or the account.
    if (/\/\.{0,2}(\/|$)/.test(call.path)) throw new RangeError(`An id or a key is empty, "." or ".." in ${call.path}`);
    if (call.path === LOG_OUT.path) {
      await session.logOut();
      return (await this.shared.sendLogOuts(this.scope.signal)) as T;
    }
    const [ticket, place] = [session.newTicket(), writes.join(call)];
    let token = null;
    try {
      if (call.token !== "none") token = this.scope.token === undefined ? await session.token() : this.scope.token;
      const answer = await this.#keepTrying(call, token, place);
      if (call.token === "replace") await session.setToken(answer.token as string, ticket);
      if (call.token === "forget") await session.forget(token);
      this.shared.catchUp();
      return answer as T;
    } catch (error) {
      if (token && isSignedOut(error) && (await session.end(token, error))) options.onSessionEnded?.(error);
      throw error;
    } finally {
      place.leave();
    }
  }

  async #keepTrying(call: Call, token: string | null, place: Place): Promise<Json> {
    const { timing } = this.shared;
    const { signal, retries = timing.retries } = this.scope;
    const isSafe = call.isSafeToRepeat || call.path in SIGN_UPS;
    // A dead connection is silent, so half of the time is kept for a new one.
    const longestTry = isSafe && retries ? timing.timeoutMs / 2 : timing.timeoutMs;
    const deadline = Date.now() + timing.timeoutMs;
    await within(timing.timeoutMs, signal, () => place.isFirst);
    for (let attempt = 0; ; attempt++) {
      try {
        return await within(Math.min(longestTry, deadline - Date.now()), signal, (over) => this.#try(call, token, over));
      } catch (error) {
        if (!isTemporary(error) || !(isSafe || error.status === 429)) throw error;
        const wait = timing.waitAfter(error, attempt);
        if (attempt >= retries || Date.now() + wait >= deadline) throw error;
        const woken = linkedTo(signal, place.replaced);
        await sleep(wait, woken.signal);
        woken.abort();
        if (place.replaced.aborted) throw new Superseded("A later change took its place.");
      }
    }
  }

  async #try(call: Call, token: string | null, signal: AbortSignal): Promise<Json> {
    const send = (each: Call, as: string | null) => this.shared.wire.send(each, as, signal);
    const answer = await (SIGN_UPS[call.path]?.(send, call, token, this.shared.session) ?? send(call, token));
    if (call.token === "replace" && !(answer.token && typeof answer.token === "string" && answer.user)) {
      throw new NoAnswer("Something in between answered, with no session.");
    }
    return answer;
  }
}
