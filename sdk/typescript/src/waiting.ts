import { Cancelled, NoAnswer } from "./errors.js";

/** It ends early if the signal aborts. */
export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", end);
  });
}

/** Aborts when any of the signals does. Abort it when you are done, so that it stops listening. */
export function linkedTo(...signals: (AbortSignal | undefined)[]): AbortController {
  const linked = new AbortController();
  const abort = () => linked.abort();
  for (const signal of signals) {
    signal?.addEventListener("abort", abort);
    linked.signal.addEventListener("abort", () => signal?.removeEventListener("abort", abort));
  }
  if (signals.some((signal) => signal?.aborted)) abort();
  return linked;
}

/** Gives up on the work when time runs out or the signal aborts, even if the work takes no notice. */
export async function within<T>(
  milliseconds: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const failure = () => (signal?.aborted ? new Cancelled() : new NoAnswer("No answer came in time."));
  if (signal?.aborted || milliseconds <= 0) throw failure();
  const over = linkedTo(signal);
  try {
    const givenUp = sleep(milliseconds, over.signal).then(() => Promise.reject(failure()));
    return await Promise.race([givenUp, work(over.signal)]);
  } catch (error) {
    throw signal?.aborted ? new Cancelled() : error;
  } finally {
    over.abort();
  }
}

/** Wakes one waiter. If nobody is waiting, the next wait ends at once. */
export class Alarm {
  #raised = new AbortController();

  readonly raise = (): void => this.#raised.abort();

  async wait(longest: number, signal: AbortSignal): Promise<void> {
    const either = linkedTo(signal, this.#raised.signal);
    await sleep(longest, either.signal);
    either.abort();
    this.#raised = new AbortController();
  }
}

/** Runs tasks one at a time, in the order in which they came. */
export class Mutex {
  #last: Promise<unknown> = Promise.resolve();

  run<T>(task: () => Promise<T>): Promise<T> {
    return (this.#last = this.#last.then(task, task));
  }
}
