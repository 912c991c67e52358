import { type Problem, isTemporary } from "./errors.js";
import type { Store } from "./store.js";

export interface Options {
  tokens?: Store;
  /** Carries requests. If its answers have no `body` to stream, the SDK polls. */
  fetch?: (url: string, request: RequestInit) => Promise<Response>;
  language?: string;
  /** Gives a secure random UUID, where there is no `crypto`. */
  randomUUID?: () => string;
  /** Called once when the server says that the stored token no longer works. */
  onSessionEnded?: (problem: Problem) => void;
  retries?: number;
  /** The longest that a call takes, with all its retries. */
  timeoutMs?: number;
  /** About how long the first retry waits. */
  retryWaitMs?: number;
  /** How often a watch asks while it has no stream. */
  pollEveryMs?: number;
}

/** How long to wait, and how often to try. */
export class Timing {
  readonly retries: number;
  readonly timeoutMs: number;
  readonly retryWaitMs: number;
  readonly pollEveryMs: number;

  constructor({ retries = 5, timeoutMs = 30_000, retryWaitMs = 250, pollEveryMs = 3000 }: Options) {
    for (const [name, value] of Object.entries({ timeoutMs, retryWaitMs, pollEveryMs })) {
      // A timer for longer than this goes off at once.
      if (!(value > 0 && value < 2 ** 31)) throw new RangeError(`${name} must be above 0 and below 2 ** 31.`);
    }
    this.retries = retries;
    this.timeoutMs = timeoutMs;
    this.retryWaitMs = retryWaitMs;
    this.pollEveryMs = pollEveryMs;
  }

  /** What the answer asked for. Else it doubles up to `longest`, and is random so that not all come back at once. */
  waitAfter(error: unknown, attempt: number, longest = Infinity): number {
    if (isTemporary(error) && error.retryAfterSeconds) return Math.min(1000 * error.retryAfterSeconds, 2 ** 31 - 1);
    return Math.min(this.retryWaitMs * 2 ** Math.min(attempt, 6), longest) * (0.5 + Math.random());
  }
}
