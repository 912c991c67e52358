import type { FieldError, ProblemCode, ProblemDetails } from "./generated/models.js";

export abstract class TurnpostError extends Error {
  /** Whether the same request may work later. */
  abstract readonly isTemporary: boolean;
}

/** The server refused. `detail` says why, in the player's language. */
export class Problem extends TurnpostError {
  override readonly name = "Problem";
  readonly isTemporary: boolean;
  readonly status: number;
  readonly code: ProblemCode;
  readonly detail: string;
  /** With `invalid`, each field that is wrong. */
  readonly errors: FieldError[];
  /** With `illegal_action`, the game's own code. */
  readonly reason: string | undefined;
  readonly requestId: string | undefined;

  constructor(
    details: ProblemDetails,
    readonly retryAfterSeconds?: number,
  ) {
    super(details.detail);
    this.status = details.status;
    this.code = details.code;
    this.detail = details.detail;
    this.errors = details.errors ?? [];
    this.reason = details.reason;
    this.requestId = details.request_id;
    this.isTemporary = this.status >= 500 || this.status === 408 || this.status === 429;
  }
}

/** Nothing came back from Turnpost, so the request may or may not have been carried out. */
export class NoAnswer extends TurnpostError {
  override readonly name = "NoAnswer";
  readonly isTemporary = true;

  constructor(
    cause: unknown,
    /** If something in between answered, such as a proxy. */
    readonly status?: number,
    readonly retryAfterSeconds?: number,
  ) {
    super(String(cause), { cause });
  }
}

/** Something that the app did later took its place: a newer change to the same thing, or a change of account. */
export class Superseded extends TurnpostError {
  override readonly name = "Superseded";
  readonly isTemporary = false;
}

/** The app's signal aborted. The request may or may not have been carried out. */
export class Cancelled extends TurnpostError {
  override readonly name = "Cancelled";
  readonly isTemporary = false;

  constructor() {
    super("The call was cancelled.");
  }
}

export function isTemporary(error: unknown): error is Problem | NoAnswer {
  return error instanceof TurnpostError && error.isTemporary;
}

/** Whether the server has given its last word on a request. */
export function isRefusal(error: unknown): error is Problem {
  return error instanceof Problem && !error.isTemporary;
}

export function isSignedOut(error: unknown): error is Problem & { code: "unauthenticated" } {
  return error instanceof Problem && error.code === "unauthenticated";
}
