import { type Problem, Superseded, type TurnpostError } from "./errors.js";
import type { Store } from "./store.js";
import { Mutex } from "./waiting.js";

/** It is `ended` from when the server refuses the token until the next sign-in or sign-out, even after a restart. */
export type SessionState = "none" | "active" | "ended";

/** Keeps the token, so that the app's latest wish stands in whatever order the answers come. */
export class SessionKeeper {
  readonly #mutex = new Mutex();
  #lastTicket = 0;
  #ticketInForce = 0;
  #ending: { token: string; problem: Problem } | undefined;

  constructor(
    private readonly store: Store,
    private readonly onChange: () => void,
  ) {}

  token(): Promise<string | null> {
    return this.#mutex.run(() => this.#read("token"));
  }

  state(): Promise<SessionState> {
    return this.#mutex.run(async () => ((await this.#read("token")) ? "active" : (await this.#read("ended")) ? "ended" : "none"));
  }

  /** A sign-in takes one as it begins. */
  newTicket(): number {
    return ++this.#lastTicket;
  }

  setToken(token: string | null, ticket = this.newTicket()): Promise<void> {
    return this.#mutex.run(async () => {
      if (ticket < this.#ticketInForce) throw new Superseded("A later sign-in or sign-out took its place.");
      await this.#replace(token);
      this.#ticketInForce = ticket;
    });
  }

  /** Forgets the token, and keeps it among those that the server has yet to end. */
  logOut(): Promise<void> {
    const ticket = this.newTicket();
    return this.#mutex.run(async () => {
      const token = await this.#read("token");
      if (token) await this.#write("logouts", [...(await this.#logOuts()), token].join(" "));
      await this.#replace(null);
      this.#ticketInForce = ticket;
    });
  }

  unsentLogOuts(): Promise<string[]> {
    return this.#mutex.run(() => this.#logOuts());
  }

  noteLogOutSent(token: string): Promise<void> {
    return this.#mutex.run(async () => this.#write("logouts", (await this.#logOuts()).filter((each) => each !== token).join(" ")));
  }

  /** Unless somebody else has signed in since. */
  forget(token: string | null): Promise<void> {
    return this.#mutex.run(async () => {
      if ([token, null].includes(await this.#read("token"))) await this.#replace(null);
    });
  }

  /** The server has refused this token. Says whether that ended the session. */
  end(token: string, problem: Problem): Promise<boolean> {
    return this.#mutex.run(async () => {
      if (token !== (await this.#read("token"))) return false;
      await this.#write("ended", "true");
      await this.#write("token", null);
      this.#ending = { token, problem };
      this.onChange();
      return true;
    });
  }

  /** Why this is no longer the token. */
  whyGone(token: string | null): TurnpostError {
    return this.#ending?.token === token ? this.#ending.problem : new Superseded("The account has changed.");
  }

  /** The username of a sign-up that has had no answer. */
  unansweredSignUp(): Promise<string | null> {
    return this.#mutex.run(() => this.#read("sign_up"));
  }

  setUnansweredSignUp(username: string | null): Promise<void> {
    return this.#mutex.run(() => this.#write("sign_up", username));
  }

  async #replace(token: string | null): Promise<void> {
    await this.#write("token", token);
    this.onChange();
    // It comes last, or a failed write would make the next launch look like the first.
    if (await this.#read("ended")) await this.#write("ended", null);
  }

  async #logOuts(): Promise<string[]> {
    return (await this.#read("logouts"))?.split(" ") ?? [];
  }

  async #read(key: string): Promise<string | null> {
    return (await this.store.getItem(`turnpost.${key}`)) || null;
  }

  async #write(key: string, value: string | null): Promise<void> {
    await this.store.setItem(`turnpost.${key}`, value ?? "");
  }
}
