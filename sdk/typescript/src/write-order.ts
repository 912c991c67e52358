import type { Call } from "./connection.js";

/** A call's place among the changes to its path. */
export interface Place {
  /** Resolves when all earlier changes have ended. */
  isFirst: Promise<void>;
  /** Aborts when a later change replaces the whole thing, so that a retry of this one could only undo it. */
  replaced: AbortSignal;
  leave(): void;
}

/** Lines up the changes to each path, so that they reach the server in the order in which the app made them. */
export class WriteOrder {
  readonly #lines = new Map<string, Set<{ left: Promise<void>; replaced: AbortController }>>();

  join({ method, path }: Call): Place {
    const replaced = new AbortController();
    if (method === "GET" || method === "POST") return { isFirst: Promise.resolve(), replaced: replaced.signal, leave() {} };

    const line = this.#lines.get(path) ?? new Set();
    if (method !== "PATCH") for (const earlier of line) earlier.replaced.abort();
    const isFirst = Promise.all([...line].map((earlier) => earlier.left)).then(() => {});
    let release = () => {};
    const entry = { left: new Promise<void>((resolve) => (release = resolve)), replaced };
    this.#lines.set(path, line.add(entry));
    const leave = () => {
      line.delete(entry);
      if (!line.size) this.#lines.delete(path);
      release();
    };
    return { isFirst, replaced: replaced.signal, leave };
  }
}
