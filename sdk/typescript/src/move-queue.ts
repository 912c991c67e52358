import type { Turnpost } from "./client.js";
import { Connection } from "./connection.js";
import { type Problem, isRefusal, isSignedOut } from "./errors.js";
import { Calls } from "./generated/calls.js";
import type { GameAction, Match, MoveResult, ProblemCode } from "./generated/models.js";
import type { Sent } from "./json.js";
import type { Store } from "./store.js";
import { type QueuedMove, StoredMoves, idOf } from "./stored-moves.js";
import { Alarm, sleep } from "./waiting.js";

const TOO_LATE: ProblemCode[] = ["not_your_turn", "stale_version", "match_not_active"];
const LOOK_EVERY_MS = 5000;

/** A move is `too_late` if the match had moved on: the clock ran out, say, or it was paused. */
export type Outcome =
  | { kind: "played"; move: QueuedMove; result: MoveResult }
  | { kind: "too_late" | "refused"; move: QueuedMove; problem: Problem };

export interface RunOptions {
  /** Ends it from outside the loop. `break` ends it too. */
  signal?: AbortSignal | undefined;
  /** Called with each failure of the network, the server or a store. The queue tries again by itself. */
  onError?: ((error: unknown) => void) | undefined;
}

/** Keeps each move until the server has answered it. Have one queue for a store. */
export class MoveQueue {
  readonly #moves: StoredMoves;
  readonly #news = new Alarm();
  #signedIn: { token: string; player: string } | undefined;

  constructor(
    private readonly turnpost: Turnpost,
    store: Store,
  ) {
    this.#moves = new StoredMoves(store);
  }

  pending(): Promise<QueuedMove[]> {
    return this.#moves.all();
  }

  /** It is stored when this returns. A second tap on the same table adds nothing, and gives false. */
  async add(match: Match, action: Sent<GameAction>): Promise<boolean> {
    const seat = match.seats[match.you ?? -1];
    if (!seat) throw new RangeError("You have no seat in this match.");
    const isNew = await this.#moves.add({ match: match.id, player: seat.player.id, version: match.version, action });
    this.#news.raise();
    return isNew;
  }

  /** Stops sending one of `pending()`, and says whether it was still there. A try already made may have got through. */
  async withdraw(move: QueuedMove): Promise<boolean> {
    const wasThere = await this.#moves.remove(move);
    this.#news.raise();
    return wasThere;
  }

  /**
   * Sends the moves for as long as it is iterated, and says what became of each. No match waits for another.
   * Another account's moves wait until it signs in again. So do those of a session that has ended.
   */
  async *run({ signal, onError }: RunOptions = {}): AsyncGenerator<Outcome> {
    while (!signal?.aborted) {
      const round = this.turnpost.connection.shared.newRound(signal);
      try {
        yield* this.#runRound(round.signal, (error) => void (round.signal.aborted || onError?.(error)));
      } finally {
        round.abort();
      }
    }
  }

  async *#runRound(signal: AbortSignal, onError: (error: unknown) => void): AsyncGenerator<Outcome> {
    const { timing } = this.turnpost.connection.shared;
    const busyMatches = new Set<string>();
    const resting = new Set<string>();
    const failures = new Map<string, number>();
    const outcomes: Outcome[] = [];

    const attempt = async (calls: Calls, move: QueuedMove) => {
      const id = idOf(move);
      busyMatches.add(move.match);
      try {
        outcomes.push(await send(calls, move));
        failures.delete(id);
      } catch (error) {
        const before = failures.get(id) ?? 0;
        failures.set(id, before + 1);
        resting.add(id);
        busyMatches.delete(move.match);
        this.#news.raise();
        onError(error);
        await sleep(timing.waitAfter(error, before), signal);
        resting.delete(id);
      }
      this.#news.raise();
    };

    for (let ownFailures = 0; !signal.aborted; ) {
      const outcome = outcomes.shift();
      if (outcome) {
        this.#moves.noteAnswered(outcome.move, outcome.kind === "played" ? outcome.result : undefined);
        busyMatches.delete(outcome.move.match);
        try {
          yield outcome;
        } finally {
          await this.#moves.save().catch(onError);
        }
        continue;
      }
      try {
        for (const [calls, move] of await this.#firstOfEachMatch(signal)) {
          if (!busyMatches.has(move.match) && !resting.has(idOf(move))) void attempt(calls, move);
        }
        // It comes last, so that a full disk holds up no move.
        await this.#moves.save();
        ownFailures = 0;
        await this.#news.wait(outcomes.length ? 0 : LOOK_EVERY_MS, signal);
      } catch (error) {
        onError(error);
        await this.#news.wait(timing.waitAfter(error, ownFailures++), signal);
      }
    }
  }

  /** The signed-in account's moves that are next, with the calls that speak for it. */
  async #firstOfEachMatch(signal: AbortSignal): Promise<[Calls, QueuedMove][]> {
    const token = (await this.pending()).length ? await this.turnpost.token() : null;
    if (!token) return [];
    const calls = new Calls(new Connection(this.turnpost.connection.shared, { signal, token, retries: 0 }));
    if (this.#signedIn?.token !== token) this.#signedIn = { token, player: (await calls.getMe()).id };
    const own = (await this.pending()).filter((move) => move.player === this.#signedIn?.player);
    return own.filter((move) => move === own.find(({ match }) => match === move.match)).map((move) => [calls, move]);
  }
}

async function send(calls: Calls, move: QueuedMove): Promise<Outcome> {
  try {
    return { kind: "played", move, result: await calls.makeMove(move.match, { version: move.version, action: move.action }) };
  } catch (problem) {
    if (!isRefusal(problem) || isSignedOut(problem)) throw problem;
    return { kind: TOO_LATE.includes(problem.code) ? "too_late" : "refused", move, problem };
  }
}
