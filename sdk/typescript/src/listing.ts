import type { Call, Connection } from "./connection.js";
import { decodeQuery } from "./query.js";

/** One page of a list. */
export class Listing<T> {
  readonly #next: (() => Promise<Listing<T>>) | null;

  private constructor(
    readonly results: T[],
    next: (() => Promise<Listing<T>>) | null,
  ) {
    this.#next = next;
  }

  static async fetch<T>(connection: Connection, call: Call, decode: (json: T) => T): Promise<Listing<T>> {
    const page = await connection.send<{ results: T[]; next: string | null }>(call);
    // Only the link's query is used, so that the token never goes to another host.
    const query = decodeQuery(page.next?.split("?")[1] ?? "");
    const next = () => Listing.fetch(connection, { ...call, query }, decode);
    return new Listing(page.results.map(decode), page.next ? next : null);
  }

  get hasMore(): boolean {
    return this.#next !== null;
  }

  async next(): Promise<Listing<T> | null> {
    return this.#next?.() ?? null;
  }

  /** This page's results and all later ones, fetched as they are needed. */
  async *all(): AsyncGenerator<T> {
    for (let page: Listing<T> | null = this; page; page = await page.next()) yield* page.results;
  }
}
