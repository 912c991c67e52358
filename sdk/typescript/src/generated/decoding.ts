// Generated from the OpenAPI document. Do not edit.
import { withKind } from "../json.js";
import type * as m from "./models.js";

const gameOptionsKinds = new Map([
  ["animal-maniacs", "AnimalManiacsOptions"],
  ["too-many-monkeys", "TooManyMonkeysOptions"],
]);

export const toGameOptions = (json: object, game: string): m.GameOptions =>
  ({ ...json, $kind: gameOptionsKinds.get(game) ?? "unknown" }) as m.GameOptions;

const gameOrdersKinds = new Map([
  ["animal-maniacs", "AnimalManiacsOrders"],
  ["too-many-monkeys", "TooManyMonkeysOrders"],
]);

export const toGameOrders = (json: object, game: string): m.GameOrders =>
  ({ ...json, $kind: gameOrdersKinds.get(game) ?? "unknown" }) as m.GameOrders;

const gameViewKinds = new Map([
  ["animal-maniacs/animal-maniacs", "AnimalManiacsView"],
  ["too-many-monkeys/too-many-monkeys", "TooManyMonkeysView"],
]);

export const toGameView = (json: object, game: string): m.GameView =>
  withKind(json, game, gameViewKinds) as m.GameView;

const gameActionKinds = new Map([
  ["animal-maniacs/capture", "AnimalManiacsCapture"],
  ["animal-maniacs/borrow", "AnimalManiacsBorrow"],
  ["animal-maniacs/defend", "AnimalManiacsDefend"],
  ["too-many-monkeys/draw", "TooManyMonkeysDraw"],
  ["too-many-monkeys/swap_wild", "TooManyMonkeysSwapWild"],
  ["too-many-monkeys/keep_wild", "TooManyMonkeysKeepWild"],
  ["too-many-monkeys/place_wild", "TooManyMonkeysPlaceWild"],
  ["too-many-monkeys/rummage", "TooManyMonkeysRummage"],
  ["too-many-monkeys/disturb", "TooManyMonkeysDisturb"],
  ["too-many-monkeys/give_skip", "TooManyMonkeysGiveSkip"],
]);

export const toGameAction = (json: object, game: string): m.GameAction =>
  withKind(json, game, gameActionKinds) as m.GameAction;

const loggedActionKinds = new Map([
  ["*/start", "ServerStart"],
  ["*/timeout", "ServerTimeout"],
  ["*/resign", "ServerResign"],
  ["*/forfeit", "ServerForfeit"],
  ["*/decide_by_score", "ServerDecideByScore"],
  ["*/abort", "ServerAbort"],
  ["animal-maniacs/capture", "AnimalManiacsLoggedCapture"],
  ["animal-maniacs/borrow", "AnimalManiacsLoggedBorrow"],
  ["animal-maniacs/defend", "AnimalManiacsLoggedDefend"],
  ["too-many-monkeys/draw", "TooManyMonkeysLoggedDraw"],
  ["too-many-monkeys/swap_wild", "TooManyMonkeysLoggedSwapWild"],
  ["too-many-monkeys/keep_wild", "TooManyMonkeysLoggedKeepWild"],
  ["too-many-monkeys/place_wild", "TooManyMonkeysLoggedPlaceWild"],
  ["too-many-monkeys/rummage", "TooManyMonkeysLoggedRummage"],
  ["too-many-monkeys/disturb", "TooManyMonkeysLoggedDisturb"],
  ["too-many-monkeys/give_skip", "TooManyMonkeysLoggedGiveSkip"],
]);

export const toLoggedAction = (json: object, game: string): m.LoggedAction =>
  withKind(json, game, loggedActionKinds) as m.LoggedAction;

const gameEventKinds = new Map([
  ["*/match_started", "ServerMatchStarted"],
  ["*/shuffled", "ServerShuffled"],
  ["*/rolled_from_seed", "ServerRolledFromSeed"],
  ["*/seat_left", "ServerSeatLeft"],
  ["*/waiting", "ServerWaiting"],
  ["*/match_finished", "ServerMatchFinished"],
  ["*/match_aborted", "ServerMatchAborted"],
  ["animal-maniacs/animals_dealt", "AnimalManiacsAnimalsDealt"],
  ["animal-maniacs/deck_shuffled", "AnimalManiacsDeckShuffled"],
  ["animal-maniacs/cards_dealt", "AnimalManiacsCardsDealt"],
  ["animal-maniacs/turn_passed", "AnimalManiacsTurnPassed"],
  ["animal-maniacs/turn_used", "AnimalManiacsTurnUsed"],
  ["animal-maniacs/capture_tried", "AnimalManiacsCaptureTried"],
  ["animal-maniacs/animal_released", "AnimalManiacsAnimalReleased"],
  ["animal-maniacs/borrow_started", "AnimalManiacsBorrowStarted"],
  ["animal-maniacs/borrow_settled", "AnimalManiacsBorrowSettled"],
  ["animal-maniacs/borrow_called_off", "AnimalManiacsBorrowCalledOff"],
  ["animal-maniacs/zoo_returned", "AnimalManiacsZooReturned"],
  ["animal-maniacs/zoos_closed", "AnimalManiacsZoosClosed"],
  ["too-many-monkeys/round_dealt", "TooManyMonkeysRoundDealt"],
  ["too-many-monkeys/turn_started", "TooManyMonkeysTurnStarted"],
  ["too-many-monkeys/choice_offered", "TooManyMonkeysChoiceOffered"],
  ["too-many-monkeys/pile_reshuffled", "TooManyMonkeysPileReshuffled"],
  ["too-many-monkeys/card_drawn", "TooManyMonkeysCardDrawn"],
  ["too-many-monkeys/card_rummaged", "TooManyMonkeysCardRummaged"],
  ["too-many-monkeys/card_placed", "TooManyMonkeysCardPlaced"],
  ["too-many-monkeys/card_discarded", "TooManyMonkeysCardDiscarded"],
  ["too-many-monkeys/card_turned_down", "TooManyMonkeysCardTurnedDown"],
  ["too-many-monkeys/skip_given", "TooManyMonkeysSkipGiven"],
  ["too-many-monkeys/skip_discarded", "TooManyMonkeysSkipDiscarded"],
  ["too-many-monkeys/round_won", "TooManyMonkeysRoundWon"],
  ["too-many-monkeys/round_stalled", "TooManyMonkeysRoundStalled"],
  ["too-many-monkeys/row_returned", "TooManyMonkeysRowReturned"],
]);

export const toGameEvent = (json: object, game: string): m.GameEvent =>
  withKind(json, game, gameEventKinds) as m.GameEvent;

export function toDroppedPlan(json: m.DroppedPlan, game: string): m.DroppedPlan {
  return {
    ...json,
    turn: json.turn.map((it) => toGameAction(it, game)),
  };
}

export function toExport(json: m.Export): m.Export {
  return {
    ...json,
    matches: json.matches.map((it) => toExportedMatch(it)),
  };
}

export function toExportedMatch(json: m.ExportedMatch): m.ExportedMatch {
  const game = json.match.game;
  return {
    ...json,
    match: toMatchSummary(json.match),
    moves: json.moves.map((it) => toExportedMove(it, game)),
    plan: json.plan.map((it) => it.map((it) => toGameAction(it, game))),
    dropped_plan: json.dropped_plan && toDroppedPlan(json.dropped_plan, game),
    plan_history: json.plan_history.map((it) => toDroppedPlan(it, game)),
  };
}

export function toExportedMove(json: m.ExportedMove, game: string): m.ExportedMove {
  return {
    ...json,
    action: toLoggedAction(json.action, game),
  };
}

export function toFrame(json: m.Frame, game: string): m.Frame {
  return {
    ...json,
    view: toGameView(json.view, game),
  };
}

export function toGame(json: m.Game): m.Game {
  const game = json.slug;
  return {
    ...json,
    presets: json.presets.map((it) => toPreset(it, game)),
  };
}

export function toInvitation(json: m.Invitation): m.Invitation {
  return {
    ...json,
    match: toMatchSummary(json.match),
  };
}

export function toJoinPreview(json: m.JoinPreview): m.JoinPreview {
  const game = json.game;
  return {
    ...json,
    options: toGameOptions(json.options, game),
  };
}

export function toLeague(json: m.League): m.League {
  const game = json.game;
  return {
    ...json,
    options: toGameOptions(json.options, game),
  };
}

export function toLeagueSummary(json: m.LeagueSummary): m.LeagueSummary {
  const game = json.game;
  return {
    ...json,
    options: toGameOptions(json.options, game),
  };
}

export function toMatch(json: m.Match): m.Match {
  const game = json.game;
  return {
    ...json,
    options: toGameOptions(json.options, game),
    view: json.view && toGameView(json.view, game),
    legal_actions: json.legal_actions.map((it) => toGameAction(it, game)),
  };
}

export function toMatchSummary(json: m.MatchSummary): m.MatchSummary {
  const game = json.game;
  return {
    ...json,
    options: toGameOptions(json.options, game),
  };
}

export function toMove(json: m.Move, game: string): m.Move {
  return {
    ...json,
    action: toLoggedAction(json.action, game),
    events: json.events.map((it) => toGameEvent(it, game)),
    replay: json.replay && json.replay.map((it) => toFrame(it, game)),
  };
}

export function toMoveResult(json: m.MoveResult): m.MoveResult {
  const game = json.match.game;
  return {
    ...json,
    match: toMatch(json.match),
    moves: json.moves.map((it) => toMove(it, game)),
  };
}

export function toOverview(json: m.Overview): m.Overview {
  return {
    ...json,
    invitations: json.invitations.map((it) => toInvitation(it)),
    live: json.live.map((it) => toMatchSummary(it)),
    recent: json.recent.map((it) => toMatchSummary(it)),
  };
}

export function toPlan(json: m.Plan, game: string): m.Plan {
  return {
    ...json,
    turns: json.turns.map((it) => it.map((it) => toGameAction(it, game))),
    choices: json.choices.map((it) => toGameAction(it, game)),
    dropped: json.dropped && toDroppedPlan(json.dropped, game),
  };
}

export function toPreset(json: m.Preset, game: string): m.Preset {
  return {
    ...json,
    options: toGameOptions(json.options, game),
    orders: toGameOrders(json.orders, game),
  };
}

export function toSuggestion(json: m.Suggestion, game: string): m.Suggestion {
  return {
    ...json,
    action: toGameAction(json.action, game),
  };
}

export function toUpdates(json: m.Updates): m.Updates {
  const game = json.match.game;
  return {
    ...json,
    match: toMatch(json.match),
    moves: json.moves.map((it) => toMove(it, game)),
  };
}
