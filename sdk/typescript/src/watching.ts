import { Connection, type Shared } from "./connection.js";
import { Cancelled, NoAnswer, isTemporary } from "./errors.js";
import { Calls } from "./generated/calls.js";
import { Alarm, linkedTo, sleep } from "./waiting.js";
import { parseObject } from "./wire.js";

const POLL_WHILE_LIVE_MS = 30_000;
const LONGEST_SILENCE_MS = 45_000;

/** While it is `offline`, what the app shows may be out of date. */
export type WatchStatus = "live" | "polling" | "offline";

export interface WatchOptions {
  /** Ends it from outside the loop. `break` ends it too. */
  signal?: AbortSignal | undefined;
  /** Called with the first status, and with each change. */
  onStatus?: ((status: WatchStatus) => void) | undefined;
}

interface Subject<T> {
  /** News of other matches is passed over. */
  match?: string;
  fetch(calls: Calls, last: T | undefined): Promise<T>;
  /** The part that must differ for an answer to be news. */
  essence(answer: T): object;
}

/** Fetches whenever there may be news, for the account that is signed in at the start. */
export async function* follow<T>(shared: Shared, subject: Subject<T>, { signal, onStatus }: WatchOptions): AsyncGenerator<T> {
  const { timing, session } = shared;
  let owner: string | null | undefined, last: T | undefined, shown: string | undefined, status: WatchStatus | undefined;
  const report = (now: WatchStatus) => now !== status && onStatus?.((status = now));
  const ownersToken = async () => {
    const token = await session.token().catch((cause: unknown) => Promise.reject(new NoAnswer(cause)));
    if (owner !== undefined && owner !== token) throw session.whyGone(owner);
    return (owner = token);
  };

  while (!signal?.aborted) {
    const round = shared.newRound(signal);
    const hints = new Hints(shared, subject.match, round.signal);
    try {
      for (let failures = 0; !round.signal.aborted; ) {
        try {
          const token = await ownersToken();
          const answer = await subject.fetch(new Calls(new Connection(shared, { signal: round.signal, token, retries: 0 })), last);
          await ownersToken();
          last = answer;
          hints.listen(token);
          failures = 0;
        } catch (error) {
          if (error instanceof Cancelled) break;
          if (!isTemporary(error)) throw error;
          report("offline");
          await sleep(timing.waitAfter(error, failures++, timing.pollEveryMs), round.signal);
          continue;
        }
        if (signal?.aborted) return;
        report(hints.isLive ? "live" : "polling");
        const essence = JSON.stringify(subject.essence(last));
        if (essence !== shown) yield last;
        shown = essence;
        await hints.news.wait(Math.max(timing.pollEveryMs, hints.isLive ? POLL_WHILE_LIVE_MS : 0), round.signal);
      }
    } finally {
      round.abort();
    }
  }
}

/** Holds `/me/events` open, and opens it again when it ends. */
class Hints {
  readonly news = new Alarm();
  isLive = false;
  #listening: Promise<void> | undefined;

  constructor(
    private readonly shared: Shared,
    private readonly match: string | undefined,
    private readonly closed: AbortSignal,
  ) {}

  /** Begins, unless it has. */
  listen(token: string | null): void {
    if (this.shared.wire.canStream) this.#listening ??= this.#keepListening(token);
  }

  async #keepListening(token: string | null): Promise<void> {
    for (let failures = 0; !this.closed.aborted; failures++) {
      const retry = await this.#listenOnce(token);
      if (this.isLive) this.news.raise();
      if (this.isLive) failures = 0;
      this.isLive = false;
      await sleep(retry || this.shared.timing.waitAfter(null, 2 + failures), this.closed);
    }
  }

  /** Gives how long the server said to wait afterwards. */
  async #listenOnce(token: string | null): Promise<number | undefined> {
    const stream = linkedTo(this.closed);
    const call = { method: "GET", path: "/me/events", query: { watch: this.match } };
    let silence = setTimeout(() => stream.abort(), LONGEST_SILENCE_MS);
    let event, retry;
    try {
      for await (const line of this.shared.wire.lines(call, token, stream.signal)) {
        clearTimeout(silence);
        silence = setTimeout(() => stream.abort(), LONGEST_SILENCE_MS);
        const [name, value = ""] = line.split(/: ?(.*)/);
        if (name === "retry") retry = Number(value);
        if (name === "event") event = value;
        if (name !== "data") continue;
        if (event === "ready") this.isLive = true;
        const isOwn = event === "match" && parseObject(value)?.id === this.match?.toLowerCase();
        if (event === "ready" || !this.match || isOwn) this.news.raise();
      }
    } catch {
      // Whatever ended it, polling takes over.
    }
    clearTimeout(silence);
    stream.abort();
    return retry;
  }
}
