import type { GameAction, MoveResult } from "./generated/models.js";
import type { Sent } from "./json.js";
import type { Store } from "./store.js";
import { Mutex } from "./waiting.js";

export interface QueuedMove {
  match: string;
  player: string;
  version: number;
  action: Sent<GameAction>;
}

/** A queue's moves. It remembers which have been answered, so that a failed write sends none again. */
export class StoredMoves {
  readonly #mutex = new Mutex();
  /** Answered, but perhaps still in the store. */
  readonly #answered = new Set<string>();
  /** For each seat, the number of its last move that was played. A tap on an earlier table is a second tap. */
  readonly #played = new Map<string, number>();

  constructor(private readonly store: Store) {}

  all(): Promise<QueuedMove[]> {
    return this.#mutex.run(() => this.#read());
  }

  add(move: QueuedMove): Promise<boolean> {
    const isTwin = (other: QueuedMove) => seatOf(other) === seatOf(move) && other.version === move.version;
    return this.#edit((moves) => (moves.some(isTwin) || this.#isOutdated(move) ? moves : [...moves, move]));
  }

  remove(move: QueuedMove): Promise<boolean> {
    return this.#edit((moves) => moves.filter((each) => idOf(each) !== idOf(move)));
  }

  /** The store keeps it until `save`, so it is reported again if the app dies first. */
  noteAnswered(move: QueuedMove, result: MoveResult | undefined): void {
    this.#answered.add(idOf(move));
    const own = result?.moves.find(({ seat }) => seat === result.match.you);
    if (result) this.#played.set(seatOf(move), own?.number ?? move.version + 1);
  }

  async save(): Promise<void> {
    if (this.#answered.size) await this.#edit((moves) => moves);
  }

  /** Says whether the change added or removed a move. */
  #edit(change: (moves: QueuedMove[]) => QueuedMove[]): Promise<boolean> {
    return this.#mutex.run(async () => {
      const answered = [...this.#answered];
      const before = await this.#read();
      const after = change(before);
      await this.store.setItem("turnpost.moves", JSON.stringify(after));
      for (const id of answered) this.#answered.delete(id);
      return after.length !== before.length;
    });
  }

  async #read(): Promise<QueuedMove[]> {
    const moves = JSON.parse((await this.store.getItem("turnpost.moves")) || "[]") as QueuedMove[];
    return moves.filter((move) => !this.#answered.has(idOf(move)) && !this.#isOutdated(move));
  }

  #isOutdated(move: QueuedMove): boolean {
    return move.version < (this.#played.get(seatOf(move)) ?? 0);
  }
}

export function idOf(move: QueuedMove): string {
  return JSON.stringify([seatOf(move), move.version, move.action]);
}

function seatOf({ match, player }: QueuedMove): string {
  return `${match}/${player}`;
}
