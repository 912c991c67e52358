import { Connection, Shared } from "./connection.js";
import { Calls } from "./generated/calls.js";
import type { Overview, Updates } from "./generated/models.js";
import type { Options } from "./options.js";
import type { SessionState } from "./session.js";
import { type WatchOptions, follow } from "./watching.js";

/** One account's connection to a server. Signing in stores the token, and later calls send it. */
export class Turnpost extends Calls {
  constructor(url: string, options: Options = {}) {
    super(new Connection(new Shared(url, options)));
  }

  token(): Promise<string | null> {
    return this.connection.shared.session.token();
  }

  /** For a token that did not come from signing in here, such as a child's. */
  setToken(token: string | null): Promise<void> {
    return this.connection.shared.session.setToken(token);
  }

  /** Tells a first launch from a session that the server has ended. It makes no request. */
  sessionState(): Promise<SessionState> {
    return this.connection.shared.session.state();
  }

  /** The same calls, which fail with `Cancelled` once the signal aborts. */
  until(signal: AbortSignal): Calls {
    return new Calls(new Connection(this.connection.shared, { signal }));
  }

  /** Makes each watch and queue connect again at once. Call it when the app resumes, or the network changes. */
  refresh(): void {
    this.connection.shared.endRounds();
    this.connection.shared.catchUp();
  }

  /**
   * The match now and after each change, with the moves that are new.
   * The first has the moves `after` that number, or else those since your own last move.
   */
  watch(match: string, { after, ...options }: WatchOptions & { after?: number } = {}): AsyncGenerator<Updates> {
    const fetch = (calls: Calls, last?: Updates) => calls.getUpdates(match, { after: last?.match.version ?? after });
    return follow(this.connection.shared, { match, fetch, essence: (updates) => updates.match }, options);
  }

  /** Your invitations and matches, now and after each change. */
  watchHome(options: WatchOptions = {}): AsyncGenerator<Overview> {
    return follow<Overview>(this.connection.shared, { fetch: (calls) => calls.getOverview(), essence: (all) => all }, options);
  }
}
