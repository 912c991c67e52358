/** Keeps a few strings: the session, and the queue of moves. `localStorage` is one, and so is AsyncStorage. */
export interface Store {
  getItem(key: string): string | null | Promise<string | null>;
  setItem(key: string, value: string): void | Promise<void>;
}

/** Forgets everything when the app stops. */
export class MemoryStore implements Store {
  readonly #values = new Map<string, string>();

  getItem(key: string): string | null {
    return this.#values.get(key) ?? null;
  }

  setItem(key: string, value: string): void {
    this.#values.set(key, value);
  }
}
