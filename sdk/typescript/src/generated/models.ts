// Generated from the OpenAPI document. Do not edit.
import type { Json, Open, Sent, Unknown } from "../json.js";

export type UserNameProblem = Open<"contact_details" | "abuse" | "impersonation" | "look_alike" | "generated_only">;
export type ClockOnTimeout = Open<"skip" | "forfeit" | "bot">;
export type ClubRole = Open<"leader" | "member">;
export type ClubJoiningStatus = Open<"member" | "waiting">;
export type IdentityProvider = Open<"apple" | "google">;
export type MatchStatus = Open<"open" | "active" | "paused" | "finished" | "aborted">;
export type LeagueStatus = Open<"open" | "active" | "finished" | "cancelled">;
export type MatchVisibility = Open<"private" | "public">;
export type MatchSeating = Open<"random" | "joined">;
export type MatchRatingStatus = Open<"counted" | "not_counted" | "pending" | "voided">;
export type MoveBy = Open<"player" | "clock" | "orders" | "plan" | "bot" | "staff" | "system">;
export type SeatBotLevel = Open<"easy" | "normal">;
export type PhrasePhrase = Open<"good_game" | "good_luck" | "have_fun" | "hello" | "nice_move" | "oops" | "play_again" | "so_close" | "sorry_i_was_away" | "take_your_time" | "thank_you" | "well_played">;
export type NewReportReason = Open<"cheating" | "child_safety" | "harassment" | "offensive_name" | "other" | "spam" | "stalling">;
export type NoticeKind = Open<"your_turn" | "reminder" | "timed_out" | "nudge" | "childs_reminder" | "match_started" | "match_finished" | "invited" | "invitation_declined" | "removed" | "lobby_expired" | "lobby_merged" | "pause_proposed" | "match_paused" | "pause_ending" | "match_resumed" | "vacation_ended" | "call_off_proposed" | "staff_action" | "club_request" | "clubmate" | "club" | "league_opened" | "league_started" | "league_finished" | "account_unused" | "friend_added" | "friend_request" | "family">;
export type PreferencesChannels = Open<"email" | "push">;
export type PreferencesInvitesFrom = Open<"anyone" | "friends">;
export type PushAddressProvider = Open<"apns" | "fcm">;
export type PushAddressEnvironment = Open<"production" | "sandbox">;
export type SeatStatus = Open<"playing" | "resigned" | "forfeited" | "eliminated">;
export type ServerPublicPlay = Open<"everyone" | "accounts" | "nobody">;
export type ServerSeatLeftHow = Open<"eliminated" | "forfeited" | "resigned">;
export type AnimalManiacsOrdersDefend = Open<"ask" | "highest" | "lowest">;
export type AnimalManiacsOrdersDefendAnimals = Open<"ask" | "highest" | "lowest">;
export type AnimalManiacsViewPhase = Open<"act" | "defend" | "over">;
export type AnimalManiacsAnimal = Open<"bear" | "camel" | "crocodile" | "elephant" | "giraffe" | "hippo" | "kangaroo" | "lion" | "monkey" | "penguin" | "tiger" | "zebra">;
export type TooManyMonkeysOptionsDirection = Open<"clockwise" | "counterclockwise">;
export type TooManyMonkeysOrdersDraw = Open<"always" | "ask" | "when_forced">;
export type TooManyMonkeysOrdersSwapWild = Open<"always" | "ask">;
export type TooManyMonkeysOrdersPlaceWild = Open<"ask" | "auto">;
export type TooManyMonkeysOrdersRummage = Open<"ask" | "auto">;
export type TooManyMonkeysOrdersGiveSkip = Open<"ask" | "leader">;
export type TooManyMonkeysOrdersDisturb = Open<"ask" | "leader">;
export type TooManyMonkeysViewPhase = Open<"disturb" | "draw" | "give_skip" | "place_wild" | "rummage" | "swap_wild" | "over">;
export type TooManyMonkeysCard = Open<"1" | "2" | "3" | "4" | "5" | "6" | "do_not_disturb" | "elephant" | "giraffe" | "raccoon" | "skip" | "wild">;
export type TooManyMonkeysSource = Open<"discard" | "pile">;
export type TooManyMonkeysChoiceOfferedPhase = Open<"disturb" | "draw" | "give_skip" | "place_wild" | "rummage" | "swap_wild">;
export type ProblemCode = Open<"already_linked" | "forbidden" | "game_unavailable" | "idempotency_key_reused" | "identity_taken" | "illegal_action" | "invalid" | "last_way_in" | "league_not_open" | "length_required" | "malformed" | "match_not_active" | "match_not_open" | "match_not_over" | "not_a_guest" | "not_found" | "not_waited_on" | "not_your_turn" | "precondition_failed" | "quota_exceeded" | "request_timeout" | "server_error" | "stale_version" | "throttled" | "too_few_players" | "too_large" | "unauthenticated" | "unavailable" | "unsupported_media_type" | "wrong_credentials">;

export type GameOptions =
  | AnimalManiacsOptions
  | TooManyMonkeysOptions
  | Unknown;

/** What can be sent for the game `G`. For a game that this SDK does not know, any object. */
export type GameOptionsFor<G extends string> = GameOptions | (
  G extends "animal-maniacs" ? Sent<AnimalManiacsOptions> :
  G extends "too-many-monkeys" ? Sent<TooManyMonkeysOptions> :
  object
);

export type GameOrders =
  | AnimalManiacsOrders
  | TooManyMonkeysOrders
  | Unknown;

/** What can be sent for the game `G`. For a game that this SDK does not know, any object. */
export type GameOrdersFor<G extends string> = GameOrders | (
  G extends "animal-maniacs" ? Sent<AnimalManiacsOrders> :
  G extends "too-many-monkeys" ? Sent<TooManyMonkeysOrders> :
  object
);

export type GameView =
  | AnimalManiacsView
  | TooManyMonkeysView
  | Unknown;

export type GameAction =
  | AnimalManiacsCapture
  | AnimalManiacsBorrow
  | AnimalManiacsDefend
  | TooManyMonkeysDraw
  | TooManyMonkeysSwapWild
  | TooManyMonkeysKeepWild
  | TooManyMonkeysPlaceWild
  | TooManyMonkeysRummage
  | TooManyMonkeysDisturb
  | TooManyMonkeysGiveSkip
  | Unknown;

export type LoggedAction =
  | ServerStart
  | ServerTimeout
  | ServerResign
  | ServerForfeit
  | ServerDecideByScore
  | ServerAbort
  | AnimalManiacsLoggedCapture
  | AnimalManiacsLoggedBorrow
  | AnimalManiacsLoggedDefend
  | TooManyMonkeysLoggedDraw
  | TooManyMonkeysLoggedSwapWild
  | TooManyMonkeysLoggedKeepWild
  | TooManyMonkeysLoggedPlaceWild
  | TooManyMonkeysLoggedRummage
  | TooManyMonkeysLoggedDisturb
  | TooManyMonkeysLoggedGiveSkip
  | Unknown;

export type GameEvent =
  | ServerMatchStarted
  | ServerShuffled
  | ServerRolledFromSeed
  | ServerSeatLeft
  | ServerWaiting
  | ServerMatchFinished
  | ServerMatchAborted
  | AnimalManiacsAnimalsDealt
  | AnimalManiacsDeckShuffled
  | AnimalManiacsCardsDealt
  | AnimalManiacsTurnPassed
  | AnimalManiacsTurnUsed
  | AnimalManiacsCaptureTried
  | AnimalManiacsAnimalReleased
  | AnimalManiacsBorrowStarted
  | AnimalManiacsBorrowSettled
  | AnimalManiacsBorrowCalledOff
  | AnimalManiacsZooReturned
  | AnimalManiacsZoosClosed
  | TooManyMonkeysRoundDealt
  | TooManyMonkeysTurnStarted
  | TooManyMonkeysChoiceOffered
  | TooManyMonkeysPileReshuffled
  | TooManyMonkeysCardDrawn
  | TooManyMonkeysCardRummaged
  | TooManyMonkeysCardPlaced
  | TooManyMonkeysCardDiscarded
  | TooManyMonkeysCardTurnedDown
  | TooManyMonkeysSkipGiven
  | TooManyMonkeysSkipDiscarded
  | TooManyMonkeysRoundWon
  | TooManyMonkeysRoundStalled
  | TooManyMonkeysRowReturned
  | Unknown;

/** Plain text from staff. Show it until it ends. */
export interface Announcement {
  text: string;
  ends_at: string;
}

/** Send `authorization_code` too, or Apple's token cannot be revoked when the account goes. */
export interface AppleIdentityToken {
  id_token: string;
  nonce: string;
  password?: string | null | undefined;
  device_name?: string | null | undefined;
  authorization_code?: string | null | undefined;
}

/** With no `name`, your child sees the one in the request. */
export interface Approval {
  name?: string | null | undefined;
  /** The ids of your other children to approve for, or true for all. By default, `false`. */
  siblings?: unknown | undefined;
}

export interface Block {
  player: Player;
  created_at: string;
}

/** The child's account, and the same as a `player`. */
export interface Child {
  id: string;
  username: string;
  email: string | null;
  created_at: string;
  guest: boolean;
  email_verified: boolean;
  verified_email: string | null;
  shown_as: string;
  name_problem: UserNameProblem | null;
  /** Staff chose the name, and you cannot change it. */
  name_locked: boolean;
  /** A child's first guardian. */
  guardian: string | null;
  nickname: string | null;
  /** The last accepted, by you or a guardian. */
  terms_version: string | null;
  terms_accepted_at: string | null;
  has_password: boolean;
  /** A guardian set them, so you cannot change them or your time zone. */
  quiet_hours_locked: boolean;
  avatar: string | null;
  player: Player;
}

/** Strangers never see a nickname. It has at most 40 characters, and is filtered. */
export interface ChildChanges {
  nickname?: string | undefined;
  avatar?: string | null | undefined;
}

export interface ChildInClub {
  player: Player;
  /** The name that they see for the club. */
  club_name: string;
}

/** The oldest version of the operator's app that may be used on each platform. */
export interface ClientVersions {
  ios: string | null;
  android: string | null;
  web: string | null;
}

export interface Clock {
  turn_seconds: number;
  on_timeout: ClockOnTimeout;
  max_timeouts: number;
  vacation: boolean;
  bank_seconds: number;
}

/** The server sets the least `turn_seconds`, which is usually 60. */
export interface ClockSettings {
  /** By default, `86400`. */
  turn_seconds?: number | undefined;
  /** By default, `"skip"`. */
  on_timeout?: ClockOnTimeout | undefined;
  /** By default, `3`. */
  max_timeouts?: number | undefined;
  /** By default, `true`. */
  vacation?: boolean | undefined;
  /** Each seat's reserve for the whole match. By default, `0`. */
  bank_seconds?: number | undefined;
}

/**
 * Only leaders get `code` and `join_url`. `role` is null if only your `children` are in
 * it. A child's `name` for the club is the one that their guardian saw.
 */
export interface Club {
  id: string;
  name: string;
  code: string | null;
  join_url: string | null;
  role: ClubRole | null;
  children: Array<ChildInClub>;
  created_at: string;
}

/** A place that you asked for. `player` is you or your child. */
export interface ClubJoining {
  club: string;
  name: string;
  player: Player;
  status: ClubJoiningStatus;
  created_at: string;
}

export interface ClubMember {
  player: Player;
  role: ClubRole;
  child: boolean;
  joined_at: string;
}

/** A name has at most 40 characters, and is filtered. */
export interface ClubNaming {
  name: string;
}

/** Show a guardian `leaders` and `allows` before they ask for a place for their child. */
export interface ClubPreview {
  name: string;
  leaders: Array<Player>;
  /** What joining allows, in your language. */
  allows: Array<string>;
}

/** `guardians` is empty for an adult. */
export interface ClubRequest {
  player: Player;
  guardians: Array<Player>;
  created_at: string;
}

/**
 * `name` is what your child sees. Until you approve one it is null, and they see
 * `username`.
 */
export interface Clubmate {
  player: Player;
  guardians: Array<Player>;
  name: string | null;
  refused: boolean;
  joined_at: string;
}

export interface ClubmateName {
  player: string;
  name: string;
}

export interface ClubmateNames {
  names: Array<ClubmateName>;
}

/** `password` is needed if the account has one. */
export interface Confirmation {
  password?: string | null | undefined;
}

/** `username` may also be the e-mail address. */
export interface Credentials {
  username: string;
  password: string;
  device_name?: string | null | undefined;
}

/** Send `etag` as `If-Match` with your next write. It is in the `ETag` header too. */
export interface DataValue {
  key: string;
  value: unknown;
  etag: string;
  updated_at: string;
}

/** `order` is the game's `first_deck` as the log dealt it, by the shuffle with this number. */
export interface Deal {
  seed: string;
  shuffle: number | null;
  order: Array<string> | null;
}

/** What your profile keeps of matches that have been deleted. */
export interface DeletedMatches {
  records: Array<ExportedRecord>;
  meetings: Array<ExportedMeetings>;
  pace: Array<ExportedPace>;
}

/** `password` is needed if the account has one. */
export interface Deletion {
  password?: string | null | undefined;
}

/** `last_seen_at` may be up to an hour behind. `current` marks the one that is asking. */
export interface Device {
  id: string;
  name: string;
  created_at: string;
  last_seen_at: string;
  current: boolean;
}

/** None of `turn` was legal at `version`. `reason` and `detail` are as for an illegal move. */
export interface DroppedPlan {
  version: number;
  turn: Array<GameAction>;
  reason: string;
  detail: string;
}

export interface Entrant {
  /** To act for your child instead. */
  child?: string | null | undefined;
}

export interface Export {
  default_orders: Record<string, Json>;
  invitations: Array<ExportedInvitation>;
  matches: Array<ExportedMatch>;
  vacations: Array<ExportedVacation>;
  phrases: Array<ExportedPhrase>;
  ratings: Record<string, Rating>;
  /** As an earlier rating model, or matches that are deleted, left them. */
  opening_ratings: Record<string, Rating>;
  clubs: Array<ExportedMembership>;
  league_entries: Array<ExportedEntry>;
  /** Who you are to the operator's servers. */
  external_id: string | null;
  last_used_at: string;
  /** When the warning went out that this account is unused. */
  warned_at: string | null;
  deleted_matches: DeletedMatches;
  user: User;
  generated_name: string;
  former_names: Array<string>;
  /** The one that your app last asked for. */
  seen_language: string;
  app_data: Array<DataValue>;
  devices: Array<ExportedDevice>;
  blocks: Array<ExportedBlock>;
  friend_code: string | null;
  friends: Array<ExportedFriend>;
  friend_requests: Array<ExportedFriendRequest>;
  /** Or whose friendship you ended. */
  friends_refused: Array<string>;
  /** Each has an export of their own. */
  children: Array<string>;
  /** Those of your family, yourself aside. */
  guardians: Array<string>;
  identities: Array<Identity>;
  reports: Array<ExportedReport>;
  preferences: Preferences;
  notices: Array<ExportedNotice>;
}

export interface ExportedBlock {
  player: string;
  created_at: string;
}

export interface ExportedClubmate {
  player: string;
  name: string;
}

export interface ExportedDevice {
  id: string;
  name: string;
  created_at: string;
  last_seen_at: string;
  current: boolean;
  push_provider: string | null;
  push_address: string | null;
}

export interface ExportedEntry {
  league: string;
  created_at: string;
  group: number | null;
  left_at: string | null;
}

export interface ExportedFriend {
  player: string;
  created_at: string;
  /** For a child, the name that they see. */
  name: string | null;
}

export interface ExportedFriendRequest {
  child: string;
  asker: string;
  created_at: string;
}

export interface ExportedInvitation {
  match: string;
  player: string;
  sender: string | null;
  status: string;
  created_at: string;
}

/** `moves` are those of your own seat. */
export interface ExportedMatch {
  match: MatchSummary;
  orders: Json;
  moves: Array<ExportedMove>;
  plan: Array<Array<GameAction>>;
  dropped_plan: DroppedPlan | null;
  plan_history: Array<DroppedPlan>;
}

/** `ahead` is how often you ranked above them. */
export interface ExportedMeetings {
  opponent: string;
  game: string;
  played: number;
  ahead: number;
  behind: number;
}

export interface ExportedMembership {
  club: string;
  name: string;
  created_at: string;
  admitted_at: string | null;
  leads_since: string | null;
  /** For a child, the names that were approved. */
  clubmates: Array<ExportedClubmate>;
}

export interface ExportedMove {
  number: number;
  by: string;
  action: LoggedAction;
  at: string;
}

export interface ExportedNotice {
  kind: string;
  match: string | null;
  text: string;
  created_at: string;
  read: boolean;
}

/** A turn that timed out is null. */
export interface ExportedPace {
  started_at: string;
  turn_seconds: Array<number | null>;
}

export interface ExportedPhrase {
  match: string;
  phrase: string;
  at: string;
}

export interface ExportedRecord {
  game: string;
  with_people: boolean;
  played: number;
  won: number;
}

export interface ExportedReport {
  player: string;
  reason: string;
  match: string | null;
  created_at: string;
  club: string | null;
}

export interface ExportedVacation {
  start: string;
  end: string;
}

/**
 * `commitment` is the SHA-256 of the seed, which is shown once the match is over. Both
 * hex.
 */
export interface Fairness {
  commitment: string;
  seed: string | null;
  /** The operator chose the seed, and can know every card. Say so. */
  chosen: boolean;
}

/** `guardians` are in the order that they joined. An adult with no family is alone in it. */
export interface Family {
  guardians: Array<Player>;
  children: Array<Player>;
}

/** `password` is your own. A code is read whatever its case, spaces or dashes. */
export interface FamilyInvitation {
  code: string;
  password?: string | null | undefined;
}

/** `field` is a dotted path, such as `clock.turn_seconds`; it is empty for the whole body. */
export interface FieldError {
  field: string;
  code: string;
  message: string;
}

export interface ForgottenPassword {
  email: string;
}

/**
 * The table just after the event at this index of the move's `events`. `text` may be
 * empty.
 */
export interface Frame {
  event: number;
  text: string;
  view: GameView;
}

/** While it is `pending`, it is only a request, which waits for a child's guardian. */
export interface Friend {
  player: Player;
  created_at: string;
  pending: boolean;
}

/**
 * A code is read whatever its case, spaces or dashes. A guardian who types one for their
 * child may add a `name`. Else it is the owner's present one.
 */
export interface FriendCode {
  code: string;
  name?: string | null | undefined;
}

export interface FriendName {
  /** What your child sees. */
  name: string;
}

/** If the asker is a child, `guardians` are all of theirs, and `guardian` the first. */
export interface FriendRequest {
  player: Player;
  guardian: Player | null;
  guardians: Array<Player>;
  created_at: string;
}

/** The schemas are JSON Schemas: of a new match's `options`, and of standing orders. */
export interface Game {
  slug: string;
  name: string;
  min_seats: number;
  max_seats: number;
  rules_version: number;
  options_schema: Json;
  orders_schema: Json;
  /** What the deal shuffles first, in order. */
  first_deck: Array<string>;
  presets: Array<Preset>;
  /** What to call the codes in a view. */
  piece_names: Record<string, string>;
  /** What to call the parts of a score. */
  score_names: Record<string, string>;
}

/** By default, a whole turn's time for each opponent who is waited on. */
export interface Gift {
  seat?: number | null | undefined;
  seconds?: number | null | undefined;
}

/**
 * Your finished matches together, rated or not. `ahead` is how often they ranked above
 * you.
 */
export interface HeadToHead {
  played: number;
  ahead: number;
  behind: number;
}

/** `subject` is the provider's id for you. */
export interface Identity {
  provider: IdentityProvider;
  subject: string;
  created_at: string;
}

/** Give the provider the SHA-256 of `nonce`, in hex. Linking needs any `password`. */
export interface IdentityToken {
  id_token: string;
  nonce: string;
  password?: string | null | undefined;
  device_name?: string | null | undefined;
}

export interface Invitation {
  match: MatchSummary;
  sender: Player;
  created_at: string;
}

/** A code is read whatever its case, spaces or dashes. */
export interface JoinClub {
  code: string;
  /** To ask for your child instead. */
  child?: string | null | undefined;
  /** What your child will see. Send the `name` that you were shown. */
  club_name?: string | null | undefined;
}

/** A code is read whatever its case, spaces or dashes. */
export interface JoinCode {
  code: string;
}

/** What a join code is for. It names nobody. */
export interface JoinPreview {
  code: string;
  game: string;
  status: MatchStatus;
  seat_count: number;
  free_seats: number;
  clock: Clock;
  options: GameOptions;
  rated: boolean;
}

/** `you` is null until a rated match of yours has counted. */
export interface Leaderboard {
  results: Array<Standing>;
  /** The next page's URL. */
  next: string | null;
  you: OwnStanding | null;
}

/**
 * `starting` is true from the start until every match is dealt. `standings` are by group
 * and place, and leave out any of the `entrants` with nobody to play. Children are listed
 * only for each other, their guardians and the club's leaders.
 */
export interface League {
  id: string;
  club: string;
  game: string;
  status: LeagueStatus;
  options: GameOptions;
  clock: Clock;
  created_at: string;
  started_at: string | null;
  ends_at: string;
  ended_at: string | null;
  warning: string | null;
  starting: boolean;
  entrants: Array<Player>;
  standings: Array<LeagueStanding>;
}

/** A win gives 2 points and a tie 1. Somebody who has `left` forfeited the rest. */
export interface LeagueStanding {
  player: Player;
  group: number;
  /** In the group. It can be shared. */
  place: number;
  points: number;
  played: number;
  won: number;
  tied: number;
  lost: number;
  left: boolean;
}

/** `warning` says, in your language, if matches are unlikely to finish by `ends_at`. */
export interface LeagueSummary {
  id: string;
  club: string;
  game: string;
  status: LeagueStatus;
  options: GameOptions;
  clock: Clock;
  created_at: string;
  started_at: string | null;
  ends_at: string;
  ended_at: string | null;
  warning: string | null;
}

/** `deadline` is your own. `updated_at` also shows changes that are not moves. */
export interface LiveMatch {
  id: string;
  game: string;
  status: MatchStatus;
  version: number;
  updated_at: string;
  my_turn: boolean;
  deadline: string | null;
}

/** A match as the caller may see it. `view` is null before the start. */
export interface Match {
  id: string;
  game: string;
  status: MatchStatus;
  version: number;
  visibility: MatchVisibility;
  join_code: string | null;
  join_url: string | null;
  host: Player;
  seat_count: number;
  seating: MatchSeating;
  rules_version: number;
  created_at: string;
  started_at: string | null;
  ended_at: string | null;
  updated_at: string;
  paused_by_staff: boolean;
  /** When a players' pause ends by itself. */
  paused_until: string | null;
  nudged_at: string | null;
  options: GameOptions;
  clock: Clock;
  seats: Array<Seat>;
  invited: Array<Player>;
  free_seats: number;
  rematch: string | null;
  rematch_of: string | null;
  /** The match into which this lobby was merged. */
  successor: string | null;
  you: number | null;
  waiting_on: Array<Question>;
  fairness: Fairness;
  rated: boolean;
  /** Once a rated match is over. */
  rating_status: MatchRatingStatus | null;
  /** When it rises, fetch the phrases again. */
  phrases_heard: number;
  phrases_muted: boolean;
  /** If set, players cannot pause it, or call it off alone. */
  league: string | null;
  view: GameView | null;
  legal_actions: Array<GameAction>;
}

/**
 * A match without its table. A seat is held for each of `invited`. A spectator sees no
 * `invited`, `join_code` or rematch, but a guardian who watches sees the first two as
 * their child does. `rematch` is set while you are seated or invited in it, and
 * `rematch_of` if you can open it.
 */
export interface MatchSummary {
  id: string;
  game: string;
  status: MatchStatus;
  version: number;
  visibility: MatchVisibility;
  join_code: string | null;
  join_url: string | null;
  host: Player;
  seat_count: number;
  seating: MatchSeating;
  rules_version: number;
  created_at: string;
  started_at: string | null;
  ended_at: string | null;
  updated_at: string;
  paused_by_staff: boolean;
  /** When a players' pause ends by itself. */
  paused_until: string | null;
  nudged_at: string | null;
  options: GameOptions;
  clock: Clock;
  seats: Array<Seat>;
  invited: Array<Player>;
  free_seats: number;
  rematch: string | null;
  rematch_of: string | null;
  /** The match into which this lobby was merged. */
  successor: string | null;
  you: number | null;
  waiting_on: Array<Question>;
  fairness: Fairness;
  rated: boolean;
  /** Once a rated match is over. */
  rating_status: MatchRatingStatus | null;
  /** When it rises, fetch the phrases again. */
  phrases_heard: number;
  phrases_muted: boolean;
  /** If set, players cannot pause it, or call it off alone. */
  league: string | null;
}

/** A log entry. What the caller may not see is null until the match is over. */
export interface Move {
  number: number;
  seat: number | null;
  by: MoveBy;
  action: LoggedAction;
  events: Array<GameEvent>;
  at: string;
  /** Only where it is asked for. */
  replay?: Array<Frame> | null | undefined;
}

/** The match afterwards, and the first page of its log after the version that you sent. */
export interface MoveResult {
  match: Match;
  moves: Array<Move>;
}

/** A username has at most 40 characters and no @. `email` is sent a link to verify it. */
export interface NewAccount {
  username: string;
  password: string;
  email?: string | null | undefined;
}

export interface NewBots {
  /** By default, `"normal"`. */
  bot_level?: SeatBotLevel | undefined;
}

/** Strangers never see a nickname. It has at most 40 characters, and is filtered. */
export interface NewChild {
  nickname: string;
  device_name?: string | null | undefined;
  /** Without it, the token ends when you change yours or sign out everywhere. */
  password?: string | null | undefined;
}

/** `value` is JSON of any type, of up to 16 KB and 15 levels. */
export interface NewDataValue {
  value: unknown;
}

export interface NewDevice {
  device_name?: string | null | undefined;
  /** Without it, the token ends when you change yours or sign out everywhere. */
  password?: string | null | undefined;
}

export interface NewGuest {
  device_name?: string | null | undefined;
}

export interface NewInvitations {
  /** Usernames or ids. A seat is held for each. */
  invite: Array<string>;
}

/** Its matches have two seats, and no vacations whatever the `clock` says. */
export interface NewLeague<G extends string = string> {
  club: string;
  game: G;
  /** At most a year away. */
  ends_at: string;
  options?: GameOptionsFor<G> | undefined;
  clock?: ClockSettings | undefined;
}

/** `/games` gives each game's slug, seat counts and options. */
export interface NewMatch<G extends string = string> {
  game: G;
  seat_count: number;
  options?: GameOptionsFor<G> | undefined;
  clock?: ClockSettings | undefined;
  /** By default, `"private"`. */
  visibility?: MatchVisibility | undefined;
  /** By default, `"random"`. */
  seating?: MatchSeating | undefined;
  /** How many of the seats bots take. By default, `0`. */
  bots?: number | undefined;
  /** Usernames or ids. A seat is held for each. */
  invite?: Array<string> | undefined;
  /** It needs standard options, and no bot or child. By default, `false`. */
  rated?: boolean | undefined;
  /** By default, `"normal"`. */
  bot_level?: SeatBotLevel | undefined;
}

/** `version` is the one that the player was looking at; `action`, one of `legal_actions`. */
export interface NewMove {
  version: number;
  action: Sent<GameAction>;
}

export interface NewPhrase {
  phrase: PhrasePhrase;
}

/**
 * Each turn is an action, and then its fallbacks. No turns clears the plan. With the
 * `version` that the player was looking at, sending it again cannot play it again.
 */
export interface NewPlan {
  turns: Array<Array<Sent<GameAction>>>;
  version?: number | null | undefined;
}

/** `match` tells staff where to look. */
export interface NewReport {
  reason: NewReportReason;
  match?: string | null | undefined;
}

export interface NewVacation {
  until: string;
}

/** `text` is in your language. To word it yourself, `message` says which text it is. */
export interface Notice {
  id: string;
  kind: NoticeKind;
  match: string | null;
  text: string;
  created_at: string;
  read: boolean;
  message: string | null;
  /** What the text names. People are ids. */
  params: Json;
}

/** Who runs the server, and where players find help, the terms and the privacy policy. */
export interface Operator {
  name: string;
  support_email: string | null;
  terms_url: string | null;
  privacy_url: string | null;
}

/** With your latest match together. */
export interface Opponent {
  player: Player;
  match: string;
  game: string;
  started_at: string;
}

export interface OptionalFriendName {
  name?: string | null | undefined;
}

/** `live` has those that wait on you first, by deadline. `recent` are the last 10 to end. */
export interface Overview {
  me: Player;
  invitations: Array<Invitation>;
  live: Array<MatchSummary>;
  recent: Array<MatchSummary>;
}

/** `place` is null if you are not on this leaderboard. One far down is `approximate`. */
export interface OwnStanding {
  place: number | null;
  approximate: boolean;
  rating: Rating;
}

/**
 * Medians of simulated matches, in which each person opens the app once a day. A wait is
 * one for a different person.
 */
export interface Pace {
  seat_count: number;
  waits: number;
  days: number;
}

/** `password` is the present one. */
export interface PasswordChange {
  password: string;
  new_password: string;
}

export interface PasswordReset {
  /** The link from the mail, or its last part. */
  token: string;
  password: string;
  device_name?: string | null | undefined;
}

export interface Phrase {
  player: Player;
  phrase: PhrasePhrase;
  text: string;
  at: string;
}

export interface PhraseChoice {
  phrase: PhrasePhrase;
  text: string;
}

/** `choices` are all that can be said. */
export interface PhrasePage {
  results: Array<Phrase>;
  /** The next page's URL. */
  next: string | null;
  choices: Array<PhraseChoice>;
}

/**
 * `turns` are those still to be played. `choices` are what you could plan at this
 * `version`. `dropped` says why a turn could not be played, until you move, set a plan or
 * dismiss it.
 */
export interface Plan {
  version: number;
  turns: Array<Array<GameAction>>;
  choices: Array<GameAction>;
  dropped: DroppedPlan | null;
}

/**
 * Show the `nickname` if there is one, or else the `username`. Both depend on who is
 * looking. A `deleted` account leaves an anonymous player.
 */
export interface Player {
  id: string;
  username: string;
  bot: boolean;
  deleted: boolean;
  /** A child's, if you may see it. */
  nickname: string | null;
  avatar: string | null;
}

export interface Preferences {
  /** By default, `"UTC"`. */
  time_zone: string;
  quiet_hours: QuietHours | null;
  /** Percentages of a turn's time. By default, `[50,90]`. */
  reminders: Array<number>;
  /** How each kind goes out, beyond the inbox. */
  channels: Record<string, Array<PreferencesChannels>>;
  /** False stops all mail, as unsubscribing does. By default, `true`. */
  email: boolean;
  /** When to mail a daily list of matches waiting on you. */
  digest_at: string | null;
  /** `friends` includes family. By default, `"anyone"`. */
  invites_from: PreferencesInvitesFrom;
  /** A BCP 47 tag. If null, `Accept-Language` decides. */
  locale: string | null;
  /** False takes you off the public ones. By default, `true`. */
  on_leaderboards: boolean;
  /** False mutes every table. By default, `true`. */
  hear_phrases: boolean;
}

/** Send `options` with a new match. `pace` assumes that everybody sets these `orders`. */
export interface Preset {
  slug: string;
  name: string;
  options: GameOptions;
  orders: GameOrders;
  pace: Array<Pace>;
}

/**
 * An RFC 9457 problem. `errors` comes with `invalid`, and `reason` with `illegal_action`.
 * A `forbidden` may have a `reason` too: `sign_in_again`, or `missing_friendship` with
 * `players`. So may `wrong_credentials`: `account_closed`. The server API has a few of its
 * own.
 */
export interface ProblemDetails {
  type: string;
  title: string;
  status: number;
  code: string;
  detail: string;
  errors?: Array<FieldError> | undefined;
  reason?: string | undefined;
  /** Whom it is about. */
  players?: Array<string> | undefined;
  /** Finds it in the server's log. */
  request_id?: string | undefined;
}

/**
 * The pace is from the last 100 moves of the last 10 matches with people, or else null.
 * `blocked` says whether you have blocked them.
 */
export interface Profile {
  player: Player;
  games: Array<GameRecord>;
  median_move_seconds: number | null;
  timeout_share: number | null;
  turns_counted: number;
  blocked: boolean;
  /** Over all games. */
  against_you: HeadToHead;
}

/** FCM takes `token` or `fid`, an installation id. APNs takes `token`, in hex. */
export interface PushAddress {
  provider: PushAddressProvider;
  token?: string | null | undefined;
  fid?: string | null | undefined;
  /** For APNs. The default is `production`. */
  environment?: PushAddressEnvironment | null | undefined;
}

/**
 * A waited-on seat. `since` is the move that asked it. While its clock is stopped,
 * `deadline` is null and `seconds_left` is not. Both include the reserve, which drains
 * from `bank_from`. That is null with no reserve, or a stopped clock.
 */
export interface Question {
  seat: number;
  since: number;
  deadline: string | null;
  seconds_left: number | null;
  bank_from: string | null;
}

/** You are seated only on these terms. Whatever is left out has its usual value. */
export interface QuickMatch<G extends string = string> {
  game: G;
  seat_count: number;
  clock?: ClockSettings | null | undefined;
  /** By default, `false`. */
  rated?: boolean | undefined;
  options?: GameOptionsFor<G> | undefined;
  preset?: string | null | undefined;
}

/** Local times, at most 12 hours apart. They may span midnight. */
export interface QuietHours {
  start: string;
  end: string;
}

/**
 * It is `provisional` until enough `matches` have been played out for it to mean
 * something.
 */
export interface Rating {
  value: number;
  provisional: boolean;
  matches: number;
}

export interface RatingChange {
  before: number;
  after: number;
}

/** With no `ids`, all are marked. */
export interface ReadNotifications {
  ids?: Array<string> | null | undefined;
}

/**
 * Matches with another person, that finished or that the player left before they were
 * aborted. A shared first place is a win. Matches with bots alone are only in
 * `against_bots`. A match that staff voided is left out.
 */
export interface GameRecord {
  game: string;
  played: number;
  won: number;
  against_bots: Tally;
  rating: Rating | null;
  against_you: HeadToHead;
}

/** A username has at most 40 characters and no @. `email` is sent a link to verify it. */
export interface Registration {
  username: string;
  password: string;
  email?: string | null | undefined;
  device_name?: string | null | undefined;
}

/** A higher `value` is better. The game's `score_names` has a label for each `name`. */
export interface ScorePart {
  name: string;
  value: number;
}

/**
 * `timeouts` counts those in a row. Spectators are not told of a vacation. `bank_seconds`
 * is what is left of its reserve. It does not count down: take off any time that has
 * passed since its `bank_from` in `waiting_on`.
 */
export interface Seat {
  seat: number;
  player: Player;
  status: SeatStatus;
  timeouts: number;
  bank_seconds: number;
  rank: number | null;
  /** Until each person has, anybody can call off. */
  has_moved: boolean;
  wants_pause: boolean;
  wants_call_off: boolean;
  vacation_until: string | null;
  rating_change: RatingChange | null;
  /** Most important first. Null before the deal, and once the seat is out. */
  score: Array<ScorePart> | null;
  /** Null for a person. */
  bot_level: SeatBotLevel | null;
}

/**
 * An app that is older than its platform's in `min_client_versions` should ask to be
 * updated. `min_client_version` is for other platforms. An app whose user has not accepted
 * `terms_version` should show them the terms.
 */
export interface Server {
  version: string;
  time: string;
  min_client_version: string | null;
  terms_version: string | null;
  sign_in_with: Array<string>;
  languages: Array<string>;
  operator: Operator;
  /** The providers that are set up. */
  push_by: Array<string>;
  /** If not, no address can be verified and no password reset. */
  sends_mail: boolean;
  /** Who may play strangers. */
  public_play: ServerPublicPlay;
  min_client_versions: ClientVersions;
  /** What a player may choose. */
  avatars: Array<string>;
  announcement: Announcement | null;
}

/** The server keeps only a hash of the token. */
export interface Session {
  token: string;
  user: User;
}

/** `orders` are your default orders, by game. */
export interface Settings {
  user: User;
  preferences: Preferences;
  vacation: Vacation;
  orders: Json;
}

export interface Standing {
  place: number;
  player: Player;
  rating: Rating;
}

/** `action` is one of your `legal_actions`. */
export interface Suggestion {
  action: GameAction;
}

/**
 * `matches` are the open, active and paused ones that you have not left, newest first.
 * `badge` is the number for the app's icon: `my_turn` and `invitations` together.
 */
export interface Summary {
  my_turn: number;
  unread: number;
  invitations: number;
  matches: Array<LiveMatch>;
  badge: number;
}

export interface Tally {
  played: number;
  won: number;
}

/** `version` is the `terms_version` of `/meta`, as it was when the user was shown them. */
export interface Terms {
  version: string;
}

/** A code is read whatever its case, spaces or dashes. */
export interface Transfer {
  code: string;
  device_name?: string | null | undefined;
}

export interface TransferCode {
  code: string;
  expires_at: string;
}

/** `moves` are the latest 100 at most, each with its `replay`. */
export interface Updates {
  match: Match;
  moves: Array<Move>;
}

/**
 * `email` is the address given last. Mail goes to `verified_email`, the last one proven.
 * Other people see you as `shown_as`. `name_problem` says why, if that is not your
 * `username`.
 */
export interface User {
  id: string;
  username: string;
  email: string | null;
  created_at: string;
  guest: boolean;
  email_verified: boolean;
  verified_email: string | null;
  shown_as: string;
  name_problem: UserNameProblem | null;
  /** Staff chose the name, and you cannot change it. */
  name_locked: boolean;
  /** A child's first guardian. */
  guardian: string | null;
  nickname: string | null;
  /** The last accepted, by you or a guardian. */
  terms_version: string | null;
  terms_accepted_at: string | null;
  has_password: boolean;
  /** A guardian set them, so you cannot change them or your time zone. */
  quiet_hours_locked: boolean;
  avatar: string | null;
}

/**
 * A new `email` is sent a link to verify it. Null removes the address, or the avatar. Any
 * change of address needs the `password`, if the account has one.
 */
export interface UserChanges {
  username?: string | undefined;
  email?: string | null | undefined;
  password?: string | null | undefined;
  avatar?: string | null | undefined;
}

/** `until` is null when you are not away. `seconds_left` is the rest of your allowance. */
export interface Vacation {
  until: string | null;
  seconds_left: number;
}

/** `password` is needed unless the bearer token is that of the link's account. */
export interface Verification {
  /** The link from the mail, or its last part. */
  token: string;
  password?: string | null | undefined;
}

/** The deal: always move 1. */
export interface ServerStart {
  $kind: "ServerStart";
  type: "start";
}

/** The seat's time ran out, and the game carries on without its choice. */
export interface ServerTimeout {
  $kind: "ServerTimeout";
  type: "timeout";
}

/** The seat leaves by its own choice. */
export interface ServerResign {
  $kind: "ServerResign";
  type: "resign";
}

/** The seat is made to leave. */
export interface ServerForfeit {
  $kind: "ServerForfeit";
  type: "forfeit";
}

/** The match ends where it stands, and the seats rank by their scores. */
export interface ServerDecideByScore {
  $kind: "ServerDecideByScore";
  type: "decide_by_score";
}

/** The match ends with no ranks. */
export interface ServerAbort {
  $kind: "ServerAbort";
  type: "abort";
}

/** The first event of every log, with all that is needed to lay out an empty table. */
export interface ServerMatchStarted {
  $kind: "ServerMatchStarted";
  type: "match_started";
  rules_version: number;
  seat_count: number;
  options: Json;
  commitment: string;
}

/** The match's shuffle with this number was made. A later event holds its result. */
export interface ServerShuffled {
  $kind: "ServerShuffled";
  type: "shuffled";
  number: number;
}

/** The match's roll with this number was made. Rolls and shuffles are numbered together. */
export interface ServerRolledFromSeed {
  $kind: "ServerRolledFromSeed";
  type: "rolled_from_seed";
  number: number;
}

/** A seat is out of the match. */
export interface ServerSeatLeft {
  $kind: "ServerSeatLeft";
  type: "seat_left";
  seat: number;
  how: ServerSeatLeftHow;
}

/** The match now waits on `seats`. Those in `asked` were given a new question. */
export interface ServerWaiting {
  $kind: "ServerWaiting";
  type: "waiting";
  seats: Array<number>;
  asked: Array<number>;
}

/** The match is over, with each seat's rank in seat order. */
export interface ServerMatchFinished {
  $kind: "ServerMatchFinished";
  type: "match_finished";
  ranks: Array<number>;
}

/** The match is over, with no ranks. */
export interface ServerMatchAborted {
  $kind: "ServerMatchAborted";
  type: "match_aborted";
}

export interface AnimalManiacsOptions {
  $kind: "AnimalManiacsOptions";
  /** The seat that plays first. By default, `0`. */
  first_seat?: number | undefined;
  /** If unset, 1 for two or three seats, and 2 for more. */
  triplets_to_win?: number | null | undefined;
  /** Turns that each seat gets before the zoos close. By default, `30`. */
  turns_each?: number | undefined;
}

export interface AnimalManiacsOrders {
  $kind: "AnimalManiacsOrders";
  /** The card to defend an animal with. By default, `"ask"`. */
  defend?: AnimalManiacsOrdersDefend | undefined;
  /** Overrides `defend` for these species. */
  defend_animals?: Record<string, AnimalManiacsOrdersDefendAnimals> | undefined;
}

export interface AnimalManiacsView {
  $kind: "AnimalManiacsView";
  type: "animal-maniacs";
  phase: AnimalManiacsViewPhase;
  turn: number | null;
  borrow: AnimalManiacsBorrowView | null;
  wild: Array<AnimalManiacsAnimal>;
  bowl: number;
  deck: number;
  discard_pile: Array<number>;
  hand: Array<number> | null;
  zoos: Array<AnimalManiacsZooView>;
}

/** `card` is null for all but the borrower. */
export interface AnimalManiacsBorrowView {
  borrower: number;
  defender: number;
  animal: AnimalManiacsAnimal;
  card: number | null;
}

export interface AnimalManiacsZooView {
  seat: number;
  animals: Array<AnimalManiacsAnimal>;
  cards: number;
  turns_left: number;
}

/** Play a card for an animal in the wild, against the top card of the deck. */
export interface AnimalManiacsCapture {
  $kind: "AnimalManiacsCapture";
  type: "capture";
  animal: AnimalManiacsAnimal;
  card: number;
}

/** Play a card face down for an animal in another seat's zoo. */
export interface AnimalManiacsBorrow {
  $kind: "AnimalManiacsBorrow";
  type: "borrow";
  seat: number;
  animal: AnimalManiacsAnimal;
  card: number;
}

/** Answer a borrow with a card. */
export interface AnimalManiacsDefend {
  $kind: "AnimalManiacsDefend";
  type: "defend";
  card: number;
}

/** The wild and each zoo, in seat order, got their first animals. */
export interface AnimalManiacsAnimalsDealt {
  $kind: "AnimalManiacsAnimalsDealt";
  type: "animals_dealt";
  wild: Array<AnimalManiacsAnimal>;
  zoos: Array<Array<AnimalManiacsAnimal>>;
  /** Null until the match is over. */
  bowl: Array<AnimalManiacsAnimal> | null;
}

/** There is a new deck: at the deal, or made from the discard pile. */
export interface AnimalManiacsDeckShuffled {
  $kind: "AnimalManiacsDeckShuffled";
  type: "deck_shuffled";
  /** Null until the match is over. */
  deck: Array<number> | null;
}

/** Cards went from the top of the deck to a hand. They are listed ascending. */
export interface AnimalManiacsCardsDealt {
  $kind: "AnimalManiacsCardsDealt";
  type: "cards_dealt";
  seat: number;
  count: number;
  /** Null for all but its own seat until the match is over. */
  cards: Array<number> | null;
}

/** The turn came to this seat. */
export interface AnimalManiacsTurnPassed {
  $kind: "AnimalManiacsTurnPassed";
  type: "turn_passed";
  seat: number;
}

/** The seat spent one of its turns. */
export interface AnimalManiacsTurnUsed {
  $kind: "AnimalManiacsTurnUsed";
  type: "turn_used";
  seat: number;
  turns_left: number;
}

/** The seat's card met the animal's card from the deck. Both were discarded, in that order. */
export interface AnimalManiacsCaptureTried {
  $kind: "AnimalManiacsCaptureTried";
  type: "capture_tried";
  seat: number;
  animal: AnimalManiacsAnimal;
  card: number;
  animal_card: number;
  won: boolean;
}

/** The top animal of the bowl joined the wild. */
export interface AnimalManiacsAnimalReleased {
  $kind: "AnimalManiacsAnimalReleased";
  type: "animal_released";
  animal: AnimalManiacsAnimal;
}

/** The seat played a card face down for one of the defender's animals. */
export interface AnimalManiacsBorrowStarted {
  $kind: "AnimalManiacsBorrowStarted";
  type: "borrow_started";
  seat: number;
  defender: number;
  animal: AnimalManiacsAnimal;
  /** Null for all but its own seat until the match is over. */
  card: number | null;
}

/** The borrower's card met the defender's. Both were discarded, in that order. */
export interface AnimalManiacsBorrowSettled {
  $kind: "AnimalManiacsBorrowSettled";
  type: "borrow_settled";
  seat: number;
  defender: number;
  animal: AnimalManiacsAnimal;
  card: number;
  defender_card: number;
  won: boolean;
}

/** One side left, and the face-down card went back to the borrower's hand. */
export interface AnimalManiacsBorrowCalledOff {
  $kind: "AnimalManiacsBorrowCalledOff";
  type: "borrow_called_off";
  seat: number;
  /** Null for all but its own seat until the match is over. */
  card: number | null;
}

/** A leaver's hand was shuffled into the deck, and its animals into the bowl. */
export interface AnimalManiacsZooReturned {
  $kind: "AnimalManiacsZooReturned";
  type: "zoo_returned";
  seat: number;
  /** Null until the match is over. */
  deck: Array<number> | null;
  /** Null until the match is over. */
  bowl: Array<AnimalManiacsAnimal> | null;
}

/** The turn came to a seat with none left, so the zoos are ranked as they stand. */
export interface AnimalManiacsZoosClosed {
  $kind: "AnimalManiacsZoosClosed";
  type: "zoos_closed";
}

/** Play a card for an animal in the wild, against the top card of the deck. */
export interface AnimalManiacsLoggedCapture {
  $kind: "AnimalManiacsLoggedCapture";
  type: "capture";
  animal: AnimalManiacsAnimal;
  card: number;
}

/** Play a card face down for an animal in another seat's zoo. */
export interface AnimalManiacsLoggedBorrow {
  $kind: "AnimalManiacsLoggedBorrow";
  type: "borrow";
  seat: number;
  animal: AnimalManiacsAnimal;
  /** Null for all but its own seat until the match is over. */
  card: number | null;
}

/** Answer a borrow with a card. */
export interface AnimalManiacsLoggedDefend {
  $kind: "AnimalManiacsLoggedDefend";
  type: "defend";
  card: number;
}

export interface TooManyMonkeysOptions {
  $kind: "TooManyMonkeysOptions";
  /** The seat that plays first. By default, `0`. */
  first_seat?: number | undefined;
  /** Cards in each row at the start. By default, `6`. */
  row_size?: number | undefined;
  /** The way the turn travels. By default, `"clockwise"`. */
  direction?: TooManyMonkeysOptionsDirection | undefined;
  /** Whether a wild monkey may fill a one-card row. By default, `false`. */
  wild_wins_game?: boolean | undefined;
}

export interface TooManyMonkeysOrders {
  $kind: "TooManyMonkeysOrders";
  /**
   * `when_forced` draws from the pile when the discard cannot be taken. `always` also takes
   * a discard that can be. By default, `"ask"`.
   */
  draw?: TooManyMonkeysOrdersDraw | undefined;
  /** Whether to swap a number for its wild. By default, `"ask"`. */
  swap_wild?: TooManyMonkeysOrdersSwapWild | undefined;
  /** `auto` puts a wild on the rarest number. By default, `"ask"`. */
  place_wild?: TooManyMonkeysOrdersPlaceWild | undefined;
  /** `auto` has the raccoon fetch the rarest number. By default, `"ask"`. */
  rummage?: TooManyMonkeysOrdersRummage | undefined;
  /** `leader` gives a Skip to whoever is ahead. By default, `"ask"`. */
  give_skip?: TooManyMonkeysOrdersGiveSkip | undefined;
  /** `leader` plays Do Not Disturb on whoever is ahead. By default, `"ask"`. */
  disturb?: TooManyMonkeysOrdersDisturb | undefined;
}

export interface TooManyMonkeysView {
  $kind: "TooManyMonkeysView";
  type: "too-many-monkeys";
  round: number;
  phase: TooManyMonkeysViewPhase;
  turn: number | null;
  held: TooManyMonkeysCard | null;
  draw_pile: number;
  discard_pile: Array<TooManyMonkeysCard>;
  rows: Array<TooManyMonkeysRowView>;
}

export interface TooManyMonkeysRowView {
  seat: number;
  skip: boolean;
  slots: Array<TooManyMonkeysSlotView>;
}

/** `card` is null until somebody has seen it. */
export interface TooManyMonkeysSlotView {
  face_up: boolean;
  card: TooManyMonkeysCard | null;
}

/** Begin the turn with the top card of the draw pile or of the discard pile. */
export interface TooManyMonkeysDraw {
  $kind: "TooManyMonkeysDraw";
  type: "draw";
  source: TooManyMonkeysSource;
}

/** Put the held number in its position, and pick up the wild that stood in for it. */
export interface TooManyMonkeysSwapWild {
  $kind: "TooManyMonkeysSwapWild";
  type: "swap_wild";
}

/** Leave the wild where it is, and discard the held number. */
export interface TooManyMonkeysKeepWild {
  $kind: "TooManyMonkeysKeepWild";
  type: "keep_wild";
}

/** Put the held wild in a face-down position. */
export interface TooManyMonkeysPlaceWild {
  $kind: "TooManyMonkeysPlaceWild";
  type: "place_wild";
  position: number;
}

/** Have the raccoon fetch a number from the discard pile. */
export interface TooManyMonkeysRummage {
  $kind: "TooManyMonkeysRummage";
  type: "rummage";
  number: number;
}

/** Turn one of an opponent's face-up cards face down. */
export interface TooManyMonkeysDisturb {
  $kind: "TooManyMonkeysDisturb";
  type: "disturb";
  seat: number;
  position: number;
}

/** Make an opponent miss their next turn. */
export interface TooManyMonkeysGiveSkip {
  $kind: "TooManyMonkeysGiveSkip";
  type: "give_skip";
  seat: number;
}

/** All the cards were gathered and dealt again. */
export interface TooManyMonkeysRoundDealt {
  $kind: "TooManyMonkeysRoundDealt";
  type: "round_dealt";
  round: number;
  row_sizes: Array<number>;
  /** Null until the match is over. */
  rows: Array<Array<TooManyMonkeysCard>> | null;
  /** Null until the match is over. */
  draw_pile: Array<TooManyMonkeysCard> | null;
}

/** The turn came to a seat, which is to draw. */
export interface TooManyMonkeysTurnStarted {
  $kind: "TooManyMonkeysTurnStarted";
  type: "turn_started";
  seat: number;
}

/** The chain stopped for a decision. */
export interface TooManyMonkeysChoiceOffered {
  $kind: "TooManyMonkeysChoiceOffered";
  type: "choice_offered";
  seat: number;
  phase: TooManyMonkeysChoiceOfferedPhase;
}

/** The discard pile became the new draw pile. */
export interface TooManyMonkeysPileReshuffled {
  $kind: "TooManyMonkeysPileReshuffled";
  type: "pile_reshuffled";
  /** Null until the match is over. */
  draw_pile: Array<TooManyMonkeysCard> | null;
}

/** The seat now holds the top card of one of the piles. */
export interface TooManyMonkeysCardDrawn {
  $kind: "TooManyMonkeysCardDrawn";
  type: "card_drawn";
  seat: number;
  source: TooManyMonkeysSource;
  card: TooManyMonkeysCard;
}

/** The seat now holds the card at this index of the discard pile, counted from the bottom. */
export interface TooManyMonkeysCardRummaged {
  $kind: "TooManyMonkeysCardRummaged";
  type: "card_rummaged";
  seat: number;
  index: number;
  card: TooManyMonkeysCard;
}

/** The held card went face up into the row, and the seat picked up what lay there. */
export interface TooManyMonkeysCardPlaced {
  $kind: "TooManyMonkeysCardPlaced";
  type: "card_placed";
  seat: number;
  position: number;
  card: TooManyMonkeysCard;
  picked_up: TooManyMonkeysCard;
}

/** The held card went on the discard pile. */
export interface TooManyMonkeysCardDiscarded {
  $kind: "TooManyMonkeysCardDiscarded";
  type: "card_discarded";
  seat: number;
  card: TooManyMonkeysCard;
}

/** Do Not Disturb turned a card in this seat's row face down. */
export interface TooManyMonkeysCardTurnedDown {
  $kind: "TooManyMonkeysCardTurnedDown";
  type: "card_turned_down";
  seat: number;
  position: number;
}

/** The held Skip went in front of this seat. */
export interface TooManyMonkeysSkipGiven {
  $kind: "TooManyMonkeysSkipGiven";
  type: "skip_given";
  seat: number;
}

/** The Skip in front of this seat went on the discard pile: it missed a turn, or left. */
export interface TooManyMonkeysSkipDiscarded {
  $kind: "TooManyMonkeysSkipDiscarded";
  type: "skip_discarded";
  seat: number;
}

/** The seat's row is all face up, and has `row_size` cards from now on. 0 wins the match. */
export interface TooManyMonkeysRoundWon {
  $kind: "TooManyMonkeysRoundWon";
  type: "round_won";
  seat: number;
  row_size: number;
}

/** The round ran through the draw pile too often, and ends with no winner. */
export interface TooManyMonkeysRoundStalled {
  $kind: "TooManyMonkeysRoundStalled";
  type: "round_stalled";
}

/** A leaver's row was shuffled into the draw pile. */
export interface TooManyMonkeysRowReturned {
  $kind: "TooManyMonkeysRowReturned";
  type: "row_returned";
  seat: number;
  /** Null until the match is over. */
  draw_pile: Array<TooManyMonkeysCard> | null;
}

/** Begin the turn with the top card of the draw pile or of the discard pile. */
export interface TooManyMonkeysLoggedDraw {
  $kind: "TooManyMonkeysLoggedDraw";
  type: "draw";
  source: TooManyMonkeysSource;
}

/** Put the held number in its position, and pick up the wild that stood in for it. */
export interface TooManyMonkeysLoggedSwapWild {
  $kind: "TooManyMonkeysLoggedSwapWild";
  type: "swap_wild";
}

/** Leave the wild where it is, and discard the held number. */
export interface TooManyMonkeysLoggedKeepWild {
  $kind: "TooManyMonkeysLoggedKeepWild";
  type: "keep_wild";
}

/** Put the held wild in a face-down position. */
export interface TooManyMonkeysLoggedPlaceWild {
  $kind: "TooManyMonkeysLoggedPlaceWild";
  type: "place_wild";
  position: number;
}

/** Have the raccoon fetch a number from the discard pile. */
export interface TooManyMonkeysLoggedRummage {
  $kind: "TooManyMonkeysLoggedRummage";
  type: "rummage";
  number: number;
}

/** Turn one of an opponent's face-up cards face down. */
export interface TooManyMonkeysLoggedDisturb {
  $kind: "TooManyMonkeysLoggedDisturb";
  type: "disturb";
  seat: number;
  position: number;
}

/** Make an opponent miss their next turn. */
export interface TooManyMonkeysLoggedGiveSkip {
  $kind: "TooManyMonkeysLoggedGiveSkip";
  type: "give_skip";
  seat: number;
}

export interface PreferencesChanges {
  /** By default, `"UTC"`. */
  time_zone?: string | undefined;
  quiet_hours?: QuietHours | null | undefined;
  /** Percentages of a turn's time. By default, `[50,90]`. */
  reminders?: Array<number> | undefined;
  /** How each kind goes out, beyond the inbox. */
  channels?: Record<string, Array<PreferencesChannels>> | undefined;
  /** False stops all mail, as unsubscribing does. By default, `true`. */
  email?: boolean | undefined;
  /** When to mail a daily list of matches waiting on you. */
  digest_at?: string | null | undefined;
  /** `friends` includes family. By default, `"anyone"`. */
  invites_from?: PreferencesInvitesFrom | undefined;
  /** A BCP 47 tag. If null, `Accept-Language` decides. */
  locale?: string | null | undefined;
  /** False takes you off the public ones. By default, `true`. */
  on_leaderboards?: boolean | undefined;
  /** False mutes every table. By default, `true`. */
  hear_phrases?: boolean | undefined;
}
