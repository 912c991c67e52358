// Generated from the OpenAPI document. Do not edit.
package turnpost

import java.time.Instant
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject

@JvmInline
public value class UserNameProblem(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val ContactDetails: UserNameProblem = UserNameProblem("contact_details")
        public val Abuse: UserNameProblem = UserNameProblem("abuse")
        public val Impersonation: UserNameProblem = UserNameProblem("impersonation")
        public val LookAlike: UserNameProblem = UserNameProblem("look_alike")
        public val GeneratedOnly: UserNameProblem = UserNameProblem("generated_only")
    }
}

@JvmInline
public value class ClockOnTimeout(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Skip: ClockOnTimeout = ClockOnTimeout("skip")
        public val Forfeit: ClockOnTimeout = ClockOnTimeout("forfeit")
        public val Bot: ClockOnTimeout = ClockOnTimeout("bot")
    }
}

@JvmInline
public value class ClubRole(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Leader: ClubRole = ClubRole("leader")
        public val Member: ClubRole = ClubRole("member")
    }
}

@JvmInline
public value class ClubJoiningStatus(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Member: ClubJoiningStatus = ClubJoiningStatus("member")
        public val Waiting: ClubJoiningStatus = ClubJoiningStatus("waiting")
    }
}

@JvmInline
public value class IdentityProvider(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Apple: IdentityProvider = IdentityProvider("apple")
        public val Google: IdentityProvider = IdentityProvider("google")
    }
}

@JvmInline
public value class MatchStatus(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Open: MatchStatus = MatchStatus("open")
        public val Active: MatchStatus = MatchStatus("active")
        public val Paused: MatchStatus = MatchStatus("paused")
        public val Finished: MatchStatus = MatchStatus("finished")
        public val Aborted: MatchStatus = MatchStatus("aborted")
    }
}

@JvmInline
public value class LeagueStatus(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Open: LeagueStatus = LeagueStatus("open")
        public val Active: LeagueStatus = LeagueStatus("active")
        public val Finished: LeagueStatus = LeagueStatus("finished")
        public val Cancelled: LeagueStatus = LeagueStatus("cancelled")
    }
}

@JvmInline
public value class MatchVisibility(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Private: MatchVisibility = MatchVisibility("private")
        public val Public: MatchVisibility = MatchVisibility("public")
    }
}

@JvmInline
public value class MatchSeating(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Random: MatchSeating = MatchSeating("random")
        public val Joined: MatchSeating = MatchSeating("joined")
    }
}

@JvmInline
public value class MatchRatingStatus(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Counted: MatchRatingStatus = MatchRatingStatus("counted")
        public val NotCounted: MatchRatingStatus = MatchRatingStatus("not_counted")
        public val Pending: MatchRatingStatus = MatchRatingStatus("pending")
        public val Voided: MatchRatingStatus = MatchRatingStatus("voided")
    }
}

@JvmInline
public value class MoveBy(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Player: MoveBy = MoveBy("player")
        public val Clock: MoveBy = MoveBy("clock")
        public val Orders: MoveBy = MoveBy("orders")
        public val Plan: MoveBy = MoveBy("plan")
        public val Bot: MoveBy = MoveBy("bot")
        public val Staff: MoveBy = MoveBy("staff")
        public val System: MoveBy = MoveBy("system")
    }
}

@JvmInline
public value class SeatBotLevel(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Easy: SeatBotLevel = SeatBotLevel("easy")
        public val Normal: SeatBotLevel = SeatBotLevel("normal")
    }
}

@JvmInline
public value class PhrasePhrase(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val GoodGame: PhrasePhrase = PhrasePhrase("good_game")
        public val GoodLuck: PhrasePhrase = PhrasePhrase("good_luck")
        public val HaveFun: PhrasePhrase = PhrasePhrase("have_fun")
        public val Hello: PhrasePhrase = PhrasePhrase("hello")
        public val NiceMove: PhrasePhrase = PhrasePhrase("nice_move")
        public val Oops: PhrasePhrase = PhrasePhrase("oops")
        public val PlayAgain: PhrasePhrase = PhrasePhrase("play_again")
        public val SoClose: PhrasePhrase = PhrasePhrase("so_close")
        public val SorryIWasAway: PhrasePhrase = PhrasePhrase("sorry_i_was_away")
        public val TakeYourTime: PhrasePhrase = PhrasePhrase("take_your_time")
        public val ThankYou: PhrasePhrase = PhrasePhrase("thank_you")
        public val WellPlayed: PhrasePhrase = PhrasePhrase("well_played")
    }
}

@JvmInline
public value class NewReportReason(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Cheating: NewReportReason = NewReportReason("cheating")
        public val ChildSafety: NewReportReason = NewReportReason("child_safety")
        public val Harassment: NewReportReason = NewReportReason("harassment")
        public val OffensiveName: NewReportReason = NewReportReason("offensive_name")
        public val Other: NewReportReason = NewReportReason("other")
        public val Spam: NewReportReason = NewReportReason("spam")
        public val Stalling: NewReportReason = NewReportReason("stalling")
    }
}

@JvmInline
public value class NoticeKind(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val YourTurn: NoticeKind = NoticeKind("your_turn")
        public val Reminder: NoticeKind = NoticeKind("reminder")
        public val TimedOut: NoticeKind = NoticeKind("timed_out")
        public val Nudge: NoticeKind = NoticeKind("nudge")
        public val ChildsReminder: NoticeKind = NoticeKind("childs_reminder")
        public val MatchStarted: NoticeKind = NoticeKind("match_started")
        public val MatchFinished: NoticeKind = NoticeKind("match_finished")
        public val Invited: NoticeKind = NoticeKind("invited")
        public val InvitationDeclined: NoticeKind = NoticeKind("invitation_declined")
        public val Removed: NoticeKind = NoticeKind("removed")
        public val LobbyExpired: NoticeKind = NoticeKind("lobby_expired")
        public val LobbyMerged: NoticeKind = NoticeKind("lobby_merged")
        public val PauseProposed: NoticeKind = NoticeKind("pause_proposed")
        public val MatchPaused: NoticeKind = NoticeKind("match_paused")
        public val PauseEnding: NoticeKind = NoticeKind("pause_ending")
        public val MatchResumed: NoticeKind = NoticeKind("match_resumed")
        public val VacationEnded: NoticeKind = NoticeKind("vacation_ended")
        public val CallOffProposed: NoticeKind = NoticeKind("call_off_proposed")
        public val StaffAction: NoticeKind = NoticeKind("staff_action")
        public val ClubRequest: NoticeKind = NoticeKind("club_request")
        public val Clubmate: NoticeKind = NoticeKind("clubmate")
        public val Club: NoticeKind = NoticeKind("club")
        public val LeagueOpened: NoticeKind = NoticeKind("league_opened")
        public val LeagueStarted: NoticeKind = NoticeKind("league_started")
        public val LeagueFinished: NoticeKind = NoticeKind("league_finished")
        public val AccountUnused: NoticeKind = NoticeKind("account_unused")
        public val FriendAdded: NoticeKind = NoticeKind("friend_added")
        public val FriendRequest: NoticeKind = NoticeKind("friend_request")
        public val Family: NoticeKind = NoticeKind("family")
    }
}

@JvmInline
public value class PreferencesChannels(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Email: PreferencesChannels = PreferencesChannels("email")
        public val Push: PreferencesChannels = PreferencesChannels("push")
    }
}

@JvmInline
public value class PreferencesInvitesFrom(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Anyone: PreferencesInvitesFrom = PreferencesInvitesFrom("anyone")
        public val Friends: PreferencesInvitesFrom = PreferencesInvitesFrom("friends")
    }
}

@JvmInline
public value class PushAddressProvider(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Apns: PushAddressProvider = PushAddressProvider("apns")
        public val Fcm: PushAddressProvider = PushAddressProvider("fcm")
    }
}

@JvmInline
public value class PushAddressEnvironment(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Production: PushAddressEnvironment = PushAddressEnvironment("production")
        public val Sandbox: PushAddressEnvironment = PushAddressEnvironment("sandbox")
    }
}

@JvmInline
public value class SeatStatus(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Playing: SeatStatus = SeatStatus("playing")
        public val Resigned: SeatStatus = SeatStatus("resigned")
        public val Forfeited: SeatStatus = SeatStatus("forfeited")
        public val Eliminated: SeatStatus = SeatStatus("eliminated")
    }
}

@JvmInline
public value class ServerPublicPlay(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Everyone: ServerPublicPlay = ServerPublicPlay("everyone")
        public val Accounts: ServerPublicPlay = ServerPublicPlay("accounts")
        public val Nobody: ServerPublicPlay = ServerPublicPlay("nobody")
    }
}

@JvmInline
public value class ServerSeatLeftHow(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Eliminated: ServerSeatLeftHow = ServerSeatLeftHow("eliminated")
        public val Forfeited: ServerSeatLeftHow = ServerSeatLeftHow("forfeited")
        public val Resigned: ServerSeatLeftHow = ServerSeatLeftHow("resigned")
    }
}

@JvmInline
public value class AnimalManiacsOrdersDefend(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Ask: AnimalManiacsOrdersDefend = AnimalManiacsOrdersDefend("ask")
        public val Highest: AnimalManiacsOrdersDefend = AnimalManiacsOrdersDefend("highest")
        public val Lowest: AnimalManiacsOrdersDefend = AnimalManiacsOrdersDefend("lowest")
    }
}

@JvmInline
public value class AnimalManiacsOrdersDefendAnimals(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Ask: AnimalManiacsOrdersDefendAnimals = AnimalManiacsOrdersDefendAnimals("ask")
        public val Highest: AnimalManiacsOrdersDefendAnimals = AnimalManiacsOrdersDefendAnimals("highest")
        public val Lowest: AnimalManiacsOrdersDefendAnimals = AnimalManiacsOrdersDefendAnimals("lowest")
    }
}

@JvmInline
public value class AnimalManiacsViewPhase(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Act: AnimalManiacsViewPhase = AnimalManiacsViewPhase("act")
        public val Defend: AnimalManiacsViewPhase = AnimalManiacsViewPhase("defend")
        public val Over: AnimalManiacsViewPhase = AnimalManiacsViewPhase("over")
    }
}

@JvmInline
public value class AnimalManiacsAnimal(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Bear: AnimalManiacsAnimal = AnimalManiacsAnimal("bear")
        public val Camel: AnimalManiacsAnimal = AnimalManiacsAnimal("camel")
        public val Crocodile: AnimalManiacsAnimal = AnimalManiacsAnimal("crocodile")
        public val Elephant: AnimalManiacsAnimal = AnimalManiacsAnimal("elephant")
        public val Giraffe: AnimalManiacsAnimal = AnimalManiacsAnimal("giraffe")
        public val Hippo: AnimalManiacsAnimal = AnimalManiacsAnimal("hippo")
        public val Kangaroo: AnimalManiacsAnimal = AnimalManiacsAnimal("kangaroo")
        public val Lion: AnimalManiacsAnimal = AnimalManiacsAnimal("lion")
        public val Monkey: AnimalManiacsAnimal = AnimalManiacsAnimal("monkey")
        public val Penguin: AnimalManiacsAnimal = AnimalManiacsAnimal("penguin")
        public val Tiger: AnimalManiacsAnimal = AnimalManiacsAnimal("tiger")
        public val Zebra: AnimalManiacsAnimal = AnimalManiacsAnimal("zebra")
    }
}

@JvmInline
public value class TooManyMonkeysOptionsDirection(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Clockwise: TooManyMonkeysOptionsDirection = TooManyMonkeysOptionsDirection("clockwise")
        public val Counterclockwise: TooManyMonkeysOptionsDirection = TooManyMonkeysOptionsDirection("counterclockwise")
    }
}

@JvmInline
public value class TooManyMonkeysOrdersDraw(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Always: TooManyMonkeysOrdersDraw = TooManyMonkeysOrdersDraw("always")
        public val Ask: TooManyMonkeysOrdersDraw = TooManyMonkeysOrdersDraw("ask")
        public val WhenForced: TooManyMonkeysOrdersDraw = TooManyMonkeysOrdersDraw("when_forced")
    }
}

@JvmInline
public value class TooManyMonkeysOrdersSwapWild(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Always: TooManyMonkeysOrdersSwapWild = TooManyMonkeysOrdersSwapWild("always")
        public val Ask: TooManyMonkeysOrdersSwapWild = TooManyMonkeysOrdersSwapWild("ask")
    }
}

@JvmInline
public value class TooManyMonkeysOrdersPlaceWild(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Ask: TooManyMonkeysOrdersPlaceWild = TooManyMonkeysOrdersPlaceWild("ask")
        public val Auto: TooManyMonkeysOrdersPlaceWild = TooManyMonkeysOrdersPlaceWild("auto")
    }
}

@JvmInline
public value class TooManyMonkeysOrdersRummage(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Ask: TooManyMonkeysOrdersRummage = TooManyMonkeysOrdersRummage("ask")
        public val Auto: TooManyMonkeysOrdersRummage = TooManyMonkeysOrdersRummage("auto")
    }
}

@JvmInline
public value class TooManyMonkeysOrdersGiveSkip(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Ask: TooManyMonkeysOrdersGiveSkip = TooManyMonkeysOrdersGiveSkip("ask")
        public val Leader: TooManyMonkeysOrdersGiveSkip = TooManyMonkeysOrdersGiveSkip("leader")
    }
}

@JvmInline
public value class TooManyMonkeysOrdersDisturb(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Ask: TooManyMonkeysOrdersDisturb = TooManyMonkeysOrdersDisturb("ask")
        public val Leader: TooManyMonkeysOrdersDisturb = TooManyMonkeysOrdersDisturb("leader")
    }
}

@JvmInline
public value class TooManyMonkeysViewPhase(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Disturb: TooManyMonkeysViewPhase = TooManyMonkeysViewPhase("disturb")
        public val Draw: TooManyMonkeysViewPhase = TooManyMonkeysViewPhase("draw")
        public val GiveSkip: TooManyMonkeysViewPhase = TooManyMonkeysViewPhase("give_skip")
        public val PlaceWild: TooManyMonkeysViewPhase = TooManyMonkeysViewPhase("place_wild")
        public val Rummage: TooManyMonkeysViewPhase = TooManyMonkeysViewPhase("rummage")
        public val SwapWild: TooManyMonkeysViewPhase = TooManyMonkeysViewPhase("swap_wild")
        public val Over: TooManyMonkeysViewPhase = TooManyMonkeysViewPhase("over")
    }
}

@JvmInline
public value class TooManyMonkeysCard(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val N1: TooManyMonkeysCard = TooManyMonkeysCard("1")
        public val N2: TooManyMonkeysCard = TooManyMonkeysCard("2")
        public val N3: TooManyMonkeysCard = TooManyMonkeysCard("3")
        public val N4: TooManyMonkeysCard = TooManyMonkeysCard("4")
        public val N5: TooManyMonkeysCard = TooManyMonkeysCard("5")
        public val N6: TooManyMonkeysCard = TooManyMonkeysCard("6")
        public val DoNotDisturb: TooManyMonkeysCard = TooManyMonkeysCard("do_not_disturb")
        public val Elephant: TooManyMonkeysCard = TooManyMonkeysCard("elephant")
        public val Giraffe: TooManyMonkeysCard = TooManyMonkeysCard("giraffe")
        public val Raccoon: TooManyMonkeysCard = TooManyMonkeysCard("raccoon")
        public val Skip: TooManyMonkeysCard = TooManyMonkeysCard("skip")
        public val Wild: TooManyMonkeysCard = TooManyMonkeysCard("wild")
    }
}

@JvmInline
public value class TooManyMonkeysSource(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Discard: TooManyMonkeysSource = TooManyMonkeysSource("discard")
        public val Pile: TooManyMonkeysSource = TooManyMonkeysSource("pile")
    }
}

@JvmInline
public value class TooManyMonkeysChoiceOfferedPhase(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val Disturb: TooManyMonkeysChoiceOfferedPhase = TooManyMonkeysChoiceOfferedPhase("disturb")
        public val Draw: TooManyMonkeysChoiceOfferedPhase = TooManyMonkeysChoiceOfferedPhase("draw")
        public val GiveSkip: TooManyMonkeysChoiceOfferedPhase = TooManyMonkeysChoiceOfferedPhase("give_skip")
        public val PlaceWild: TooManyMonkeysChoiceOfferedPhase = TooManyMonkeysChoiceOfferedPhase("place_wild")
        public val Rummage: TooManyMonkeysChoiceOfferedPhase = TooManyMonkeysChoiceOfferedPhase("rummage")
        public val SwapWild: TooManyMonkeysChoiceOfferedPhase = TooManyMonkeysChoiceOfferedPhase("swap_wild")
    }
}

@JvmInline
public value class ProblemCode(public val value: String) : Encodable {
    override fun toJson(): JsonElement = encode(value)

    public companion object {
        public val AlreadyLinked: ProblemCode = ProblemCode("already_linked")
        public val Forbidden: ProblemCode = ProblemCode("forbidden")
        public val GameUnavailable: ProblemCode = ProblemCode("game_unavailable")
        public val IdempotencyKeyReused: ProblemCode = ProblemCode("idempotency_key_reused")
        public val IdentityTaken: ProblemCode = ProblemCode("identity_taken")
        public val IllegalAction: ProblemCode = ProblemCode("illegal_action")
        public val Invalid: ProblemCode = ProblemCode("invalid")
        public val LastWayIn: ProblemCode = ProblemCode("last_way_in")
        public val LeagueNotOpen: ProblemCode = ProblemCode("league_not_open")
        public val LengthRequired: ProblemCode = ProblemCode("length_required")
        public val Malformed: ProblemCode = ProblemCode("malformed")
        public val MatchNotActive: ProblemCode = ProblemCode("match_not_active")
        public val MatchNotOpen: ProblemCode = ProblemCode("match_not_open")
        public val MatchNotOver: ProblemCode = ProblemCode("match_not_over")
        public val NotAGuest: ProblemCode = ProblemCode("not_a_guest")
        public val NotFound: ProblemCode = ProblemCode("not_found")
        public val NotWaitedOn: ProblemCode = ProblemCode("not_waited_on")
        public val NotYourTurn: ProblemCode = ProblemCode("not_your_turn")
        public val PreconditionFailed: ProblemCode = ProblemCode("precondition_failed")
        public val QuotaExceeded: ProblemCode = ProblemCode("quota_exceeded")
        public val RequestTimeout: ProblemCode = ProblemCode("request_timeout")
        public val ServerError: ProblemCode = ProblemCode("server_error")
        public val StaleVersion: ProblemCode = ProblemCode("stale_version")
        public val Throttled: ProblemCode = ProblemCode("throttled")
        public val TooFewPlayers: ProblemCode = ProblemCode("too_few_players")
        public val TooLarge: ProblemCode = ProblemCode("too_large")
        public val Unauthenticated: ProblemCode = ProblemCode("unauthenticated")
        public val Unavailable: ProblemCode = ProblemCode("unavailable")
        public val UnsupportedMediaType: ProblemCode = ProblemCode("unsupported_media_type")
        public val WrongCredentials: ProblemCode = ProblemCode("wrong_credentials")
    }
}

public sealed interface GameOptions : Encodable {
    /** What it was decoded from. Fields that this SDK does not know are sent back too. */
    public val received: JsonObject

    public companion object {
        public fun fromJson(json: JsonObject, game: String): GameOptions = when {
            game == "animal-maniacs" -> AnimalManiacsOptions.fromJson(json)
            game == "too-many-monkeys" -> TooManyMonkeysOptions.fromJson(json)
            else -> UnknownGameOptions(json)
        }
    }
}

/** Of a game or a type that is newer than this SDK. */
public data class UnknownGameOptions(override val received: JsonObject) : GameOptions {
    override fun toJson(): JsonObject = received
}

public sealed interface GameOrders : Encodable {
    /** What it was decoded from. Fields that this SDK does not know are sent back too. */
    public val received: JsonObject

    public companion object {
        public fun fromJson(json: JsonObject, game: String): GameOrders = when {
            game == "animal-maniacs" -> AnimalManiacsOrders.fromJson(json)
            game == "too-many-monkeys" -> TooManyMonkeysOrders.fromJson(json)
            else -> UnknownGameOrders(json)
        }
    }
}

/** Of a game or a type that is newer than this SDK. */
public data class UnknownGameOrders(override val received: JsonObject) : GameOrders {
    override fun toJson(): JsonObject = received
}

public sealed interface GameView : Encodable {
    /** What it was decoded from. Fields that this SDK does not know are sent back too. */
    public val received: JsonObject

    public companion object {
        public fun fromJson(json: JsonObject, game: String): GameView = when {
            game == "animal-maniacs" && json.type == "animal-maniacs" -> AnimalManiacsView.fromJson(json)
            game == "too-many-monkeys" && json.type == "too-many-monkeys" -> TooManyMonkeysView.fromJson(json)
            else -> UnknownGameView(json)
        }
    }
}

/** Of a game or a type that is newer than this SDK. */
public data class UnknownGameView(override val received: JsonObject) : GameView {
    override fun toJson(): JsonObject = received
}

public sealed interface GameAction : Encodable {
    /** What it was decoded from. Fields that this SDK does not know are sent back too. */
    public val received: JsonObject

    public companion object {
        public fun fromJson(json: JsonObject, game: String): GameAction = when {
            game == "animal-maniacs" && json.type == "capture" -> AnimalManiacsCapture.fromJson(json)
            game == "animal-maniacs" && json.type == "borrow" -> AnimalManiacsBorrow.fromJson(json)
            game == "animal-maniacs" && json.type == "defend" -> AnimalManiacsDefend.fromJson(json)
            game == "too-many-monkeys" && json.type == "draw" -> TooManyMonkeysDraw.fromJson(json)
            game == "too-many-monkeys" && json.type == "swap_wild" -> TooManyMonkeysSwapWild.fromJson(json)
            game == "too-many-monkeys" && json.type == "keep_wild" -> TooManyMonkeysKeepWild.fromJson(json)
            game == "too-many-monkeys" && json.type == "place_wild" -> TooManyMonkeysPlaceWild.fromJson(json)
            game == "too-many-monkeys" && json.type == "rummage" -> TooManyMonkeysRummage.fromJson(json)
            game == "too-many-monkeys" && json.type == "disturb" -> TooManyMonkeysDisturb.fromJson(json)
            game == "too-many-monkeys" && json.type == "give_skip" -> TooManyMonkeysGiveSkip.fromJson(json)
            else -> UnknownGameAction(json)
        }
    }
}

/** Of a game or a type that is newer than this SDK. */
public data class UnknownGameAction(override val received: JsonObject) : GameAction {
    override fun toJson(): JsonObject = received
}

public sealed interface LoggedAction : Encodable {
    /** What it was decoded from. Fields that this SDK does not know are sent back too. */
    public val received: JsonObject

    public companion object {
        public fun fromJson(json: JsonObject, game: String): LoggedAction = when {
            json.type == "start" -> ServerStart.fromJson(json)
            json.type == "timeout" -> ServerTimeout.fromJson(json)
            json.type == "resign" -> ServerResign.fromJson(json)
            json.type == "forfeit" -> ServerForfeit.fromJson(json)
            json.type == "decide_by_score" -> ServerDecideByScore.fromJson(json)
            json.type == "abort" -> ServerAbort.fromJson(json)
            game == "animal-maniacs" && json.type == "capture" -> AnimalManiacsLoggedCapture.fromJson(json)
            game == "animal-maniacs" && json.type == "borrow" -> AnimalManiacsLoggedBorrow.fromJson(json)
            game == "animal-maniacs" && json.type == "defend" -> AnimalManiacsLoggedDefend.fromJson(json)
            game == "too-many-monkeys" && json.type == "draw" -> TooManyMonkeysLoggedDraw.fromJson(json)
            game == "too-many-monkeys" && json.type == "swap_wild" -> TooManyMonkeysLoggedSwapWild.fromJson(json)
            game == "too-many-monkeys" && json.type == "keep_wild" -> TooManyMonkeysLoggedKeepWild.fromJson(json)
            game == "too-many-monkeys" && json.type == "place_wild" -> TooManyMonkeysLoggedPlaceWild.fromJson(json)
            game == "too-many-monkeys" && json.type == "rummage" -> TooManyMonkeysLoggedRummage.fromJson(json)
            game == "too-many-monkeys" && json.type == "disturb" -> TooManyMonkeysLoggedDisturb.fromJson(json)
            game == "too-many-monkeys" && json.type == "give_skip" -> TooManyMonkeysLoggedGiveSkip.fromJson(json)
            else -> UnknownLoggedAction(json)
        }
    }
}

/** Of a game or a type that is newer than this SDK. */
public data class UnknownLoggedAction(override val received: JsonObject) : LoggedAction {
    override fun toJson(): JsonObject = received
}

public sealed interface GameEvent : Encodable {
    /** What it was decoded from. Fields that this SDK does not know are sent back too. */
    public val received: JsonObject

    public companion object {
        public fun fromJson(json: JsonObject, game: String): GameEvent = when {
            json.type == "match_started" -> ServerMatchStarted.fromJson(json)
            json.type == "shuffled" -> ServerShuffled.fromJson(json)
            json.type == "rolled_from_seed" -> ServerRolledFromSeed.fromJson(json)
            json.type == "seat_left" -> ServerSeatLeft.fromJson(json)
            json.type == "waiting" -> ServerWaiting.fromJson(json)
            json.type == "match_finished" -> ServerMatchFinished.fromJson(json)
            json.type == "match_aborted" -> ServerMatchAborted.fromJson(json)
            game == "animal-maniacs" && json.type == "animals_dealt" -> AnimalManiacsAnimalsDealt.fromJson(json)
            game == "animal-maniacs" && json.type == "deck_shuffled" -> AnimalManiacsDeckShuffled.fromJson(json)
            game == "animal-maniacs" && json.type == "cards_dealt" -> AnimalManiacsCardsDealt.fromJson(json)
            game == "animal-maniacs" && json.type == "turn_passed" -> AnimalManiacsTurnPassed.fromJson(json)
            game == "animal-maniacs" && json.type == "turn_used" -> AnimalManiacsTurnUsed.fromJson(json)
            game == "animal-maniacs" && json.type == "capture_tried" -> AnimalManiacsCaptureTried.fromJson(json)
            game == "animal-maniacs" && json.type == "animal_released" -> AnimalManiacsAnimalReleased.fromJson(json)
            game == "animal-maniacs" && json.type == "borrow_started" -> AnimalManiacsBorrowStarted.fromJson(json)
            game == "animal-maniacs" && json.type == "borrow_settled" -> AnimalManiacsBorrowSettled.fromJson(json)
            game == "animal-maniacs" && json.type == "borrow_called_off" -> AnimalManiacsBorrowCalledOff.fromJson(json)
            game == "animal-maniacs" && json.type == "zoo_returned" -> AnimalManiacsZooReturned.fromJson(json)
            game == "animal-maniacs" && json.type == "zoos_closed" -> AnimalManiacsZoosClosed.fromJson(json)
            game == "too-many-monkeys" && json.type == "round_dealt" -> TooManyMonkeysRoundDealt.fromJson(json)
            game == "too-many-monkeys" && json.type == "turn_started" -> TooManyMonkeysTurnStarted.fromJson(json)
            game == "too-many-monkeys" && json.type == "choice_offered" -> TooManyMonkeysChoiceOffered.fromJson(json)
            game == "too-many-monkeys" && json.type == "pile_reshuffled" -> TooManyMonkeysPileReshuffled.fromJson(json)
            game == "too-many-monkeys" && json.type == "card_drawn" -> TooManyMonkeysCardDrawn.fromJson(json)
            game == "too-many-monkeys" && json.type == "card_rummaged" -> TooManyMonkeysCardRummaged.fromJson(json)
            game == "too-many-monkeys" && json.type == "card_placed" -> TooManyMonkeysCardPlaced.fromJson(json)
            game == "too-many-monkeys" && json.type == "card_discarded" -> TooManyMonkeysCardDiscarded.fromJson(json)
            game == "too-many-monkeys" && json.type == "card_turned_down" -> TooManyMonkeysCardTurnedDown.fromJson(json)
            game == "too-many-monkeys" && json.type == "skip_given" -> TooManyMonkeysSkipGiven.fromJson(json)
            game == "too-many-monkeys" && json.type == "skip_discarded" -> TooManyMonkeysSkipDiscarded.fromJson(json)
            game == "too-many-monkeys" && json.type == "round_won" -> TooManyMonkeysRoundWon.fromJson(json)
            game == "too-many-monkeys" && json.type == "round_stalled" -> TooManyMonkeysRoundStalled.fromJson(json)
            game == "too-many-monkeys" && json.type == "row_returned" -> TooManyMonkeysRowReturned.fromJson(json)
            else -> UnknownGameEvent(json)
        }
    }
}

/** Of a game or a type that is newer than this SDK. */
public data class UnknownGameEvent(override val received: JsonObject) : GameEvent {
    override fun toJson(): JsonObject = received
}

/** Plain text from staff. Show it until it ends. */
public data class Announcement(
    val text: String,
    val endsAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "text" to text,
        "ends_at" to endsAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Announcement {
            return Announcement(
                text = json["text"].asString(),
                endsAt = json["ends_at"].asInstant(),
            )
        }
    }
}

/** Send `authorization_code` too, or Apple's token cannot be revoked when the account goes. */
public data class AppleIdentityToken(
    val idToken: String,
    val nonce: String,
    val password: String? = null,
    val deviceName: String? = null,
    val authorizationCode: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id_token" to idToken,
        "nonce" to nonce,
        "password" ifGiven password,
        "device_name" ifGiven deviceName,
        "authorization_code" ifGiven authorizationCode,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AppleIdentityToken {
            return AppleIdentityToken(
                idToken = json["id_token"].asString(),
                nonce = json["nonce"].asString(),
                password = json["password"].orNull { it.asString() },
                deviceName = json["device_name"].orNull { it.asString() },
                authorizationCode = json["authorization_code"].orNull { it.asString() },
            )
        }
    }
}

/** With no `name`, your child sees the one in the request. */
public data class Approval(
    val name: String? = null,
    /** The ids of your other children to approve for, or true for all. By default, `false`. */
    val siblings: JsonElement? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "name" ifGiven name,
        "siblings" ifGiven siblings,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Approval {
            return Approval(
                name = json["name"].orNull { it.asString() },
                siblings = json["siblings"].orNull { it.asJsonElement() },
            )
        }
    }
}

public data class Block(
    val player: Player,
    val createdAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "created_at" to createdAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Block {
            return Block(
                player = Player.fromJson(json["player"].asJsonObject()),
                createdAt = json["created_at"].asInstant(),
            )
        }
    }
}

/** The child's account, and the same as a `player`. */
public data class Child(
    val id: String,
    val username: String,
    val email: String? = null,
    val createdAt: Instant,
    val guest: Boolean,
    val emailVerified: Boolean,
    val verifiedEmail: String? = null,
    val shownAs: String,
    val nameProblem: UserNameProblem? = null,
    /** Staff chose the name, and you cannot change it. */
    val nameLocked: Boolean,
    /** A child's first guardian. */
    val guardian: String? = null,
    val nickname: String? = null,
    /** The last accepted, by you or a guardian. */
    val termsVersion: String? = null,
    val termsAcceptedAt: Instant? = null,
    val hasPassword: Boolean,
    /** A guardian set them, so you cannot change them or your time zone. */
    val quietHoursLocked: Boolean,
    val avatar: String? = null,
    val player: Player,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "username" to username,
        "email" to email,
        "created_at" to createdAt,
        "guest" to guest,
        "email_verified" to emailVerified,
        "verified_email" to verifiedEmail,
        "shown_as" to shownAs,
        "name_problem" to nameProblem,
        "name_locked" to nameLocked,
        "guardian" to guardian,
        "nickname" to nickname,
        "terms_version" to termsVersion,
        "terms_accepted_at" to termsAcceptedAt,
        "has_password" to hasPassword,
        "quiet_hours_locked" to quietHoursLocked,
        "avatar" to avatar,
        "player" to player,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Child {
            return Child(
                id = json["id"].asString(),
                username = json["username"].asString(),
                email = json["email"].orNull { it.asString() },
                createdAt = json["created_at"].asInstant(),
                guest = json["guest"].asBoolean(),
                emailVerified = json["email_verified"].asBoolean(),
                verifiedEmail = json["verified_email"].orNull { it.asString() },
                shownAs = json["shown_as"].asString(),
                nameProblem = json["name_problem"].orNull { UserNameProblem(it.asString()) },
                nameLocked = json["name_locked"].asBoolean(),
                guardian = json["guardian"].orNull { it.asString() },
                nickname = json["nickname"].orNull { it.asString() },
                termsVersion = json["terms_version"].orNull { it.asString() },
                termsAcceptedAt = json["terms_accepted_at"].orNull { it.asInstant() },
                hasPassword = json["has_password"].asBoolean(),
                quietHoursLocked = json["quiet_hours_locked"].asBoolean(),
                avatar = json["avatar"].orNull { it.asString() },
                player = Player.fromJson(json["player"].asJsonObject()),
            )
        }
    }
}

/** Strangers never see a nickname. It has at most 40 characters, and is filtered. */
public data class ChildChanges(
    val nickname: String? = null,
    val avatar: Change<String>? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "nickname" ifGiven nickname,
        "avatar" ifGiven avatar,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ChildChanges {
            return ChildChanges(
                nickname = json["nickname"].orNull { it.asString() },
                avatar = json["avatar"].asChange { it.asString() },
            )
        }
    }
}

public data class ChildInClub(
    val player: Player,
    /** The name that they see for the club. */
    val clubName: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "club_name" to clubName,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ChildInClub {
            return ChildInClub(
                player = Player.fromJson(json["player"].asJsonObject()),
                clubName = json["club_name"].asString(),
            )
        }
    }
}

/** The oldest version of the operator's app that may be used on each platform. */
public data class ClientVersions(
    val ios: String? = null,
    val android: String? = null,
    val web: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "ios" to ios,
        "android" to android,
        "web" to web,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ClientVersions {
            return ClientVersions(
                ios = json["ios"].orNull { it.asString() },
                android = json["android"].orNull { it.asString() },
                web = json["web"].orNull { it.asString() },
            )
        }
    }
}

public data class Clock(
    val turnSeconds: Int,
    val onTimeout: ClockOnTimeout,
    val maxTimeouts: Int,
    val vacation: Boolean,
    val bankSeconds: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "turn_seconds" to turnSeconds,
        "on_timeout" to onTimeout,
        "max_timeouts" to maxTimeouts,
        "vacation" to vacation,
        "bank_seconds" to bankSeconds,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Clock {
            return Clock(
                turnSeconds = json["turn_seconds"].asInt(),
                onTimeout = ClockOnTimeout(json["on_timeout"].asString()),
                maxTimeouts = json["max_timeouts"].asInt(),
                vacation = json["vacation"].asBoolean(),
                bankSeconds = json["bank_seconds"].asInt(),
            )
        }
    }
}

/** The server sets the least `turn_seconds`, which is usually 60. */
public data class ClockSettings(
    /** By default, `86400`. */
    val turnSeconds: Int? = null,
    /** By default, `"skip"`. */
    val onTimeout: ClockOnTimeout? = null,
    /** By default, `3`. */
    val maxTimeouts: Int? = null,
    /** By default, `true`. */
    val vacation: Boolean? = null,
    /** Each seat's reserve for the whole match. By default, `0`. */
    val bankSeconds: Int? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "turn_seconds" ifGiven turnSeconds,
        "on_timeout" ifGiven onTimeout,
        "max_timeouts" ifGiven maxTimeouts,
        "vacation" ifGiven vacation,
        "bank_seconds" ifGiven bankSeconds,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ClockSettings {
            return ClockSettings(
                turnSeconds = json["turn_seconds"].orNull { it.asInt() },
                onTimeout = json["on_timeout"].orNull { ClockOnTimeout(it.asString()) },
                maxTimeouts = json["max_timeouts"].orNull { it.asInt() },
                vacation = json["vacation"].orNull { it.asBoolean() },
                bankSeconds = json["bank_seconds"].orNull { it.asInt() },
            )
        }
    }
}

/**
 * Only leaders get `code` and `join_url`. `role` is null if only your `children` are in
 * it. A child's `name` for the club is the one that their guardian saw.
 */
public data class Club(
    val id: String,
    val name: String,
    val code: String? = null,
    val joinUrl: String? = null,
    val role: ClubRole? = null,
    val children: List<ChildInClub>,
    val createdAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "name" to name,
        "code" to code,
        "join_url" to joinUrl,
        "role" to role,
        "children" to children,
        "created_at" to createdAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Club {
            return Club(
                id = json["id"].asString(),
                name = json["name"].asString(),
                code = json["code"].orNull { it.asString() },
                joinUrl = json["join_url"].orNull { it.asString() },
                role = json["role"].orNull { ClubRole(it.asString()) },
                children = json["children"].asList { ChildInClub.fromJson(it.asJsonObject()) },
                createdAt = json["created_at"].asInstant(),
            )
        }
    }
}

/** A place that you asked for. `player` is you or your child. */
public data class ClubJoining(
    val club: String,
    val name: String,
    val player: Player,
    val status: ClubJoiningStatus,
    val createdAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "club" to club,
        "name" to name,
        "player" to player,
        "status" to status,
        "created_at" to createdAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ClubJoining {
            return ClubJoining(
                club = json["club"].asString(),
                name = json["name"].asString(),
                player = Player.fromJson(json["player"].asJsonObject()),
                status = ClubJoiningStatus(json["status"].asString()),
                createdAt = json["created_at"].asInstant(),
            )
        }
    }
}

public data class ClubMember(
    val player: Player,
    val role: ClubRole,
    val child: Boolean,
    val joinedAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "role" to role,
        "child" to child,
        "joined_at" to joinedAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ClubMember {
            return ClubMember(
                player = Player.fromJson(json["player"].asJsonObject()),
                role = ClubRole(json["role"].asString()),
                child = json["child"].asBoolean(),
                joinedAt = json["joined_at"].asInstant(),
            )
        }
    }
}

/** A name has at most 40 characters, and is filtered. */
public data class ClubNaming(
    val name: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "name" to name,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ClubNaming {
            return ClubNaming(
                name = json["name"].asString(),
            )
        }
    }
}

/** Show a guardian `leaders` and `allows` before they ask for a place for their child. */
public data class ClubPreview(
    val name: String,
    val leaders: List<Player>,
    /** What joining allows, in your language. */
    val allows: List<String>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "name" to name,
        "leaders" to leaders,
        "allows" to allows,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ClubPreview {
            return ClubPreview(
                name = json["name"].asString(),
                leaders = json["leaders"].asList { Player.fromJson(it.asJsonObject()) },
                allows = json["allows"].asList { it.asString() },
            )
        }
    }
}

/** `guardians` is empty for an adult. */
public data class ClubRequest(
    val player: Player,
    val guardians: List<Player>,
    val createdAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "guardians" to guardians,
        "created_at" to createdAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ClubRequest {
            return ClubRequest(
                player = Player.fromJson(json["player"].asJsonObject()),
                guardians = json["guardians"].asList { Player.fromJson(it.asJsonObject()) },
                createdAt = json["created_at"].asInstant(),
            )
        }
    }
}

/**
 * `name` is what your child sees. Until you approve one it is null, and they see
 * `username`.
 */
public data class Clubmate(
    val player: Player,
    val guardians: List<Player>,
    val name: String? = null,
    val refused: Boolean,
    val joinedAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "guardians" to guardians,
        "name" to name,
        "refused" to refused,
        "joined_at" to joinedAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Clubmate {
            return Clubmate(
                player = Player.fromJson(json["player"].asJsonObject()),
                guardians = json["guardians"].asList { Player.fromJson(it.asJsonObject()) },
                name = json["name"].orNull { it.asString() },
                refused = json["refused"].asBoolean(),
                joinedAt = json["joined_at"].asInstant(),
            )
        }
    }
}

public data class ClubmateName(
    val player: String,
    val name: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "name" to name,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ClubmateName {
            return ClubmateName(
                player = json["player"].asString(),
                name = json["name"].asString(),
            )
        }
    }
}

public data class ClubmateNames(
    val names: List<ClubmateName>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "names" to names,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ClubmateNames {
            return ClubmateNames(
                names = json["names"].asList { ClubmateName.fromJson(it.asJsonObject()) },
            )
        }
    }
}

/** `password` is needed if the account has one. */
public data class Confirmation(
    val password: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "password" ifGiven password,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Confirmation {
            return Confirmation(
                password = json["password"].orNull { it.asString() },
            )
        }
    }
}

/** `username` may also be the e-mail address. */
public data class Credentials(
    val username: String,
    val password: String,
    val deviceName: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "username" to username,
        "password" to password,
        "device_name" ifGiven deviceName,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Credentials {
            return Credentials(
                username = json["username"].asString(),
                password = json["password"].asString(),
                deviceName = json["device_name"].orNull { it.asString() },
            )
        }
    }
}

/** Send `etag` as `If-Match` with your next write. It is in the `ETag` header too. */
public data class DataValue(
    val key: String,
    val value: JsonElement,
    val etag: String,
    val updatedAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "key" to key,
        "value" to value,
        "etag" to etag,
        "updated_at" to updatedAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): DataValue {
            return DataValue(
                key = json["key"].asString(),
                value = json["value"].asJsonElement(),
                etag = json["etag"].asString(),
                updatedAt = json["updated_at"].asInstant(),
            )
        }
    }
}

/** `order` is the game's `first_deck` as the log dealt it, by the shuffle with this number. */
public data class Deal(
    val seed: String,
    val shuffle: Int? = null,
    val order: List<String>? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "seed" to seed,
        "shuffle" to shuffle,
        "order" to order,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Deal {
            return Deal(
                seed = json["seed"].asString(),
                shuffle = json["shuffle"].orNull { it.asInt() },
                order = json["order"].orNull { it.asList { it.asString() } },
            )
        }
    }
}

/** What your profile keeps of matches that have been deleted. */
public data class DeletedMatches(
    val records: List<ExportedRecord>,
    val meetings: List<ExportedMeetings>,
    val pace: List<ExportedPace>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "records" to records,
        "meetings" to meetings,
        "pace" to pace,
    )

    public companion object {
        public fun fromJson(json: JsonObject): DeletedMatches {
            return DeletedMatches(
                records = json["records"].asList { ExportedRecord.fromJson(it.asJsonObject()) },
                meetings = json["meetings"].asList { ExportedMeetings.fromJson(it.asJsonObject()) },
                pace = json["pace"].asList { ExportedPace.fromJson(it.asJsonObject()) },
            )
        }
    }
}

/** `password` is needed if the account has one. */
public data class Deletion(
    val password: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "password" ifGiven password,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Deletion {
            return Deletion(
                password = json["password"].orNull { it.asString() },
            )
        }
    }
}

/** `last_seen_at` may be up to an hour behind. `current` marks the one that is asking. */
public data class Device(
    val id: String,
    val name: String,
    val createdAt: Instant,
    val lastSeenAt: Instant,
    val current: Boolean,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "name" to name,
        "created_at" to createdAt,
        "last_seen_at" to lastSeenAt,
        "current" to current,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Device {
            return Device(
                id = json["id"].asString(),
                name = json["name"].asString(),
                createdAt = json["created_at"].asInstant(),
                lastSeenAt = json["last_seen_at"].asInstant(),
                current = json["current"].asBoolean(),
            )
        }
    }
}

/** None of `turn` was legal at `version`. `reason` and `detail` are as for an illegal move. */
public data class DroppedPlan(
    val version: Int,
    val turn: List<GameAction>,
    val reason: String,
    val detail: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "version" to version,
        "turn" to turn,
        "reason" to reason,
        "detail" to detail,
    )

    public companion object {
        public fun fromJson(json: JsonObject, game: String): DroppedPlan {
            return DroppedPlan(
                version = json["version"].asInt(),
                turn = json["turn"].asList { GameAction.fromJson(it.asJsonObject(), game) },
                reason = json["reason"].asString(),
                detail = json["detail"].asString(),
            )
        }
    }
}

public data class Entrant(
    /** To act for your child instead. */
    val child: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "child" ifGiven child,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Entrant {
            return Entrant(
                child = json["child"].orNull { it.asString() },
            )
        }
    }
}

public data class Export(
    val defaultOrders: Map<String, JsonObject>,
    val invitations: List<ExportedInvitation>,
    val matches: List<ExportedMatch>,
    val vacations: List<ExportedVacation>,
    val phrases: List<ExportedPhrase>,
    val ratings: Map<String, Rating>,
    /** As an earlier rating model, or matches that are deleted, left them. */
    val openingRatings: Map<String, Rating>,
    val clubs: List<ExportedMembership>,
    val leagueEntries: List<ExportedEntry>,
    /** Who you are to the operator's servers. */
    val externalId: String? = null,
    val lastUsedAt: Instant,
    /** When the warning went out that this account is unused. */
    val warnedAt: Instant? = null,
    val deletedMatches: DeletedMatches,
    val user: User,
    val generatedName: String,
    val formerNames: List<String>,
    /** The one that your app last asked for. */
    val seenLanguage: String,
    val appData: List<DataValue>,
    val devices: List<ExportedDevice>,
    val blocks: List<ExportedBlock>,
    val friendCode: String? = null,
    val friends: List<ExportedFriend>,
    val friendRequests: List<ExportedFriendRequest>,
    /** Or whose friendship you ended. */
    val friendsRefused: List<String>,
    /** Each has an export of their own. */
    val children: List<String>,
    /** Those of your family, yourself aside. */
    val guardians: List<String>,
    val identities: List<Identity>,
    val reports: List<ExportedReport>,
    val preferences: Preferences,
    val notices: List<ExportedNotice>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "default_orders" to defaultOrders,
        "invitations" to invitations,
        "matches" to matches,
        "vacations" to vacations,
        "phrases" to phrases,
        "ratings" to ratings,
        "opening_ratings" to openingRatings,
        "clubs" to clubs,
        "league_entries" to leagueEntries,
        "external_id" to externalId,
        "last_used_at" to lastUsedAt,
        "warned_at" to warnedAt,
        "deleted_matches" to deletedMatches,
        "user" to user,
        "generated_name" to generatedName,
        "former_names" to formerNames,
        "seen_language" to seenLanguage,
        "app_data" to appData,
        "devices" to devices,
        "blocks" to blocks,
        "friend_code" to friendCode,
        "friends" to friends,
        "friend_requests" to friendRequests,
        "friends_refused" to friendsRefused,
        "children" to children,
        "guardians" to guardians,
        "identities" to identities,
        "reports" to reports,
        "preferences" to preferences,
        "notices" to notices,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Export {
            return Export(
                defaultOrders = json["default_orders"].asMap { it.asJsonObject() },
                invitations = json["invitations"].asList { ExportedInvitation.fromJson(it.asJsonObject()) },
                matches = json["matches"].asList { ExportedMatch.fromJson(it.asJsonObject()) },
                vacations = json["vacations"].asList { ExportedVacation.fromJson(it.asJsonObject()) },
                phrases = json["phrases"].asList { ExportedPhrase.fromJson(it.asJsonObject()) },
                ratings = json["ratings"].asMap { Rating.fromJson(it.asJsonObject()) },
                openingRatings = json["opening_ratings"].asMap { Rating.fromJson(it.asJsonObject()) },
                clubs = json["clubs"].asList { ExportedMembership.fromJson(it.asJsonObject()) },
                leagueEntries = json["league_entries"].asList { ExportedEntry.fromJson(it.asJsonObject()) },
                externalId = json["external_id"].orNull { it.asString() },
                lastUsedAt = json["last_used_at"].asInstant(),
                warnedAt = json["warned_at"].orNull { it.asInstant() },
                deletedMatches = DeletedMatches.fromJson(json["deleted_matches"].asJsonObject()),
                user = User.fromJson(json["user"].asJsonObject()),
                generatedName = json["generated_name"].asString(),
                formerNames = json["former_names"].asList { it.asString() },
                seenLanguage = json["seen_language"].asString(),
                appData = json["app_data"].asList { DataValue.fromJson(it.asJsonObject()) },
                devices = json["devices"].asList { ExportedDevice.fromJson(it.asJsonObject()) },
                blocks = json["blocks"].asList { ExportedBlock.fromJson(it.asJsonObject()) },
                friendCode = json["friend_code"].orNull { it.asString() },
                friends = json["friends"].asList { ExportedFriend.fromJson(it.asJsonObject()) },
                friendRequests = json["friend_requests"].asList { ExportedFriendRequest.fromJson(it.asJsonObject()) },
                friendsRefused = json["friends_refused"].asList { it.asString() },
                children = json["children"].asList { it.asString() },
                guardians = json["guardians"].asList { it.asString() },
                identities = json["identities"].asList { Identity.fromJson(it.asJsonObject()) },
                reports = json["reports"].asList { ExportedReport.fromJson(it.asJsonObject()) },
                preferences = Preferences.fromJson(json["preferences"].asJsonObject()),
                notices = json["notices"].asList { ExportedNotice.fromJson(it.asJsonObject()) },
            )
        }
    }
}

public data class ExportedBlock(
    val player: String,
    val createdAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "created_at" to createdAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedBlock {
            return ExportedBlock(
                player = json["player"].asString(),
                createdAt = json["created_at"].asInstant(),
            )
        }
    }
}

public data class ExportedClubmate(
    val player: String,
    val name: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "name" to name,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedClubmate {
            return ExportedClubmate(
                player = json["player"].asString(),
                name = json["name"].asString(),
            )
        }
    }
}

public data class ExportedDevice(
    val id: String,
    val name: String,
    val createdAt: Instant,
    val lastSeenAt: Instant,
    val current: Boolean,
    val pushProvider: String? = null,
    val pushAddress: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "name" to name,
        "created_at" to createdAt,
        "last_seen_at" to lastSeenAt,
        "current" to current,
        "push_provider" to pushProvider,
        "push_address" to pushAddress,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedDevice {
            return ExportedDevice(
                id = json["id"].asString(),
                name = json["name"].asString(),
                createdAt = json["created_at"].asInstant(),
                lastSeenAt = json["last_seen_at"].asInstant(),
                current = json["current"].asBoolean(),
                pushProvider = json["push_provider"].orNull { it.asString() },
                pushAddress = json["push_address"].orNull { it.asString() },
            )
        }
    }
}

public data class ExportedEntry(
    val league: String,
    val createdAt: Instant,
    val group: Int? = null,
    val leftAt: Instant? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "league" to league,
        "created_at" to createdAt,
        "group" to group,
        "left_at" to leftAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedEntry {
            return ExportedEntry(
                league = json["league"].asString(),
                createdAt = json["created_at"].asInstant(),
                group = json["group"].orNull { it.asInt() },
                leftAt = json["left_at"].orNull { it.asInstant() },
            )
        }
    }
}

public data class ExportedFriend(
    val player: String,
    val createdAt: Instant,
    /** For a child, the name that they see. */
    val name: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "created_at" to createdAt,
        "name" to name,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedFriend {
            return ExportedFriend(
                player = json["player"].asString(),
                createdAt = json["created_at"].asInstant(),
                name = json["name"].orNull { it.asString() },
            )
        }
    }
}

public data class ExportedFriendRequest(
    val child: String,
    val asker: String,
    val createdAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "child" to child,
        "asker" to asker,
        "created_at" to createdAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedFriendRequest {
            return ExportedFriendRequest(
                child = json["child"].asString(),
                asker = json["asker"].asString(),
                createdAt = json["created_at"].asInstant(),
            )
        }
    }
}

public data class ExportedInvitation(
    val match: String,
    val player: String,
    val sender: String? = null,
    val status: String,
    val createdAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "match" to match,
        "player" to player,
        "sender" to sender,
        "status" to status,
        "created_at" to createdAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedInvitation {
            return ExportedInvitation(
                match = json["match"].asString(),
                player = json["player"].asString(),
                sender = json["sender"].orNull { it.asString() },
                status = json["status"].asString(),
                createdAt = json["created_at"].asInstant(),
            )
        }
    }
}

/** `moves` are those of your own seat. */
public data class ExportedMatch(
    val match: MatchSummary,
    val orders: JsonObject,
    val moves: List<ExportedMove>,
    val plan: List<List<GameAction>>,
    val droppedPlan: DroppedPlan? = null,
    val planHistory: List<DroppedPlan>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "match" to match,
        "orders" to orders,
        "moves" to moves,
        "plan" to plan,
        "dropped_plan" to droppedPlan,
        "plan_history" to planHistory,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedMatch {
            val game = json["match"].asJsonObject()["game"].asString()
            return ExportedMatch(
                match = MatchSummary.fromJson(json["match"].asJsonObject()),
                orders = json["orders"].asJsonObject(),
                moves = json["moves"].asList { ExportedMove.fromJson(it.asJsonObject(), game) },
                plan = json["plan"].asList { it.asList { GameAction.fromJson(it.asJsonObject(), game) } },
                droppedPlan = json["dropped_plan"].orNull { DroppedPlan.fromJson(it.asJsonObject(), game) },
                planHistory = json["plan_history"].asList { DroppedPlan.fromJson(it.asJsonObject(), game) },
            )
        }
    }
}

/** `ahead` is how often you ranked above them. */
public data class ExportedMeetings(
    val opponent: String,
    val game: String,
    val played: Int,
    val ahead: Int,
    val behind: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "opponent" to opponent,
        "game" to game,
        "played" to played,
        "ahead" to ahead,
        "behind" to behind,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedMeetings {
            return ExportedMeetings(
                opponent = json["opponent"].asString(),
                game = json["game"].asString(),
                played = json["played"].asInt(),
                ahead = json["ahead"].asInt(),
                behind = json["behind"].asInt(),
            )
        }
    }
}

public data class ExportedMembership(
    val club: String,
    val name: String,
    val createdAt: Instant,
    val admittedAt: Instant? = null,
    val leadsSince: Instant? = null,
    /** For a child, the names that were approved. */
    val clubmates: List<ExportedClubmate>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "club" to club,
        "name" to name,
        "created_at" to createdAt,
        "admitted_at" to admittedAt,
        "leads_since" to leadsSince,
        "clubmates" to clubmates,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedMembership {
            return ExportedMembership(
                club = json["club"].asString(),
                name = json["name"].asString(),
                createdAt = json["created_at"].asInstant(),
                admittedAt = json["admitted_at"].orNull { it.asInstant() },
                leadsSince = json["leads_since"].orNull { it.asInstant() },
                clubmates = json["clubmates"].asList { ExportedClubmate.fromJson(it.asJsonObject()) },
            )
        }
    }
}

public data class ExportedMove(
    val number: Int,
    val by: String,
    val action: LoggedAction,
    val at: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "number" to number,
        "by" to by,
        "action" to action,
        "at" to at,
    )

    public companion object {
        public fun fromJson(json: JsonObject, game: String): ExportedMove {
            return ExportedMove(
                number = json["number"].asInt(),
                by = json["by"].asString(),
                action = LoggedAction.fromJson(json["action"].asJsonObject(), game),
                at = json["at"].asInstant(),
            )
        }
    }
}

public data class ExportedNotice(
    val kind: String,
    val match: String? = null,
    val text: String,
    val createdAt: Instant,
    val read: Boolean,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "kind" to kind,
        "match" to match,
        "text" to text,
        "created_at" to createdAt,
        "read" to read,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedNotice {
            return ExportedNotice(
                kind = json["kind"].asString(),
                match = json["match"].orNull { it.asString() },
                text = json["text"].asString(),
                createdAt = json["created_at"].asInstant(),
                read = json["read"].asBoolean(),
            )
        }
    }
}

/** A turn that timed out is null. */
public data class ExportedPace(
    val startedAt: Instant,
    val turnSeconds: List<Double?>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "started_at" to startedAt,
        "turn_seconds" to turnSeconds,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedPace {
            return ExportedPace(
                startedAt = json["started_at"].asInstant(),
                turnSeconds = json["turn_seconds"].asList { it.orNull { it.asDouble() } },
            )
        }
    }
}

public data class ExportedPhrase(
    val match: String,
    val phrase: String,
    val at: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "match" to match,
        "phrase" to phrase,
        "at" to at,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedPhrase {
            return ExportedPhrase(
                match = json["match"].asString(),
                phrase = json["phrase"].asString(),
                at = json["at"].asInstant(),
            )
        }
    }
}

public data class ExportedRecord(
    val game: String,
    val withPeople: Boolean,
    val played: Int,
    val won: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "game" to game,
        "with_people" to withPeople,
        "played" to played,
        "won" to won,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedRecord {
            return ExportedRecord(
                game = json["game"].asString(),
                withPeople = json["with_people"].asBoolean(),
                played = json["played"].asInt(),
                won = json["won"].asInt(),
            )
        }
    }
}

public data class ExportedReport(
    val player: String,
    val reason: String,
    val match: String? = null,
    val createdAt: Instant,
    val club: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "reason" to reason,
        "match" to match,
        "created_at" to createdAt,
        "club" to club,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedReport {
            return ExportedReport(
                player = json["player"].asString(),
                reason = json["reason"].asString(),
                match = json["match"].orNull { it.asString() },
                createdAt = json["created_at"].asInstant(),
                club = json["club"].orNull { it.asString() },
            )
        }
    }
}

public data class ExportedVacation(
    val start: Instant,
    val end: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "start" to start,
        "end" to end,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ExportedVacation {
            return ExportedVacation(
                start = json["start"].asInstant(),
                end = json["end"].asInstant(),
            )
        }
    }
}

/**
 * `commitment` is the SHA-256 of the seed, which is shown once the match is over. Both
 * hex.
 */
public data class Fairness(
    val commitment: String,
    val seed: String? = null,
    /** The operator chose the seed, and can know every card. Say so. */
    val chosen: Boolean,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "commitment" to commitment,
        "seed" to seed,
        "chosen" to chosen,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Fairness {
            return Fairness(
                commitment = json["commitment"].asString(),
                seed = json["seed"].orNull { it.asString() },
                chosen = json["chosen"].asBoolean(),
            )
        }
    }
}

/** `guardians` are in the order that they joined. An adult with no family is alone in it. */
public data class Family(
    val guardians: List<Player>,
    val children: List<Player>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "guardians" to guardians,
        "children" to children,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Family {
            return Family(
                guardians = json["guardians"].asList { Player.fromJson(it.asJsonObject()) },
                children = json["children"].asList { Player.fromJson(it.asJsonObject()) },
            )
        }
    }
}

/** `password` is your own. A code is read whatever its case, spaces or dashes. */
public data class FamilyInvitation(
    val code: String,
    val password: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "code" to code,
        "password" ifGiven password,
    )

    public companion object {
        public fun fromJson(json: JsonObject): FamilyInvitation {
            return FamilyInvitation(
                code = json["code"].asString(),
                password = json["password"].orNull { it.asString() },
            )
        }
    }
}

/** `field` is a dotted path, such as `clock.turn_seconds`; it is empty for the whole body. */
public data class FieldError(
    val field: String,
    val code: String,
    val message: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "field" to field,
        "code" to code,
        "message" to message,
    )

    public companion object {
        public fun fromJson(json: JsonObject): FieldError {
            return FieldError(
                field = json["field"].asString(),
                code = json["code"].asString(),
                message = json["message"].asString(),
            )
        }
    }
}

public data class ForgottenPassword(
    val email: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "email" to email,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ForgottenPassword {
            return ForgottenPassword(
                email = json["email"].asString(),
            )
        }
    }
}

/**
 * The table just after the event at this index of the move's `events`. `text` may be
 * empty.
 */
public data class Frame(
    val event: Int,
    val text: String,
    val view: GameView,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "event" to event,
        "text" to text,
        "view" to view,
    )

    public companion object {
        public fun fromJson(json: JsonObject, game: String): Frame {
            return Frame(
                event = json["event"].asInt(),
                text = json["text"].asString(),
                view = GameView.fromJson(json["view"].asJsonObject(), game),
            )
        }
    }
}

/** While it is `pending`, it is only a request, which waits for a child's guardian. */
public data class Friend(
    val player: Player,
    val createdAt: Instant,
    val pending: Boolean,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "created_at" to createdAt,
        "pending" to pending,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Friend {
            return Friend(
                player = Player.fromJson(json["player"].asJsonObject()),
                createdAt = json["created_at"].asInstant(),
                pending = json["pending"].asBoolean(),
            )
        }
    }
}

/**
 * A code is read whatever its case, spaces or dashes. A guardian who types one for their
 * child may add a `name`. Else it is the owner's present one.
 */
public data class FriendCode(
    val code: String,
    val name: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "code" to code,
        "name" ifGiven name,
    )

    public companion object {
        public fun fromJson(json: JsonObject): FriendCode {
            return FriendCode(
                code = json["code"].asString(),
                name = json["name"].orNull { it.asString() },
            )
        }
    }
}

public data class FriendName(
    /** What your child sees. */
    val name: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "name" to name,
    )

    public companion object {
        public fun fromJson(json: JsonObject): FriendName {
            return FriendName(
                name = json["name"].asString(),
            )
        }
    }
}

/** If the asker is a child, `guardians` are all of theirs, and `guardian` the first. */
public data class FriendRequest(
    val player: Player,
    val guardian: Player? = null,
    val guardians: List<Player>,
    val createdAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "guardian" to guardian,
        "guardians" to guardians,
        "created_at" to createdAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): FriendRequest {
            return FriendRequest(
                player = Player.fromJson(json["player"].asJsonObject()),
                guardian = json["guardian"].orNull { Player.fromJson(it.asJsonObject()) },
                guardians = json["guardians"].asList { Player.fromJson(it.asJsonObject()) },
                createdAt = json["created_at"].asInstant(),
            )
        }
    }
}

/** The schemas are JSON Schemas: of a new match's `options`, and of standing orders. */
public data class Game(
    val slug: String,
    val name: String,
    val minSeats: Int,
    val maxSeats: Int,
    val rulesVersion: Int,
    val optionsSchema: JsonObject,
    val ordersSchema: JsonObject,
    /** What the deal shuffles first, in order. */
    val firstDeck: List<String>,
    val presets: List<Preset>,
    /** What to call the codes in a view. */
    val pieceNames: Map<String, String>,
    /** What to call the parts of a score. */
    val scoreNames: Map<String, String>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "slug" to slug,
        "name" to name,
        "min_seats" to minSeats,
        "max_seats" to maxSeats,
        "rules_version" to rulesVersion,
        "options_schema" to optionsSchema,
        "orders_schema" to ordersSchema,
        "first_deck" to firstDeck,
        "presets" to presets,
        "piece_names" to pieceNames,
        "score_names" to scoreNames,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Game {
            val game = json["slug"].asString()
            return Game(
                slug = json["slug"].asString(),
                name = json["name"].asString(),
                minSeats = json["min_seats"].asInt(),
                maxSeats = json["max_seats"].asInt(),
                rulesVersion = json["rules_version"].asInt(),
                optionsSchema = json["options_schema"].asJsonObject(),
                ordersSchema = json["orders_schema"].asJsonObject(),
                firstDeck = json["first_deck"].asList { it.asString() },
                presets = json["presets"].asList { Preset.fromJson(it.asJsonObject(), game) },
                pieceNames = json["piece_names"].asMap { it.asString() },
                scoreNames = json["score_names"].asMap { it.asString() },
            )
        }
    }
}

/** By default, a whole turn's time for each opponent who is waited on. */
public data class Gift(
    val seat: Int? = null,
    val seconds: Int? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "seat" ifGiven seat,
        "seconds" ifGiven seconds,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Gift {
            return Gift(
                seat = json["seat"].orNull { it.asInt() },
                seconds = json["seconds"].orNull { it.asInt() },
            )
        }
    }
}

/**
 * Your finished matches together, rated or not. `ahead` is how often they ranked above
 * you.
 */
public data class HeadToHead(
    val played: Int,
    val ahead: Int,
    val behind: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "played" to played,
        "ahead" to ahead,
        "behind" to behind,
    )

    public companion object {
        public fun fromJson(json: JsonObject): HeadToHead {
            return HeadToHead(
                played = json["played"].asInt(),
                ahead = json["ahead"].asInt(),
                behind = json["behind"].asInt(),
            )
        }
    }
}

/** `subject` is the provider's id for you. */
public data class Identity(
    val provider: IdentityProvider,
    val subject: String,
    val createdAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "provider" to provider,
        "subject" to subject,
        "created_at" to createdAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Identity {
            return Identity(
                provider = IdentityProvider(json["provider"].asString()),
                subject = json["subject"].asString(),
                createdAt = json["created_at"].asInstant(),
            )
        }
    }
}

/** Give the provider the SHA-256 of `nonce`, in hex. Linking needs any `password`. */
public data class IdentityToken(
    val idToken: String,
    val nonce: String,
    val password: String? = null,
    val deviceName: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id_token" to idToken,
        "nonce" to nonce,
        "password" ifGiven password,
        "device_name" ifGiven deviceName,
    )

    public companion object {
        public fun fromJson(json: JsonObject): IdentityToken {
            return IdentityToken(
                idToken = json["id_token"].asString(),
                nonce = json["nonce"].asString(),
                password = json["password"].orNull { it.asString() },
                deviceName = json["device_name"].orNull { it.asString() },
            )
        }
    }
}

public data class Invitation(
    val match: MatchSummary,
    val sender: Player,
    val createdAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "match" to match,
        "sender" to sender,
        "created_at" to createdAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Invitation {
            return Invitation(
                match = MatchSummary.fromJson(json["match"].asJsonObject()),
                sender = Player.fromJson(json["sender"].asJsonObject()),
                createdAt = json["created_at"].asInstant(),
            )
        }
    }
}

/** A code is read whatever its case, spaces or dashes. */
public data class JoinClub(
    val code: String,
    /** To ask for your child instead. */
    val child: String? = null,
    /** What your child will see. Send the `name` that you were shown. */
    val clubName: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "code" to code,
        "child" ifGiven child,
        "club_name" ifGiven clubName,
    )

    public companion object {
        public fun fromJson(json: JsonObject): JoinClub {
            return JoinClub(
                code = json["code"].asString(),
                child = json["child"].orNull { it.asString() },
                clubName = json["club_name"].orNull { it.asString() },
            )
        }
    }
}

/** A code is read whatever its case, spaces or dashes. */
public data class JoinCode(
    val code: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "code" to code,
    )

    public companion object {
        public fun fromJson(json: JsonObject): JoinCode {
            return JoinCode(
                code = json["code"].asString(),
            )
        }
    }
}

/** What a join code is for. It names nobody. */
public data class JoinPreview(
    val code: String,
    val game: String,
    val status: MatchStatus,
    val seatCount: Int,
    val freeSeats: Int,
    val clock: Clock,
    val options: GameOptions,
    val rated: Boolean,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "code" to code,
        "game" to game,
        "status" to status,
        "seat_count" to seatCount,
        "free_seats" to freeSeats,
        "clock" to clock,
        "options" to options,
        "rated" to rated,
    )

    public companion object {
        public fun fromJson(json: JsonObject): JoinPreview {
            val game = json["game"].asString()
            return JoinPreview(
                code = json["code"].asString(),
                game = json["game"].asString(),
                status = MatchStatus(json["status"].asString()),
                seatCount = json["seat_count"].asInt(),
                freeSeats = json["free_seats"].asInt(),
                clock = Clock.fromJson(json["clock"].asJsonObject()),
                options = GameOptions.fromJson(json["options"].asJsonObject(), game),
                rated = json["rated"].asBoolean(),
            )
        }
    }
}

/** `you` is null until a rated match of yours has counted. */
public data class Leaderboard(
    val results: List<Standing>,
    /** The next page's URL. */
    val next: String? = null,
    val you: OwnStanding? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "results" to results,
        "next" to next,
        "you" to you,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Leaderboard {
            return Leaderboard(
                results = json["results"].asList { Standing.fromJson(it.asJsonObject()) },
                next = json["next"].orNull { it.asString() },
                you = json["you"].orNull { OwnStanding.fromJson(it.asJsonObject()) },
            )
        }
    }
}

/**
 * `starting` is true from the start until every match is dealt. `standings` are by group
 * and place, and leave out any of the `entrants` with nobody to play. Children are listed
 * only for each other, their guardians and the club's leaders.
 */
public data class League(
    val id: String,
    val club: String,
    val game: String,
    val status: LeagueStatus,
    val options: GameOptions,
    val clock: Clock,
    val createdAt: Instant,
    val startedAt: Instant? = null,
    val endsAt: Instant,
    val endedAt: Instant? = null,
    val warning: String? = null,
    val starting: Boolean,
    val entrants: List<Player>,
    val standings: List<LeagueStanding>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "club" to club,
        "game" to game,
        "status" to status,
        "options" to options,
        "clock" to clock,
        "created_at" to createdAt,
        "started_at" to startedAt,
        "ends_at" to endsAt,
        "ended_at" to endedAt,
        "warning" to warning,
        "starting" to starting,
        "entrants" to entrants,
        "standings" to standings,
    )

    public companion object {
        public fun fromJson(json: JsonObject): League {
            val game = json["game"].asString()
            return League(
                id = json["id"].asString(),
                club = json["club"].asString(),
                game = json["game"].asString(),
                status = LeagueStatus(json["status"].asString()),
                options = GameOptions.fromJson(json["options"].asJsonObject(), game),
                clock = Clock.fromJson(json["clock"].asJsonObject()),
                createdAt = json["created_at"].asInstant(),
                startedAt = json["started_at"].orNull { it.asInstant() },
                endsAt = json["ends_at"].asInstant(),
                endedAt = json["ended_at"].orNull { it.asInstant() },
                warning = json["warning"].orNull { it.asString() },
                starting = json["starting"].asBoolean(),
                entrants = json["entrants"].asList { Player.fromJson(it.asJsonObject()) },
                standings = json["standings"].asList { LeagueStanding.fromJson(it.asJsonObject()) },
            )
        }
    }
}

/** A win gives 2 points and a tie 1. Somebody who has `left` forfeited the rest. */
public data class LeagueStanding(
    val player: Player,
    val group: Int,
    /** In the group. It can be shared. */
    val place: Int,
    val points: Int,
    val played: Int,
    val won: Int,
    val tied: Int,
    val lost: Int,
    val left: Boolean,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "group" to group,
        "place" to place,
        "points" to points,
        "played" to played,
        "won" to won,
        "tied" to tied,
        "lost" to lost,
        "left" to left,
    )

    public companion object {
        public fun fromJson(json: JsonObject): LeagueStanding {
            return LeagueStanding(
                player = Player.fromJson(json["player"].asJsonObject()),
                group = json["group"].asInt(),
                place = json["place"].asInt(),
                points = json["points"].asInt(),
                played = json["played"].asInt(),
                won = json["won"].asInt(),
                tied = json["tied"].asInt(),
                lost = json["lost"].asInt(),
                left = json["left"].asBoolean(),
            )
        }
    }
}

/** `warning` says, in your language, if matches are unlikely to finish by `ends_at`. */
public data class LeagueSummary(
    val id: String,
    val club: String,
    val game: String,
    val status: LeagueStatus,
    val options: GameOptions,
    val clock: Clock,
    val createdAt: Instant,
    val startedAt: Instant? = null,
    val endsAt: Instant,
    val endedAt: Instant? = null,
    val warning: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "club" to club,
        "game" to game,
        "status" to status,
        "options" to options,
        "clock" to clock,
        "created_at" to createdAt,
        "started_at" to startedAt,
        "ends_at" to endsAt,
        "ended_at" to endedAt,
        "warning" to warning,
    )

    public companion object {
        public fun fromJson(json: JsonObject): LeagueSummary {
            val game = json["game"].asString()
            return LeagueSummary(
                id = json["id"].asString(),
                club = json["club"].asString(),
                game = json["game"].asString(),
                status = LeagueStatus(json["status"].asString()),
                options = GameOptions.fromJson(json["options"].asJsonObject(), game),
                clock = Clock.fromJson(json["clock"].asJsonObject()),
                createdAt = json["created_at"].asInstant(),
                startedAt = json["started_at"].orNull { it.asInstant() },
                endsAt = json["ends_at"].asInstant(),
                endedAt = json["ended_at"].orNull { it.asInstant() },
                warning = json["warning"].orNull { it.asString() },
            )
        }
    }
}

/** `deadline` is your own. `updated_at` also shows changes that are not moves. */
public data class LiveMatch(
    val id: String,
    val game: String,
    val status: MatchStatus,
    val version: Int,
    val updatedAt: Instant,
    val myTurn: Boolean,
    val deadline: Instant? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "game" to game,
        "status" to status,
        "version" to version,
        "updated_at" to updatedAt,
        "my_turn" to myTurn,
        "deadline" to deadline,
    )

    public companion object {
        public fun fromJson(json: JsonObject): LiveMatch {
            return LiveMatch(
                id = json["id"].asString(),
                game = json["game"].asString(),
                status = MatchStatus(json["status"].asString()),
                version = json["version"].asInt(),
                updatedAt = json["updated_at"].asInstant(),
                myTurn = json["my_turn"].asBoolean(),
                deadline = json["deadline"].orNull { it.asInstant() },
            )
        }
    }
}

/** A match as the caller may see it. `view` is null before the start. */
public data class Match(
    val id: String,
    val game: String,
    val status: MatchStatus,
    val version: Int,
    val visibility: MatchVisibility,
    val joinCode: String? = null,
    val joinUrl: String? = null,
    val host: Player,
    val seatCount: Int,
    val seating: MatchSeating,
    val rulesVersion: Int,
    val createdAt: Instant,
    val startedAt: Instant? = null,
    val endedAt: Instant? = null,
    val updatedAt: Instant,
    val pausedByStaff: Boolean,
    /** When a players' pause ends by itself. */
    val pausedUntil: Instant? = null,
    val nudgedAt: Instant? = null,
    val options: GameOptions,
    val clock: Clock,
    val seats: List<Seat>,
    val invited: List<Player>,
    val freeSeats: Int,
    val rematch: String? = null,
    val rematchOf: String? = null,
    /** The match into which this lobby was merged. */
    val successor: String? = null,
    val you: Int? = null,
    val waitingOn: List<Question>,
    val fairness: Fairness,
    val rated: Boolean,
    /** Once a rated match is over. */
    val ratingStatus: MatchRatingStatus? = null,
    /** When it rises, fetch the phrases again. */
    val phrasesHeard: Int,
    val phrasesMuted: Boolean,
    /** If set, players cannot pause it, or call it off alone. */
    val league: String? = null,
    val view: GameView? = null,
    val legalActions: List<GameAction>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "game" to game,
        "status" to status,
        "version" to version,
        "visibility" to visibility,
        "join_code" to joinCode,
        "join_url" to joinUrl,
        "host" to host,
        "seat_count" to seatCount,
        "seating" to seating,
        "rules_version" to rulesVersion,
        "created_at" to createdAt,
        "started_at" to startedAt,
        "ended_at" to endedAt,
        "updated_at" to updatedAt,
        "paused_by_staff" to pausedByStaff,
        "paused_until" to pausedUntil,
        "nudged_at" to nudgedAt,
        "options" to options,
        "clock" to clock,
        "seats" to seats,
        "invited" to invited,
        "free_seats" to freeSeats,
        "rematch" to rematch,
        "rematch_of" to rematchOf,
        "successor" to successor,
        "you" to you,
        "waiting_on" to waitingOn,
        "fairness" to fairness,
        "rated" to rated,
        "rating_status" to ratingStatus,
        "phrases_heard" to phrasesHeard,
        "phrases_muted" to phrasesMuted,
        "league" to league,
        "view" to view,
        "legal_actions" to legalActions,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Match {
            val game = json["game"].asString()
            return Match(
                id = json["id"].asString(),
                game = json["game"].asString(),
                status = MatchStatus(json["status"].asString()),
                version = json["version"].asInt(),
                visibility = MatchVisibility(json["visibility"].asString()),
                joinCode = json["join_code"].orNull { it.asString() },
                joinUrl = json["join_url"].orNull { it.asString() },
                host = Player.fromJson(json["host"].asJsonObject()),
                seatCount = json["seat_count"].asInt(),
                seating = MatchSeating(json["seating"].asString()),
                rulesVersion = json["rules_version"].asInt(),
                createdAt = json["created_at"].asInstant(),
                startedAt = json["started_at"].orNull { it.asInstant() },
                endedAt = json["ended_at"].orNull { it.asInstant() },
                updatedAt = json["updated_at"].asInstant(),
                pausedByStaff = json["paused_by_staff"].asBoolean(),
                pausedUntil = json["paused_until"].orNull { it.asInstant() },
                nudgedAt = json["nudged_at"].orNull { it.asInstant() },
                options = GameOptions.fromJson(json["options"].asJsonObject(), game),
                clock = Clock.fromJson(json["clock"].asJsonObject()),
                seats = json["seats"].asList { Seat.fromJson(it.asJsonObject()) },
                invited = json["invited"].asList { Player.fromJson(it.asJsonObject()) },
                freeSeats = json["free_seats"].asInt(),
                rematch = json["rematch"].orNull { it.asString() },
                rematchOf = json["rematch_of"].orNull { it.asString() },
                successor = json["successor"].orNull { it.asString() },
                you = json["you"].orNull { it.asInt() },
                waitingOn = json["waiting_on"].asList { Question.fromJson(it.asJsonObject()) },
                fairness = Fairness.fromJson(json["fairness"].asJsonObject()),
                rated = json["rated"].asBoolean(),
                ratingStatus = json["rating_status"].orNull { MatchRatingStatus(it.asString()) },
                phrasesHeard = json["phrases_heard"].asInt(),
                phrasesMuted = json["phrases_muted"].asBoolean(),
                league = json["league"].orNull { it.asString() },
                view = json["view"].orNull { GameView.fromJson(it.asJsonObject(), game) },
                legalActions = json["legal_actions"].asList { GameAction.fromJson(it.asJsonObject(), game) },
            )
        }
    }
}

/**
 * A match without its table. A seat is held for each of `invited`. A spectator sees no
 * `invited`, `join_code` or rematch, but a guardian who watches sees the first two as
 * their child does. `rematch` is set while you are seated or invited in it, and
 * `rematch_of` if you can open it.
 */
public data class MatchSummary(
    val id: String,
    val game: String,
    val status: MatchStatus,
    val version: Int,
    val visibility: MatchVisibility,
    val joinCode: String? = null,
    val joinUrl: String? = null,
    val host: Player,
    val seatCount: Int,
    val seating: MatchSeating,
    val rulesVersion: Int,
    val createdAt: Instant,
    val startedAt: Instant? = null,
    val endedAt: Instant? = null,
    val updatedAt: Instant,
    val pausedByStaff: Boolean,
    /** When a players' pause ends by itself. */
    val pausedUntil: Instant? = null,
    val nudgedAt: Instant? = null,
    val options: GameOptions,
    val clock: Clock,
    val seats: List<Seat>,
    val invited: List<Player>,
    val freeSeats: Int,
    val rematch: String? = null,
    val rematchOf: String? = null,
    /** The match into which this lobby was merged. */
    val successor: String? = null,
    val you: Int? = null,
    val waitingOn: List<Question>,
    val fairness: Fairness,
    val rated: Boolean,
    /** Once a rated match is over. */
    val ratingStatus: MatchRatingStatus? = null,
    /** When it rises, fetch the phrases again. */
    val phrasesHeard: Int,
    val phrasesMuted: Boolean,
    /** If set, players cannot pause it, or call it off alone. */
    val league: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "game" to game,
        "status" to status,
        "version" to version,
        "visibility" to visibility,
        "join_code" to joinCode,
        "join_url" to joinUrl,
        "host" to host,
        "seat_count" to seatCount,
        "seating" to seating,
        "rules_version" to rulesVersion,
        "created_at" to createdAt,
        "started_at" to startedAt,
        "ended_at" to endedAt,
        "updated_at" to updatedAt,
        "paused_by_staff" to pausedByStaff,
        "paused_until" to pausedUntil,
        "nudged_at" to nudgedAt,
        "options" to options,
        "clock" to clock,
        "seats" to seats,
        "invited" to invited,
        "free_seats" to freeSeats,
        "rematch" to rematch,
        "rematch_of" to rematchOf,
        "successor" to successor,
        "you" to you,
        "waiting_on" to waitingOn,
        "fairness" to fairness,
        "rated" to rated,
        "rating_status" to ratingStatus,
        "phrases_heard" to phrasesHeard,
        "phrases_muted" to phrasesMuted,
        "league" to league,
    )

    public companion object {
        public fun fromJson(json: JsonObject): MatchSummary {
            val game = json["game"].asString()
            return MatchSummary(
                id = json["id"].asString(),
                game = json["game"].asString(),
                status = MatchStatus(json["status"].asString()),
                version = json["version"].asInt(),
                visibility = MatchVisibility(json["visibility"].asString()),
                joinCode = json["join_code"].orNull { it.asString() },
                joinUrl = json["join_url"].orNull { it.asString() },
                host = Player.fromJson(json["host"].asJsonObject()),
                seatCount = json["seat_count"].asInt(),
                seating = MatchSeating(json["seating"].asString()),
                rulesVersion = json["rules_version"].asInt(),
                createdAt = json["created_at"].asInstant(),
                startedAt = json["started_at"].orNull { it.asInstant() },
                endedAt = json["ended_at"].orNull { it.asInstant() },
                updatedAt = json["updated_at"].asInstant(),
                pausedByStaff = json["paused_by_staff"].asBoolean(),
                pausedUntil = json["paused_until"].orNull { it.asInstant() },
                nudgedAt = json["nudged_at"].orNull { it.asInstant() },
                options = GameOptions.fromJson(json["options"].asJsonObject(), game),
                clock = Clock.fromJson(json["clock"].asJsonObject()),
                seats = json["seats"].asList { Seat.fromJson(it.asJsonObject()) },
                invited = json["invited"].asList { Player.fromJson(it.asJsonObject()) },
                freeSeats = json["free_seats"].asInt(),
                rematch = json["rematch"].orNull { it.asString() },
                rematchOf = json["rematch_of"].orNull { it.asString() },
                successor = json["successor"].orNull { it.asString() },
                you = json["you"].orNull { it.asInt() },
                waitingOn = json["waiting_on"].asList { Question.fromJson(it.asJsonObject()) },
                fairness = Fairness.fromJson(json["fairness"].asJsonObject()),
                rated = json["rated"].asBoolean(),
                ratingStatus = json["rating_status"].orNull { MatchRatingStatus(it.asString()) },
                phrasesHeard = json["phrases_heard"].asInt(),
                phrasesMuted = json["phrases_muted"].asBoolean(),
                league = json["league"].orNull { it.asString() },
            )
        }
    }
}

/** A log entry. What the caller may not see is null until the match is over. */
public data class Move(
    val number: Int,
    val seat: Int? = null,
    val by: MoveBy,
    val action: LoggedAction,
    val events: List<GameEvent>,
    val at: Instant,
    /** Only where it is asked for. */
    val replay: List<Frame>? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "number" to number,
        "seat" to seat,
        "by" to by,
        "action" to action,
        "events" to events,
        "at" to at,
        "replay" ifGiven replay,
    )

    public companion object {
        public fun fromJson(json: JsonObject, game: String): Move {
            return Move(
                number = json["number"].asInt(),
                seat = json["seat"].orNull { it.asInt() },
                by = MoveBy(json["by"].asString()),
                action = LoggedAction.fromJson(json["action"].asJsonObject(), game),
                events = json["events"].asList { GameEvent.fromJson(it.asJsonObject(), game) },
                at = json["at"].asInstant(),
                replay = json["replay"].orNull { it.asList { Frame.fromJson(it.asJsonObject(), game) } },
            )
        }
    }
}

/** The match afterwards, and the first page of its log after the version that you sent. */
public data class MoveResult(
    val match: Match,
    val moves: List<Move>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "match" to match,
        "moves" to moves,
    )

    public companion object {
        public fun fromJson(json: JsonObject): MoveResult {
            val game = json["match"].asJsonObject()["game"].asString()
            return MoveResult(
                match = Match.fromJson(json["match"].asJsonObject()),
                moves = json["moves"].asList { Move.fromJson(it.asJsonObject(), game) },
            )
        }
    }
}

/** A username has at most 40 characters and no @. `email` is sent a link to verify it. */
public data class NewAccount(
    val username: String,
    val password: String,
    val email: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "username" to username,
        "password" to password,
        "email" ifGiven email,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewAccount {
            return NewAccount(
                username = json["username"].asString(),
                password = json["password"].asString(),
                email = json["email"].orNull { it.asString() },
            )
        }
    }
}

public data class NewBots(
    /** By default, `"normal"`. */
    val botLevel: SeatBotLevel? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "bot_level" ifGiven botLevel,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewBots {
            return NewBots(
                botLevel = json["bot_level"].orNull { SeatBotLevel(it.asString()) },
            )
        }
    }
}

/** Strangers never see a nickname. It has at most 40 characters, and is filtered. */
public data class NewChild(
    val nickname: String,
    val deviceName: String? = null,
    /** Without it, the token ends when you change yours or sign out everywhere. */
    val password: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "nickname" to nickname,
        "device_name" ifGiven deviceName,
        "password" ifGiven password,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewChild {
            return NewChild(
                nickname = json["nickname"].asString(),
                deviceName = json["device_name"].orNull { it.asString() },
                password = json["password"].orNull { it.asString() },
            )
        }
    }
}

/** `value` is JSON of any type, of up to 16 KB and 15 levels. */
public data class NewDataValue(
    val value: JsonElement,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "value" to value,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewDataValue {
            return NewDataValue(
                value = json["value"].asJsonElement(),
            )
        }
    }
}

public data class NewDevice(
    val deviceName: String? = null,
    /** Without it, the token ends when you change yours or sign out everywhere. */
    val password: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "device_name" ifGiven deviceName,
        "password" ifGiven password,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewDevice {
            return NewDevice(
                deviceName = json["device_name"].orNull { it.asString() },
                password = json["password"].orNull { it.asString() },
            )
        }
    }
}

public data class NewGuest(
    val deviceName: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "device_name" ifGiven deviceName,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewGuest {
            return NewGuest(
                deviceName = json["device_name"].orNull { it.asString() },
            )
        }
    }
}

public data class NewInvitations(
    /** Usernames or ids. A seat is held for each. */
    val invite: List<String>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "invite" to invite,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewInvitations {
            return NewInvitations(
                invite = json["invite"].asList { it.asString() },
            )
        }
    }
}

/** Its matches have two seats, and no vacations whatever the `clock` says. */
public data class NewLeague(
    val club: String,
    val game: String,
    /** At most a year away. */
    val endsAt: Instant,
    val options: GameOptions? = null,
    val clock: ClockSettings? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "club" to club,
        "game" to game,
        "ends_at" to endsAt,
        "options" ifGiven options,
        "clock" ifGiven clock,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewLeague {
            val game = json["game"].asString()
            return NewLeague(
                club = json["club"].asString(),
                game = json["game"].asString(),
                endsAt = json["ends_at"].asInstant(),
                options = json["options"].orNull { GameOptions.fromJson(it.asJsonObject(), game) },
                clock = json["clock"].orNull { ClockSettings.fromJson(it.asJsonObject()) },
            )
        }
    }
}

/** `/games` gives each game's slug, seat counts and options. */
public data class NewMatch(
    val game: String,
    val seatCount: Int,
    val options: GameOptions? = null,
    val clock: ClockSettings? = null,
    /** By default, `"private"`. */
    val visibility: MatchVisibility? = null,
    /** By default, `"random"`. */
    val seating: MatchSeating? = null,
    /** How many of the seats bots take. By default, `0`. */
    val bots: Int? = null,
    /** Usernames or ids. A seat is held for each. */
    val invite: List<String>? = null,
    /** It needs standard options, and no bot or child. By default, `false`. */
    val rated: Boolean? = null,
    /** By default, `"normal"`. */
    val botLevel: SeatBotLevel? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "game" to game,
        "seat_count" to seatCount,
        "options" ifGiven options,
        "clock" ifGiven clock,
        "visibility" ifGiven visibility,
        "seating" ifGiven seating,
        "bots" ifGiven bots,
        "invite" ifGiven invite,
        "rated" ifGiven rated,
        "bot_level" ifGiven botLevel,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewMatch {
            val game = json["game"].asString()
            return NewMatch(
                game = json["game"].asString(),
                seatCount = json["seat_count"].asInt(),
                options = json["options"].orNull { GameOptions.fromJson(it.asJsonObject(), game) },
                clock = json["clock"].orNull { ClockSettings.fromJson(it.asJsonObject()) },
                visibility = json["visibility"].orNull { MatchVisibility(it.asString()) },
                seating = json["seating"].orNull { MatchSeating(it.asString()) },
                bots = json["bots"].orNull { it.asInt() },
                invite = json["invite"].orNull { it.asList { it.asString() } },
                rated = json["rated"].orNull { it.asBoolean() },
                botLevel = json["bot_level"].orNull { SeatBotLevel(it.asString()) },
            )
        }
    }
}

/** `version` is the one that the player was looking at; `action`, one of `legal_actions`. */
public data class NewMove(
    val version: Int,
    val action: GameAction,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "version" to version,
        "action" to action,
    )

    public companion object {
        public fun fromJson(json: JsonObject, game: String): NewMove {
            return NewMove(
                version = json["version"].asInt(),
                action = GameAction.fromJson(json["action"].asJsonObject(), game),
            )
        }
    }
}

public data class NewPhrase(
    val phrase: PhrasePhrase,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "phrase" to phrase,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewPhrase {
            return NewPhrase(
                phrase = PhrasePhrase(json["phrase"].asString()),
            )
        }
    }
}

/**
 * Each turn is an action, and then its fallbacks. No turns clears the plan. With the
 * `version` that the player was looking at, sending it again cannot play it again.
 */
public data class NewPlan(
    val turns: List<List<GameAction>>,
    val version: Int? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "turns" to turns,
        "version" ifGiven version,
    )

    public companion object {
        public fun fromJson(json: JsonObject, game: String): NewPlan {
            return NewPlan(
                turns = json["turns"].asList { it.asList { GameAction.fromJson(it.asJsonObject(), game) } },
                version = json["version"].orNull { it.asInt() },
            )
        }
    }
}

/** `match` tells staff where to look. */
public data class NewReport(
    val reason: NewReportReason,
    val match: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "reason" to reason,
        "match" ifGiven match,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewReport {
            return NewReport(
                reason = NewReportReason(json["reason"].asString()),
                match = json["match"].orNull { it.asString() },
            )
        }
    }
}

public data class NewVacation(
    val until: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "until" to until,
    )

    public companion object {
        public fun fromJson(json: JsonObject): NewVacation {
            return NewVacation(
                until = json["until"].asInstant(),
            )
        }
    }
}

/** `text` is in your language. To word it yourself, `message` says which text it is. */
public data class Notice(
    val id: String,
    val kind: NoticeKind,
    val match: String? = null,
    val text: String,
    val createdAt: Instant,
    val read: Boolean,
    val message: String? = null,
    /** What the text names. People are ids. */
    val params: JsonObject,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "kind" to kind,
        "match" to match,
        "text" to text,
        "created_at" to createdAt,
        "read" to read,
        "message" to message,
        "params" to params,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Notice {
            return Notice(
                id = json["id"].asString(),
                kind = NoticeKind(json["kind"].asString()),
                match = json["match"].orNull { it.asString() },
                text = json["text"].asString(),
                createdAt = json["created_at"].asInstant(),
                read = json["read"].asBoolean(),
                message = json["message"].orNull { it.asString() },
                params = json["params"].asJsonObject(),
            )
        }
    }
}

/** Who runs the server, and where players find help, the terms and the privacy policy. */
public data class Operator(
    val name: String,
    val supportEmail: String? = null,
    val termsUrl: String? = null,
    val privacyUrl: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "name" to name,
        "support_email" to supportEmail,
        "terms_url" to termsUrl,
        "privacy_url" to privacyUrl,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Operator {
            return Operator(
                name = json["name"].asString(),
                supportEmail = json["support_email"].orNull { it.asString() },
                termsUrl = json["terms_url"].orNull { it.asString() },
                privacyUrl = json["privacy_url"].orNull { it.asString() },
            )
        }
    }
}

/** With your latest match together. */
public data class Opponent(
    val player: Player,
    val match: String,
    val game: String,
    val startedAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "match" to match,
        "game" to game,
        "started_at" to startedAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Opponent {
            return Opponent(
                player = Player.fromJson(json["player"].asJsonObject()),
                match = json["match"].asString(),
                game = json["game"].asString(),
                startedAt = json["started_at"].asInstant(),
            )
        }
    }
}

public data class OptionalFriendName(
    val name: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "name" ifGiven name,
    )

    public companion object {
        public fun fromJson(json: JsonObject): OptionalFriendName {
            return OptionalFriendName(
                name = json["name"].orNull { it.asString() },
            )
        }
    }
}

/** `live` has those that wait on you first, by deadline. `recent` are the last 10 to end. */
public data class Overview(
    val me: Player,
    val invitations: List<Invitation>,
    val live: List<MatchSummary>,
    val recent: List<MatchSummary>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "me" to me,
        "invitations" to invitations,
        "live" to live,
        "recent" to recent,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Overview {
            return Overview(
                me = Player.fromJson(json["me"].asJsonObject()),
                invitations = json["invitations"].asList { Invitation.fromJson(it.asJsonObject()) },
                live = json["live"].asList { MatchSummary.fromJson(it.asJsonObject()) },
                recent = json["recent"].asList { MatchSummary.fromJson(it.asJsonObject()) },
            )
        }
    }
}

/** `place` is null if you are not on this leaderboard. One far down is `approximate`. */
public data class OwnStanding(
    val place: Int? = null,
    val approximate: Boolean,
    val rating: Rating,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "place" to place,
        "approximate" to approximate,
        "rating" to rating,
    )

    public companion object {
        public fun fromJson(json: JsonObject): OwnStanding {
            return OwnStanding(
                place = json["place"].orNull { it.asInt() },
                approximate = json["approximate"].asBoolean(),
                rating = Rating.fromJson(json["rating"].asJsonObject()),
            )
        }
    }
}

/**
 * Medians of simulated matches, in which each person opens the app once a day. A wait is
 * one for a different person.
 */
public data class Pace(
    val seatCount: Int,
    val waits: Int,
    val days: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "seat_count" to seatCount,
        "waits" to waits,
        "days" to days,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Pace {
            return Pace(
                seatCount = json["seat_count"].asInt(),
                waits = json["waits"].asInt(),
                days = json["days"].asInt(),
            )
        }
    }
}

/** `password` is the present one. */
public data class PasswordChange(
    val password: String,
    val newPassword: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "password" to password,
        "new_password" to newPassword,
    )

    public companion object {
        public fun fromJson(json: JsonObject): PasswordChange {
            return PasswordChange(
                password = json["password"].asString(),
                newPassword = json["new_password"].asString(),
            )
        }
    }
}

public data class PasswordReset(
    /** The link from the mail, or its last part. */
    val token: String,
    val password: String,
    val deviceName: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "token" to token,
        "password" to password,
        "device_name" ifGiven deviceName,
    )

    public companion object {
        public fun fromJson(json: JsonObject): PasswordReset {
            return PasswordReset(
                token = json["token"].asString(),
                password = json["password"].asString(),
                deviceName = json["device_name"].orNull { it.asString() },
            )
        }
    }
}

public data class Phrase(
    val player: Player,
    val phrase: PhrasePhrase,
    val text: String,
    val at: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "phrase" to phrase,
        "text" to text,
        "at" to at,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Phrase {
            return Phrase(
                player = Player.fromJson(json["player"].asJsonObject()),
                phrase = PhrasePhrase(json["phrase"].asString()),
                text = json["text"].asString(),
                at = json["at"].asInstant(),
            )
        }
    }
}

public data class PhraseChoice(
    val phrase: PhrasePhrase,
    val text: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "phrase" to phrase,
        "text" to text,
    )

    public companion object {
        public fun fromJson(json: JsonObject): PhraseChoice {
            return PhraseChoice(
                phrase = PhrasePhrase(json["phrase"].asString()),
                text = json["text"].asString(),
            )
        }
    }
}

/** `choices` are all that can be said. */
public data class PhrasePage(
    val results: List<Phrase>,
    /** The next page's URL. */
    val next: String? = null,
    val choices: List<PhraseChoice>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "results" to results,
        "next" to next,
        "choices" to choices,
    )

    public companion object {
        public fun fromJson(json: JsonObject): PhrasePage {
            return PhrasePage(
                results = json["results"].asList { Phrase.fromJson(it.asJsonObject()) },
                next = json["next"].orNull { it.asString() },
                choices = json["choices"].asList { PhraseChoice.fromJson(it.asJsonObject()) },
            )
        }
    }
}

/**
 * `turns` are those still to be played. `choices` are what you could plan at this
 * `version`. `dropped` says why a turn could not be played, until you move, set a plan or
 * dismiss it.
 */
public data class Plan(
    val version: Int,
    val turns: List<List<GameAction>>,
    val choices: List<GameAction>,
    val dropped: DroppedPlan? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "version" to version,
        "turns" to turns,
        "choices" to choices,
        "dropped" to dropped,
    )

    public companion object {
        public fun fromJson(json: JsonObject, game: String): Plan {
            return Plan(
                version = json["version"].asInt(),
                turns = json["turns"].asList { it.asList { GameAction.fromJson(it.asJsonObject(), game) } },
                choices = json["choices"].asList { GameAction.fromJson(it.asJsonObject(), game) },
                dropped = json["dropped"].orNull { DroppedPlan.fromJson(it.asJsonObject(), game) },
            )
        }
    }
}

/**
 * Show the `nickname` if there is one, or else the `username`. Both depend on who is
 * looking. A `deleted` account leaves an anonymous player.
 */
public data class Player(
    val id: String,
    val username: String,
    val bot: Boolean,
    val deleted: Boolean,
    /** A child's, if you may see it. */
    val nickname: String? = null,
    val avatar: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "username" to username,
        "bot" to bot,
        "deleted" to deleted,
        "nickname" to nickname,
        "avatar" to avatar,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Player {
            return Player(
                id = json["id"].asString(),
                username = json["username"].asString(),
                bot = json["bot"].asBoolean(),
                deleted = json["deleted"].asBoolean(),
                nickname = json["nickname"].orNull { it.asString() },
                avatar = json["avatar"].orNull { it.asString() },
            )
        }
    }
}

public data class Preferences(
    /** By default, `"UTC"`. */
    val timeZone: String,
    val quietHours: QuietHours? = null,
    /** Percentages of a turn's time. By default, `[50,90]`. */
    val reminders: List<Int>,
    /** How each kind goes out, beyond the inbox. */
    val channels: Map<String, List<PreferencesChannels>>,
    /** False stops all mail, as unsubscribing does. By default, `true`. */
    val email: Boolean,
    /** When to mail a daily list of matches waiting on you. */
    val digestAt: String? = null,
    /** `friends` includes family. By default, `"anyone"`. */
    val invitesFrom: PreferencesInvitesFrom,
    /** A BCP 47 tag. If null, `Accept-Language` decides. */
    val locale: String? = null,
    /** False takes you off the public ones. By default, `true`. */
    val onLeaderboards: Boolean,
    /** False mutes every table. By default, `true`. */
    val hearPhrases: Boolean,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "time_zone" to timeZone,
        "quiet_hours" to quietHours,
        "reminders" to reminders,
        "channels" to channels,
        "email" to email,
        "digest_at" to digestAt,
        "invites_from" to invitesFrom,
        "locale" to locale,
        "on_leaderboards" to onLeaderboards,
        "hear_phrases" to hearPhrases,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Preferences {
            return Preferences(
                timeZone = json["time_zone"].asString(),
                quietHours = json["quiet_hours"].orNull { QuietHours.fromJson(it.asJsonObject()) },
                reminders = json["reminders"].asList { it.asInt() },
                channels = json["channels"].asMap { it.asList { PreferencesChannels(it.asString()) } },
                email = json["email"].asBoolean(),
                digestAt = json["digest_at"].orNull { it.asString() },
                invitesFrom = PreferencesInvitesFrom(json["invites_from"].asString()),
                locale = json["locale"].orNull { it.asString() },
                onLeaderboards = json["on_leaderboards"].asBoolean(),
                hearPhrases = json["hear_phrases"].asBoolean(),
            )
        }
    }
}

/** Send `options` with a new match. `pace` assumes that everybody sets these `orders`. */
public data class Preset(
    val slug: String,
    val name: String,
    val options: GameOptions,
    val orders: GameOrders,
    val pace: List<Pace>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "slug" to slug,
        "name" to name,
        "options" to options,
        "orders" to orders,
        "pace" to pace,
    )

    public companion object {
        public fun fromJson(json: JsonObject, game: String): Preset {
            return Preset(
                slug = json["slug"].asString(),
                name = json["name"].asString(),
                options = GameOptions.fromJson(json["options"].asJsonObject(), game),
                orders = GameOrders.fromJson(json["orders"].asJsonObject(), game),
                pace = json["pace"].asList { Pace.fromJson(it.asJsonObject()) },
            )
        }
    }
}

/**
 * An RFC 9457 problem. `errors` comes with `invalid`, and `reason` with `illegal_action`.
 * A `forbidden` may have a `reason` too: `sign_in_again`, or `missing_friendship` with
 * `players`. So may `wrong_credentials`: `account_closed`. The server API has a few of its
 * own.
 */
public data class ProblemDetails(
    val type: String,
    val title: String,
    val status: Int,
    val code: String,
    val detail: String,
    val errors: List<FieldError>? = null,
    val reason: String? = null,
    /** Whom it is about. */
    val players: List<String>? = null,
    /** Finds it in the server's log. */
    val requestId: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "type" to type,
        "title" to title,
        "status" to status,
        "code" to code,
        "detail" to detail,
        "errors" ifGiven errors,
        "reason" ifGiven reason,
        "players" ifGiven players,
        "request_id" ifGiven requestId,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ProblemDetails {
            return ProblemDetails(
                type = json["type"].asString(),
                title = json["title"].asString(),
                status = json["status"].asInt(),
                code = json["code"].asString(),
                detail = json["detail"].asString(),
                errors = json["errors"].orNull { it.asList { FieldError.fromJson(it.asJsonObject()) } },
                reason = json["reason"].orNull { it.asString() },
                players = json["players"].orNull { it.asList { it.asString() } },
                requestId = json["request_id"].orNull { it.asString() },
            )
        }
    }
}

/**
 * The pace is from the last 100 moves of the last 10 matches with people, or else null.
 * `blocked` says whether you have blocked them.
 */
public data class Profile(
    val player: Player,
    val games: List<GameRecord>,
    val medianMoveSeconds: Double? = null,
    val timeoutShare: Double? = null,
    val turnsCounted: Int,
    val blocked: Boolean,
    /** Over all games. */
    val againstYou: HeadToHead,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "player" to player,
        "games" to games,
        "median_move_seconds" to medianMoveSeconds,
        "timeout_share" to timeoutShare,
        "turns_counted" to turnsCounted,
        "blocked" to blocked,
        "against_you" to againstYou,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Profile {
            return Profile(
                player = Player.fromJson(json["player"].asJsonObject()),
                games = json["games"].asList { GameRecord.fromJson(it.asJsonObject()) },
                medianMoveSeconds = json["median_move_seconds"].orNull { it.asDouble() },
                timeoutShare = json["timeout_share"].orNull { it.asDouble() },
                turnsCounted = json["turns_counted"].asInt(),
                blocked = json["blocked"].asBoolean(),
                againstYou = HeadToHead.fromJson(json["against_you"].asJsonObject()),
            )
        }
    }
}

/** FCM takes `token` or `fid`, an installation id. APNs takes `token`, in hex. */
public data class PushAddress(
    val provider: PushAddressProvider,
    val token: String? = null,
    val fid: String? = null,
    /** For APNs. The default is `production`. */
    val environment: PushAddressEnvironment? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "provider" to provider,
        "token" ifGiven token,
        "fid" ifGiven fid,
        "environment" ifGiven environment,
    )

    public companion object {
        public fun fromJson(json: JsonObject): PushAddress {
            return PushAddress(
                provider = PushAddressProvider(json["provider"].asString()),
                token = json["token"].orNull { it.asString() },
                fid = json["fid"].orNull { it.asString() },
                environment = json["environment"].orNull { PushAddressEnvironment(it.asString()) },
            )
        }
    }
}

/**
 * A waited-on seat. `since` is the move that asked it. While its clock is stopped,
 * `deadline` is null and `seconds_left` is not. Both include the reserve, which drains
 * from `bank_from`. That is null with no reserve, or a stopped clock.
 */
public data class Question(
    val seat: Int,
    val since: Int,
    val deadline: Instant? = null,
    val secondsLeft: Double? = null,
    val bankFrom: Instant? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "seat" to seat,
        "since" to since,
        "deadline" to deadline,
        "seconds_left" to secondsLeft,
        "bank_from" to bankFrom,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Question {
            return Question(
                seat = json["seat"].asInt(),
                since = json["since"].asInt(),
                deadline = json["deadline"].orNull { it.asInstant() },
                secondsLeft = json["seconds_left"].orNull { it.asDouble() },
                bankFrom = json["bank_from"].orNull { it.asInstant() },
            )
        }
    }
}

/** You are seated only on these terms. Whatever is left out has its usual value. */
public data class QuickMatch(
    val game: String,
    val seatCount: Int,
    val clock: ClockSettings? = null,
    /** By default, `false`. */
    val rated: Boolean? = null,
    val options: GameOptions? = null,
    val preset: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "game" to game,
        "seat_count" to seatCount,
        "clock" ifGiven clock,
        "rated" ifGiven rated,
        "options" ifGiven options,
        "preset" ifGiven preset,
    )

    public companion object {
        public fun fromJson(json: JsonObject): QuickMatch {
            val game = json["game"].asString()
            return QuickMatch(
                game = json["game"].asString(),
                seatCount = json["seat_count"].asInt(),
                clock = json["clock"].orNull { ClockSettings.fromJson(it.asJsonObject()) },
                rated = json["rated"].orNull { it.asBoolean() },
                options = json["options"].orNull { GameOptions.fromJson(it.asJsonObject(), game) },
                preset = json["preset"].orNull { it.asString() },
            )
        }
    }
}

/** Local times, at most 12 hours apart. They may span midnight. */
public data class QuietHours(
    val start: String,
    val end: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "start" to start,
        "end" to end,
    )

    public companion object {
        public fun fromJson(json: JsonObject): QuietHours {
            return QuietHours(
                start = json["start"].asString(),
                end = json["end"].asString(),
            )
        }
    }
}

/**
 * It is `provisional` until enough `matches` have been played out for it to mean
 * something.
 */
public data class Rating(
    val value: Int,
    val provisional: Boolean,
    val matches: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "value" to value,
        "provisional" to provisional,
        "matches" to matches,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Rating {
            return Rating(
                value = json["value"].asInt(),
                provisional = json["provisional"].asBoolean(),
                matches = json["matches"].asInt(),
            )
        }
    }
}

public data class RatingChange(
    val before: Int,
    val after: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "before" to before,
        "after" to after,
    )

    public companion object {
        public fun fromJson(json: JsonObject): RatingChange {
            return RatingChange(
                before = json["before"].asInt(),
                after = json["after"].asInt(),
            )
        }
    }
}

/** With no `ids`, all are marked. */
public data class ReadNotifications(
    val ids: List<String>? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "ids" ifGiven ids,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ReadNotifications {
            return ReadNotifications(
                ids = json["ids"].orNull { it.asList { it.asString() } },
            )
        }
    }
}

/**
 * Matches with another person, that finished or that the player left before they were
 * aborted. A shared first place is a win. Matches with bots alone are only in
 * `against_bots`. A match that staff voided is left out.
 */
public data class GameRecord(
    val game: String,
    val played: Int,
    val won: Int,
    val againstBots: Tally,
    val rating: Rating? = null,
    val againstYou: HeadToHead,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "game" to game,
        "played" to played,
        "won" to won,
        "against_bots" to againstBots,
        "rating" to rating,
        "against_you" to againstYou,
    )

    public companion object {
        public fun fromJson(json: JsonObject): GameRecord {
            return GameRecord(
                game = json["game"].asString(),
                played = json["played"].asInt(),
                won = json["won"].asInt(),
                againstBots = Tally.fromJson(json["against_bots"].asJsonObject()),
                rating = json["rating"].orNull { Rating.fromJson(it.asJsonObject()) },
                againstYou = HeadToHead.fromJson(json["against_you"].asJsonObject()),
            )
        }
    }
}

/** A username has at most 40 characters and no @. `email` is sent a link to verify it. */
public data class Registration(
    val username: String,
    val password: String,
    val email: String? = null,
    val deviceName: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "username" to username,
        "password" to password,
        "email" ifGiven email,
        "device_name" ifGiven deviceName,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Registration {
            return Registration(
                username = json["username"].asString(),
                password = json["password"].asString(),
                email = json["email"].orNull { it.asString() },
                deviceName = json["device_name"].orNull { it.asString() },
            )
        }
    }
}

/** A higher `value` is better. The game's `score_names` has a label for each `name`. */
public data class ScorePart(
    val name: String,
    val value: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "name" to name,
        "value" to value,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ScorePart {
            return ScorePart(
                name = json["name"].asString(),
                value = json["value"].asInt(),
            )
        }
    }
}

/**
 * `timeouts` counts those in a row. Spectators are not told of a vacation. `bank_seconds`
 * is what is left of its reserve. It does not count down: take off any time that has
 * passed since its `bank_from` in `waiting_on`.
 */
public data class Seat(
    val seat: Int,
    val player: Player,
    val status: SeatStatus,
    val timeouts: Int,
    val bankSeconds: Int,
    val rank: Int? = null,
    /** Until each person has, anybody can call off. */
    val hasMoved: Boolean,
    val wantsPause: Boolean,
    val wantsCallOff: Boolean,
    val vacationUntil: Instant? = null,
    val ratingChange: RatingChange? = null,
    /** Most important first. Null before the deal, and once the seat is out. */
    val score: List<ScorePart>? = null,
    /** Null for a person. */
    val botLevel: SeatBotLevel? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "seat" to seat,
        "player" to player,
        "status" to status,
        "timeouts" to timeouts,
        "bank_seconds" to bankSeconds,
        "rank" to rank,
        "has_moved" to hasMoved,
        "wants_pause" to wantsPause,
        "wants_call_off" to wantsCallOff,
        "vacation_until" to vacationUntil,
        "rating_change" to ratingChange,
        "score" to score,
        "bot_level" to botLevel,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Seat {
            return Seat(
                seat = json["seat"].asInt(),
                player = Player.fromJson(json["player"].asJsonObject()),
                status = SeatStatus(json["status"].asString()),
                timeouts = json["timeouts"].asInt(),
                bankSeconds = json["bank_seconds"].asInt(),
                rank = json["rank"].orNull { it.asInt() },
                hasMoved = json["has_moved"].asBoolean(),
                wantsPause = json["wants_pause"].asBoolean(),
                wantsCallOff = json["wants_call_off"].asBoolean(),
                vacationUntil = json["vacation_until"].orNull { it.asInstant() },
                ratingChange = json["rating_change"].orNull { RatingChange.fromJson(it.asJsonObject()) },
                score = json["score"].orNull { it.asList { ScorePart.fromJson(it.asJsonObject()) } },
                botLevel = json["bot_level"].orNull { SeatBotLevel(it.asString()) },
            )
        }
    }
}

/**
 * An app that is older than its platform's in `min_client_versions` should ask to be
 * updated. `min_client_version` is for other platforms. An app whose user has not accepted
 * `terms_version` should show them the terms.
 */
public data class Server(
    val version: String,
    val time: Instant,
    val minClientVersion: String? = null,
    val termsVersion: String? = null,
    val signInWith: List<String>,
    val languages: List<String>,
    val operator: Operator,
    /** The providers that are set up. */
    val pushBy: List<String>,
    /** If not, no address can be verified and no password reset. */
    val sendsMail: Boolean,
    /** Who may play strangers. */
    val publicPlay: ServerPublicPlay,
    val minClientVersions: ClientVersions,
    /** What a player may choose. */
    val avatars: List<String>,
    val announcement: Announcement? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "version" to version,
        "time" to time,
        "min_client_version" to minClientVersion,
        "terms_version" to termsVersion,
        "sign_in_with" to signInWith,
        "languages" to languages,
        "operator" to operator,
        "push_by" to pushBy,
        "sends_mail" to sendsMail,
        "public_play" to publicPlay,
        "min_client_versions" to minClientVersions,
        "avatars" to avatars,
        "announcement" to announcement,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Server {
            return Server(
                version = json["version"].asString(),
                time = json["time"].asInstant(),
                minClientVersion = json["min_client_version"].orNull { it.asString() },
                termsVersion = json["terms_version"].orNull { it.asString() },
                signInWith = json["sign_in_with"].asList { it.asString() },
                languages = json["languages"].asList { it.asString() },
                operator = Operator.fromJson(json["operator"].asJsonObject()),
                pushBy = json["push_by"].asList { it.asString() },
                sendsMail = json["sends_mail"].asBoolean(),
                publicPlay = ServerPublicPlay(json["public_play"].asString()),
                minClientVersions = ClientVersions.fromJson(json["min_client_versions"].asJsonObject()),
                avatars = json["avatars"].asList { it.asString() },
                announcement = json["announcement"].orNull { Announcement.fromJson(it.asJsonObject()) },
            )
        }
    }
}

/** The server keeps only a hash of the token. */
public data class Session(
    val token: String,
    val user: User,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "token" to token,
        "user" to user,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Session {
            return Session(
                token = json["token"].asString(),
                user = User.fromJson(json["user"].asJsonObject()),
            )
        }
    }
}

/** `orders` are your default orders, by game. */
public data class Settings(
    val user: User,
    val preferences: Preferences,
    val vacation: Vacation,
    val orders: JsonObject,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "user" to user,
        "preferences" to preferences,
        "vacation" to vacation,
        "orders" to orders,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Settings {
            return Settings(
                user = User.fromJson(json["user"].asJsonObject()),
                preferences = Preferences.fromJson(json["preferences"].asJsonObject()),
                vacation = Vacation.fromJson(json["vacation"].asJsonObject()),
                orders = json["orders"].asJsonObject(),
            )
        }
    }
}

public data class Standing(
    val place: Int,
    val player: Player,
    val rating: Rating,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "place" to place,
        "player" to player,
        "rating" to rating,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Standing {
            return Standing(
                place = json["place"].asInt(),
                player = Player.fromJson(json["player"].asJsonObject()),
                rating = Rating.fromJson(json["rating"].asJsonObject()),
            )
        }
    }
}

/** `action` is one of your `legal_actions`. */
public data class Suggestion(
    val action: GameAction,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "action" to action,
    )

    public companion object {
        public fun fromJson(json: JsonObject, game: String): Suggestion {
            return Suggestion(
                action = GameAction.fromJson(json["action"].asJsonObject(), game),
            )
        }
    }
}

/**
 * `matches` are the open, active and paused ones that you have not left, newest first.
 * `badge` is the number for the app's icon: `my_turn` and `invitations` together.
 */
public data class Summary(
    val myTurn: Int,
    val unread: Int,
    val invitations: Int,
    val matches: List<LiveMatch>,
    val badge: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "my_turn" to myTurn,
        "unread" to unread,
        "invitations" to invitations,
        "matches" to matches,
        "badge" to badge,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Summary {
            return Summary(
                myTurn = json["my_turn"].asInt(),
                unread = json["unread"].asInt(),
                invitations = json["invitations"].asInt(),
                matches = json["matches"].asList { LiveMatch.fromJson(it.asJsonObject()) },
                badge = json["badge"].asInt(),
            )
        }
    }
}

public data class Tally(
    val played: Int,
    val won: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "played" to played,
        "won" to won,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Tally {
            return Tally(
                played = json["played"].asInt(),
                won = json["won"].asInt(),
            )
        }
    }
}

/** `version` is the `terms_version` of `/meta`, as it was when the user was shown them. */
public data class Terms(
    val version: String,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "version" to version,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Terms {
            return Terms(
                version = json["version"].asString(),
            )
        }
    }
}

/** A code is read whatever its case, spaces or dashes. */
public data class Transfer(
    val code: String,
    val deviceName: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "code" to code,
        "device_name" ifGiven deviceName,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Transfer {
            return Transfer(
                code = json["code"].asString(),
                deviceName = json["device_name"].orNull { it.asString() },
            )
        }
    }
}

public data class TransferCode(
    val code: String,
    val expiresAt: Instant,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "code" to code,
        "expires_at" to expiresAt,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TransferCode {
            return TransferCode(
                code = json["code"].asString(),
                expiresAt = json["expires_at"].asInstant(),
            )
        }
    }
}

/** `moves` are the latest 100 at most, each with its `replay`. */
public data class Updates(
    val match: Match,
    val moves: List<Move>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "match" to match,
        "moves" to moves,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Updates {
            val game = json["match"].asJsonObject()["game"].asString()
            return Updates(
                match = Match.fromJson(json["match"].asJsonObject()),
                moves = json["moves"].asList { Move.fromJson(it.asJsonObject(), game) },
            )
        }
    }
}

/**
 * `email` is the address given last. Mail goes to `verified_email`, the last one proven.
 * Other people see you as `shown_as`. `name_problem` says why, if that is not your
 * `username`.
 */
public data class User(
    val id: String,
    val username: String,
    val email: String? = null,
    val createdAt: Instant,
    val guest: Boolean,
    val emailVerified: Boolean,
    val verifiedEmail: String? = null,
    val shownAs: String,
    val nameProblem: UserNameProblem? = null,
    /** Staff chose the name, and you cannot change it. */
    val nameLocked: Boolean,
    /** A child's first guardian. */
    val guardian: String? = null,
    val nickname: String? = null,
    /** The last accepted, by you or a guardian. */
    val termsVersion: String? = null,
    val termsAcceptedAt: Instant? = null,
    val hasPassword: Boolean,
    /** A guardian set them, so you cannot change them or your time zone. */
    val quietHoursLocked: Boolean,
    val avatar: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "id" to id,
        "username" to username,
        "email" to email,
        "created_at" to createdAt,
        "guest" to guest,
        "email_verified" to emailVerified,
        "verified_email" to verifiedEmail,
        "shown_as" to shownAs,
        "name_problem" to nameProblem,
        "name_locked" to nameLocked,
        "guardian" to guardian,
        "nickname" to nickname,
        "terms_version" to termsVersion,
        "terms_accepted_at" to termsAcceptedAt,
        "has_password" to hasPassword,
        "quiet_hours_locked" to quietHoursLocked,
        "avatar" to avatar,
    )

    public companion object {
        public fun fromJson(json: JsonObject): User {
            return User(
                id = json["id"].asString(),
                username = json["username"].asString(),
                email = json["email"].orNull { it.asString() },
                createdAt = json["created_at"].asInstant(),
                guest = json["guest"].asBoolean(),
                emailVerified = json["email_verified"].asBoolean(),
                verifiedEmail = json["verified_email"].orNull { it.asString() },
                shownAs = json["shown_as"].asString(),
                nameProblem = json["name_problem"].orNull { UserNameProblem(it.asString()) },
                nameLocked = json["name_locked"].asBoolean(),
                guardian = json["guardian"].orNull { it.asString() },
                nickname = json["nickname"].orNull { it.asString() },
                termsVersion = json["terms_version"].orNull { it.asString() },
                termsAcceptedAt = json["terms_accepted_at"].orNull { it.asInstant() },
                hasPassword = json["has_password"].asBoolean(),
                quietHoursLocked = json["quiet_hours_locked"].asBoolean(),
                avatar = json["avatar"].orNull { it.asString() },
            )
        }
    }
}

/**
 * A new `email` is sent a link to verify it. Null removes the address, or the avatar. Any
 * change of address needs the `password`, if the account has one.
 */
public data class UserChanges(
    val username: String? = null,
    val email: Change<String>? = null,
    val password: Change<String>? = null,
    val avatar: Change<String>? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "username" ifGiven username,
        "email" ifGiven email,
        "password" ifGiven password,
        "avatar" ifGiven avatar,
    )

    public companion object {
        public fun fromJson(json: JsonObject): UserChanges {
            return UserChanges(
                username = json["username"].orNull { it.asString() },
                email = json["email"].asChange { it.asString() },
                password = json["password"].asChange { it.asString() },
                avatar = json["avatar"].asChange { it.asString() },
            )
        }
    }
}

/** `until` is null when you are not away. `seconds_left` is the rest of your allowance. */
public data class Vacation(
    val until: Instant? = null,
    val secondsLeft: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "until" to until,
        "seconds_left" to secondsLeft,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Vacation {
            return Vacation(
                until = json["until"].orNull { it.asInstant() },
                secondsLeft = json["seconds_left"].asInt(),
            )
        }
    }
}

/** `password` is needed unless the bearer token is that of the link's account. */
public data class Verification(
    /** The link from the mail, or its last part. */
    val token: String,
    val password: String? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "token" to token,
        "password" ifGiven password,
    )

    public companion object {
        public fun fromJson(json: JsonObject): Verification {
            return Verification(
                token = json["token"].asString(),
                password = json["password"].orNull { it.asString() },
            )
        }
    }
}

/** The deal: always move 1. */
public data class ServerStart(
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "start",
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerStart {
            return ServerStart(
                received = json,
            )
        }
    }
}

/** The seat's time ran out, and the game carries on without its choice. */
public data class ServerTimeout(
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "timeout",
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerTimeout {
            return ServerTimeout(
                received = json,
            )
        }
    }
}

/** The seat leaves by its own choice. */
public data class ServerResign(
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "resign",
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerResign {
            return ServerResign(
                received = json,
            )
        }
    }
}

/** The seat is made to leave. */
public data class ServerForfeit(
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "forfeit",
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerForfeit {
            return ServerForfeit(
                received = json,
            )
        }
    }
}

/** The match ends where it stands, and the seats rank by their scores. */
public data class ServerDecideByScore(
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "decide_by_score",
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerDecideByScore {
            return ServerDecideByScore(
                received = json,
            )
        }
    }
}

/** The match ends with no ranks. */
public data class ServerAbort(
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "abort",
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerAbort {
            return ServerAbort(
                received = json,
            )
        }
    }
}

/** The first event of every log, with all that is needed to lay out an empty table. */
public data class ServerMatchStarted(
    val rulesVersion: Int,
    val seatCount: Int,
    val options: JsonObject,
    val commitment: String,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "match_started",
        "rules_version" to rulesVersion,
        "seat_count" to seatCount,
        "options" to options,
        "commitment" to commitment,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerMatchStarted {
            return ServerMatchStarted(
                rulesVersion = json["rules_version"].asInt(),
                seatCount = json["seat_count"].asInt(),
                options = json["options"].asJsonObject(),
                commitment = json["commitment"].asString(),
                received = json,
            )
        }
    }
}

/** The match's shuffle with this number was made. A later event holds its result. */
public data class ServerShuffled(
    val number: Int,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "shuffled",
        "number" to number,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerShuffled {
            return ServerShuffled(
                number = json["number"].asInt(),
                received = json,
            )
        }
    }
}

/** The match's roll with this number was made. Rolls and shuffles are numbered together. */
public data class ServerRolledFromSeed(
    val number: Int,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "rolled_from_seed",
        "number" to number,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerRolledFromSeed {
            return ServerRolledFromSeed(
                number = json["number"].asInt(),
                received = json,
            )
        }
    }
}

/** A seat is out of the match. */
public data class ServerSeatLeft(
    val seat: Int,
    val how: ServerSeatLeftHow,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "seat_left",
        "seat" to seat,
        "how" to how,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerSeatLeft {
            return ServerSeatLeft(
                seat = json["seat"].asInt(),
                how = ServerSeatLeftHow(json["how"].asString()),
                received = json,
            )
        }
    }
}

/** The match now waits on `seats`. Those in `asked` were given a new question. */
public data class ServerWaiting(
    val seats: List<Int>,
    val asked: List<Int>,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "waiting",
        "seats" to seats,
        "asked" to asked,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerWaiting {
            return ServerWaiting(
                seats = json["seats"].asList { it.asInt() },
                asked = json["asked"].asList { it.asInt() },
                received = json,
            )
        }
    }
}

/** The match is over, with each seat's rank in seat order. */
public data class ServerMatchFinished(
    val ranks: List<Int>,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "match_finished",
        "ranks" to ranks,
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerMatchFinished {
            return ServerMatchFinished(
                ranks = json["ranks"].asList { it.asInt() },
                received = json,
            )
        }
    }
}

/** The match is over, with no ranks. */
public data class ServerMatchAborted(
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "match_aborted",
    )

    public companion object {
        public fun fromJson(json: JsonObject): ServerMatchAborted {
            return ServerMatchAborted(
                received = json,
            )
        }
    }
}

public data class AnimalManiacsOptions(
    /** The seat that plays first. By default, `0`. */
    val firstSeat: Int? = null,
    /** If unset, 1 for two or three seats, and 2 for more. */
    val tripletsToWin: Int? = null,
    /** Turns that each seat gets before the zoos close. By default, `30`. */
    val turnsEach: Int? = null,
    override val received: JsonObject = NOTHING,
) : GameOptions {
    override fun toJson(): JsonObject = objectOf(
        received,
        "first_seat" ifGiven firstSeat,
        "triplets_to_win" ifGiven tripletsToWin,
        "turns_each" ifGiven turnsEach,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsOptions {
            return AnimalManiacsOptions(
                firstSeat = json["first_seat"].orNull { it.asInt() },
                tripletsToWin = json["triplets_to_win"].orNull { it.asInt() },
                turnsEach = json["turns_each"].orNull { it.asInt() },
                received = json,
            )
        }
    }
}

public data class AnimalManiacsOrders(
    /** The card to defend an animal with. By default, `"ask"`. */
    val defend: AnimalManiacsOrdersDefend? = null,
    /** Overrides `defend` for these species. */
    val defendAnimals: Map<String, AnimalManiacsOrdersDefendAnimals>? = null,
    override val received: JsonObject = NOTHING,
) : GameOrders {
    override fun toJson(): JsonObject = objectOf(
        received,
        "defend" ifGiven defend,
        "defend_animals" ifGiven defendAnimals,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsOrders {
            return AnimalManiacsOrders(
                defend = json["defend"].orNull { AnimalManiacsOrdersDefend(it.asString()) },
                defendAnimals = json["defend_animals"].orNull { it.asMap { AnimalManiacsOrdersDefendAnimals(it.asString()) } },
                received = json,
            )
        }
    }
}

public data class AnimalManiacsView(
    val phase: AnimalManiacsViewPhase,
    val turn: Int? = null,
    val borrow: AnimalManiacsBorrowView? = null,
    val wild: List<AnimalManiacsAnimal>,
    val bowl: Int,
    val deck: Int,
    val discardPile: List<Int>,
    val hand: List<Int>? = null,
    val zoos: List<AnimalManiacsZooView>,
    override val received: JsonObject = NOTHING,
) : GameView {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "animal-maniacs",
        "phase" to phase,
        "turn" to turn,
        "borrow" to borrow,
        "wild" to wild,
        "bowl" to bowl,
        "deck" to deck,
        "discard_pile" to discardPile,
        "hand" to hand,
        "zoos" to zoos,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsView {
            return AnimalManiacsView(
                phase = AnimalManiacsViewPhase(json["phase"].asString()),
                turn = json["turn"].orNull { it.asInt() },
                borrow = json["borrow"].orNull { AnimalManiacsBorrowView.fromJson(it.asJsonObject()) },
                wild = json["wild"].asList { AnimalManiacsAnimal(it.asString()) },
                bowl = json["bowl"].asInt(),
                deck = json["deck"].asInt(),
                discardPile = json["discard_pile"].asList { it.asInt() },
                hand = json["hand"].orNull { it.asList { it.asInt() } },
                zoos = json["zoos"].asList { AnimalManiacsZooView.fromJson(it.asJsonObject()) },
                received = json,
            )
        }
    }
}

/** `card` is null for all but the borrower. */
public data class AnimalManiacsBorrowView(
    val borrower: Int,
    val defender: Int,
    val animal: AnimalManiacsAnimal,
    val card: Int? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "borrower" to borrower,
        "defender" to defender,
        "animal" to animal,
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsBorrowView {
            return AnimalManiacsBorrowView(
                borrower = json["borrower"].asInt(),
                defender = json["defender"].asInt(),
                animal = AnimalManiacsAnimal(json["animal"].asString()),
                card = json["card"].orNull { it.asInt() },
            )
        }
    }
}

public data class AnimalManiacsZooView(
    val seat: Int,
    val animals: List<AnimalManiacsAnimal>,
    val cards: Int,
    val turnsLeft: Int,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "seat" to seat,
        "animals" to animals,
        "cards" to cards,
        "turns_left" to turnsLeft,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsZooView {
            return AnimalManiacsZooView(
                seat = json["seat"].asInt(),
                animals = json["animals"].asList { AnimalManiacsAnimal(it.asString()) },
                cards = json["cards"].asInt(),
                turnsLeft = json["turns_left"].asInt(),
            )
        }
    }
}

/** Play a card for an animal in the wild, against the top card of the deck. */
public data class AnimalManiacsCapture(
    val animal: AnimalManiacsAnimal,
    val card: Int,
    override val received: JsonObject = NOTHING,
) : GameAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "capture",
        "animal" to animal,
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsCapture {
            return AnimalManiacsCapture(
                animal = AnimalManiacsAnimal(json["animal"].asString()),
                card = json["card"].asInt(),
                received = json,
            )
        }
    }
}

/** Play a card face down for an animal in another seat's zoo. */
public data class AnimalManiacsBorrow(
    val seat: Int,
    val animal: AnimalManiacsAnimal,
    val card: Int,
    override val received: JsonObject = NOTHING,
) : GameAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "borrow",
        "seat" to seat,
        "animal" to animal,
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsBorrow {
            return AnimalManiacsBorrow(
                seat = json["seat"].asInt(),
                animal = AnimalManiacsAnimal(json["animal"].asString()),
                card = json["card"].asInt(),
                received = json,
            )
        }
    }
}

/** Answer a borrow with a card. */
public data class AnimalManiacsDefend(
    val card: Int,
    override val received: JsonObject = NOTHING,
) : GameAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "defend",
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsDefend {
            return AnimalManiacsDefend(
                card = json["card"].asInt(),
                received = json,
            )
        }
    }
}

/** The wild and each zoo, in seat order, got their first animals. */
public data class AnimalManiacsAnimalsDealt(
    val wild: List<AnimalManiacsAnimal>,
    val zoos: List<List<AnimalManiacsAnimal>>,
    /** Null until the match is over. */
    val bowl: List<AnimalManiacsAnimal>? = null,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "animals_dealt",
        "wild" to wild,
        "zoos" to zoos,
        "bowl" to bowl,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsAnimalsDealt {
            return AnimalManiacsAnimalsDealt(
                wild = json["wild"].asList { AnimalManiacsAnimal(it.asString()) },
                zoos = json["zoos"].asList { it.asList { AnimalManiacsAnimal(it.asString()) } },
                bowl = json["bowl"].orNull { it.asList { AnimalManiacsAnimal(it.asString()) } },
                received = json,
            )
        }
    }
}

/** There is a new deck: at the deal, or made from the discard pile. */
public data class AnimalManiacsDeckShuffled(
    /** Null until the match is over. */
    val deck: List<Int>? = null,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "deck_shuffled",
        "deck" to deck,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsDeckShuffled {
            return AnimalManiacsDeckShuffled(
                deck = json["deck"].orNull { it.asList { it.asInt() } },
                received = json,
            )
        }
    }
}

/** Cards went from the top of the deck to a hand. They are listed ascending. */
public data class AnimalManiacsCardsDealt(
    val seat: Int,
    val count: Int,
    /** Null for all but its own seat until the match is over. */
    val cards: List<Int>? = null,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "cards_dealt",
        "seat" to seat,
        "count" to count,
        "cards" to cards,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsCardsDealt {
            return AnimalManiacsCardsDealt(
                seat = json["seat"].asInt(),
                count = json["count"].asInt(),
                cards = json["cards"].orNull { it.asList { it.asInt() } },
                received = json,
            )
        }
    }
}

/** The turn came to this seat. */
public data class AnimalManiacsTurnPassed(
    val seat: Int,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "turn_passed",
        "seat" to seat,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsTurnPassed {
            return AnimalManiacsTurnPassed(
                seat = json["seat"].asInt(),
                received = json,
            )
        }
    }
}

/** The seat spent one of its turns. */
public data class AnimalManiacsTurnUsed(
    val seat: Int,
    val turnsLeft: Int,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "turn_used",
        "seat" to seat,
        "turns_left" to turnsLeft,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsTurnUsed {
            return AnimalManiacsTurnUsed(
                seat = json["seat"].asInt(),
                turnsLeft = json["turns_left"].asInt(),
                received = json,
            )
        }
    }
}

/** The seat's card met the animal's card from the deck. Both were discarded, in that order. */
public data class AnimalManiacsCaptureTried(
    val seat: Int,
    val animal: AnimalManiacsAnimal,
    val card: Int,
    val animalCard: Int,
    val won: Boolean,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "capture_tried",
        "seat" to seat,
        "animal" to animal,
        "card" to card,
        "animal_card" to animalCard,
        "won" to won,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsCaptureTried {
            return AnimalManiacsCaptureTried(
                seat = json["seat"].asInt(),
                animal = AnimalManiacsAnimal(json["animal"].asString()),
                card = json["card"].asInt(),
                animalCard = json["animal_card"].asInt(),
                won = json["won"].asBoolean(),
                received = json,
            )
        }
    }
}

/** The top animal of the bowl joined the wild. */
public data class AnimalManiacsAnimalReleased(
    val animal: AnimalManiacsAnimal,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "animal_released",
        "animal" to animal,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsAnimalReleased {
            return AnimalManiacsAnimalReleased(
                animal = AnimalManiacsAnimal(json["animal"].asString()),
                received = json,
            )
        }
    }
}

/** The seat played a card face down for one of the defender's animals. */
public data class AnimalManiacsBorrowStarted(
    val seat: Int,
    val defender: Int,
    val animal: AnimalManiacsAnimal,
    /** Null for all but its own seat until the match is over. */
    val card: Int? = null,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "borrow_started",
        "seat" to seat,
        "defender" to defender,
        "animal" to animal,
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsBorrowStarted {
            return AnimalManiacsBorrowStarted(
                seat = json["seat"].asInt(),
                defender = json["defender"].asInt(),
                animal = AnimalManiacsAnimal(json["animal"].asString()),
                card = json["card"].orNull { it.asInt() },
                received = json,
            )
        }
    }
}

/** The borrower's card met the defender's. Both were discarded, in that order. */
public data class AnimalManiacsBorrowSettled(
    val seat: Int,
    val defender: Int,
    val animal: AnimalManiacsAnimal,
    val card: Int,
    val defenderCard: Int,
    val won: Boolean,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "borrow_settled",
        "seat" to seat,
        "defender" to defender,
        "animal" to animal,
        "card" to card,
        "defender_card" to defenderCard,
        "won" to won,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsBorrowSettled {
            return AnimalManiacsBorrowSettled(
                seat = json["seat"].asInt(),
                defender = json["defender"].asInt(),
                animal = AnimalManiacsAnimal(json["animal"].asString()),
                card = json["card"].asInt(),
                defenderCard = json["defender_card"].asInt(),
                won = json["won"].asBoolean(),
                received = json,
            )
        }
    }
}

/** One side left, and the face-down card went back to the borrower's hand. */
public data class AnimalManiacsBorrowCalledOff(
    val seat: Int,
    /** Null for all but its own seat until the match is over. */
    val card: Int? = null,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "borrow_called_off",
        "seat" to seat,
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsBorrowCalledOff {
            return AnimalManiacsBorrowCalledOff(
                seat = json["seat"].asInt(),
                card = json["card"].orNull { it.asInt() },
                received = json,
            )
        }
    }
}

/** A leaver's hand was shuffled into the deck, and its animals into the bowl. */
public data class AnimalManiacsZooReturned(
    val seat: Int,
    /** Null until the match is over. */
    val deck: List<Int>? = null,
    /** Null until the match is over. */
    val bowl: List<AnimalManiacsAnimal>? = null,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "zoo_returned",
        "seat" to seat,
        "deck" to deck,
        "bowl" to bowl,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsZooReturned {
            return AnimalManiacsZooReturned(
                seat = json["seat"].asInt(),
                deck = json["deck"].orNull { it.asList { it.asInt() } },
                bowl = json["bowl"].orNull { it.asList { AnimalManiacsAnimal(it.asString()) } },
                received = json,
            )
        }
    }
}

/** The turn came to a seat with none left, so the zoos are ranked as they stand. */
public data class AnimalManiacsZoosClosed(
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "zoos_closed",
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsZoosClosed {
            return AnimalManiacsZoosClosed(
                received = json,
            )
        }
    }
}

/** Play a card for an animal in the wild, against the top card of the deck. */
public data class AnimalManiacsLoggedCapture(
    val animal: AnimalManiacsAnimal,
    val card: Int,
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "capture",
        "animal" to animal,
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsLoggedCapture {
            return AnimalManiacsLoggedCapture(
                animal = AnimalManiacsAnimal(json["animal"].asString()),
                card = json["card"].asInt(),
                received = json,
            )
        }
    }
}

/** Play a card face down for an animal in another seat's zoo. */
public data class AnimalManiacsLoggedBorrow(
    val seat: Int,
    val animal: AnimalManiacsAnimal,
    /** Null for all but its own seat until the match is over. */
    val card: Int? = null,
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "borrow",
        "seat" to seat,
        "animal" to animal,
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsLoggedBorrow {
            return AnimalManiacsLoggedBorrow(
                seat = json["seat"].asInt(),
                animal = AnimalManiacsAnimal(json["animal"].asString()),
                card = json["card"].orNull { it.asInt() },
                received = json,
            )
        }
    }
}

/** Answer a borrow with a card. */
public data class AnimalManiacsLoggedDefend(
    val card: Int,
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "defend",
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): AnimalManiacsLoggedDefend {
            return AnimalManiacsLoggedDefend(
                card = json["card"].asInt(),
                received = json,
            )
        }
    }
}

public data class TooManyMonkeysOptions(
    /** The seat that plays first. By default, `0`. */
    val firstSeat: Int? = null,
    /** Cards in each row at the start. By default, `6`. */
    val rowSize: Int? = null,
    /** The way the turn travels. By default, `"clockwise"`. */
    val direction: TooManyMonkeysOptionsDirection? = null,
    /** Whether a wild monkey may fill a one-card row. By default, `false`. */
    val wildWinsGame: Boolean? = null,
    override val received: JsonObject = NOTHING,
) : GameOptions {
    override fun toJson(): JsonObject = objectOf(
        received,
        "first_seat" ifGiven firstSeat,
        "row_size" ifGiven rowSize,
        "direction" ifGiven direction,
        "wild_wins_game" ifGiven wildWinsGame,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysOptions {
            return TooManyMonkeysOptions(
                firstSeat = json["first_seat"].orNull { it.asInt() },
                rowSize = json["row_size"].orNull { it.asInt() },
                direction = json["direction"].orNull { TooManyMonkeysOptionsDirection(it.asString()) },
                wildWinsGame = json["wild_wins_game"].orNull { it.asBoolean() },
                received = json,
            )
        }
    }
}

public data class TooManyMonkeysOrders(
    /**
     * `when_forced` draws from the pile when the discard cannot be taken. `always` also takes
     * a discard that can be. By default, `"ask"`.
     */
    val draw: TooManyMonkeysOrdersDraw? = null,
    /** Whether to swap a number for its wild. By default, `"ask"`. */
    val swapWild: TooManyMonkeysOrdersSwapWild? = null,
    /** `auto` puts a wild on the rarest number. By default, `"ask"`. */
    val placeWild: TooManyMonkeysOrdersPlaceWild? = null,
    /** `auto` has the raccoon fetch the rarest number. By default, `"ask"`. */
    val rummage: TooManyMonkeysOrdersRummage? = null,
    /** `leader` gives a Skip to whoever is ahead. By default, `"ask"`. */
    val giveSkip: TooManyMonkeysOrdersGiveSkip? = null,
    /** `leader` plays Do Not Disturb on whoever is ahead. By default, `"ask"`. */
    val disturb: TooManyMonkeysOrdersDisturb? = null,
    override val received: JsonObject = NOTHING,
) : GameOrders {
    override fun toJson(): JsonObject = objectOf(
        received,
        "draw" ifGiven draw,
        "swap_wild" ifGiven swapWild,
        "place_wild" ifGiven placeWild,
        "rummage" ifGiven rummage,
        "give_skip" ifGiven giveSkip,
        "disturb" ifGiven disturb,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysOrders {
            return TooManyMonkeysOrders(
                draw = json["draw"].orNull { TooManyMonkeysOrdersDraw(it.asString()) },
                swapWild = json["swap_wild"].orNull { TooManyMonkeysOrdersSwapWild(it.asString()) },
                placeWild = json["place_wild"].orNull { TooManyMonkeysOrdersPlaceWild(it.asString()) },
                rummage = json["rummage"].orNull { TooManyMonkeysOrdersRummage(it.asString()) },
                giveSkip = json["give_skip"].orNull { TooManyMonkeysOrdersGiveSkip(it.asString()) },
                disturb = json["disturb"].orNull { TooManyMonkeysOrdersDisturb(it.asString()) },
                received = json,
            )
        }
    }
}

public data class TooManyMonkeysView(
    val round: Int,
    val phase: TooManyMonkeysViewPhase,
    val turn: Int? = null,
    val held: TooManyMonkeysCard? = null,
    val drawPile: Int,
    val discardPile: List<TooManyMonkeysCard>,
    val rows: List<TooManyMonkeysRowView>,
    override val received: JsonObject = NOTHING,
) : GameView {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "too-many-monkeys",
        "round" to round,
        "phase" to phase,
        "turn" to turn,
        "held" to held,
        "draw_pile" to drawPile,
        "discard_pile" to discardPile,
        "rows" to rows,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysView {
            return TooManyMonkeysView(
                round = json["round"].asInt(),
                phase = TooManyMonkeysViewPhase(json["phase"].asString()),
                turn = json["turn"].orNull { it.asInt() },
                held = json["held"].orNull { TooManyMonkeysCard(it.asString()) },
                drawPile = json["draw_pile"].asInt(),
                discardPile = json["discard_pile"].asList { TooManyMonkeysCard(it.asString()) },
                rows = json["rows"].asList { TooManyMonkeysRowView.fromJson(it.asJsonObject()) },
                received = json,
            )
        }
    }
}

public data class TooManyMonkeysRowView(
    val seat: Int,
    val skip: Boolean,
    val slots: List<TooManyMonkeysSlotView>,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "seat" to seat,
        "skip" to skip,
        "slots" to slots,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysRowView {
            return TooManyMonkeysRowView(
                seat = json["seat"].asInt(),
                skip = json["skip"].asBoolean(),
                slots = json["slots"].asList { TooManyMonkeysSlotView.fromJson(it.asJsonObject()) },
            )
        }
    }
}

/** `card` is null until somebody has seen it. */
public data class TooManyMonkeysSlotView(
    val faceUp: Boolean,
    val card: TooManyMonkeysCard? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "face_up" to faceUp,
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysSlotView {
            return TooManyMonkeysSlotView(
                faceUp = json["face_up"].asBoolean(),
                card = json["card"].orNull { TooManyMonkeysCard(it.asString()) },
            )
        }
    }
}

/** Begin the turn with the top card of the draw pile or of the discard pile. */
public data class TooManyMonkeysDraw(
    val source: TooManyMonkeysSource,
    override val received: JsonObject = NOTHING,
) : GameAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "draw",
        "source" to source,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysDraw {
            return TooManyMonkeysDraw(
                source = TooManyMonkeysSource(json["source"].asString()),
                received = json,
            )
        }
    }
}

/** Put the held number in its position, and pick up the wild that stood in for it. */
public data class TooManyMonkeysSwapWild(
    override val received: JsonObject = NOTHING,
) : GameAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "swap_wild",
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysSwapWild {
            return TooManyMonkeysSwapWild(
                received = json,
            )
        }
    }
}

/** Leave the wild where it is, and discard the held number. */
public data class TooManyMonkeysKeepWild(
    override val received: JsonObject = NOTHING,
) : GameAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "keep_wild",
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysKeepWild {
            return TooManyMonkeysKeepWild(
                received = json,
            )
        }
    }
}

/** Put the held wild in a face-down position. */
public data class TooManyMonkeysPlaceWild(
    val position: Int,
    override val received: JsonObject = NOTHING,
) : GameAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "place_wild",
        "position" to position,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysPlaceWild {
            return TooManyMonkeysPlaceWild(
                position = json["position"].asInt(),
                received = json,
            )
        }
    }
}

/** Have the raccoon fetch a number from the discard pile. */
public data class TooManyMonkeysRummage(
    val number: Int,
    override val received: JsonObject = NOTHING,
) : GameAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "rummage",
        "number" to number,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysRummage {
            return TooManyMonkeysRummage(
                number = json["number"].asInt(),
                received = json,
            )
        }
    }
}

/** Turn one of an opponent's face-up cards face down. */
public data class TooManyMonkeysDisturb(
    val seat: Int,
    val position: Int,
    override val received: JsonObject = NOTHING,
) : GameAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "disturb",
        "seat" to seat,
        "position" to position,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysDisturb {
            return TooManyMonkeysDisturb(
                seat = json["seat"].asInt(),
                position = json["position"].asInt(),
                received = json,
            )
        }
    }
}

/** Make an opponent miss their next turn. */
public data class TooManyMonkeysGiveSkip(
    val seat: Int,
    override val received: JsonObject = NOTHING,
) : GameAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "give_skip",
        "seat" to seat,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysGiveSkip {
            return TooManyMonkeysGiveSkip(
                seat = json["seat"].asInt(),
                received = json,
            )
        }
    }
}

/** All the cards were gathered and dealt again. */
public data class TooManyMonkeysRoundDealt(
    val round: Int,
    val rowSizes: List<Int>,
    /** Null until the match is over. */
    val rows: List<List<TooManyMonkeysCard>>? = null,
    /** Null until the match is over. */
    val drawPile: List<TooManyMonkeysCard>? = null,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "round_dealt",
        "round" to round,
        "row_sizes" to rowSizes,
        "rows" to rows,
        "draw_pile" to drawPile,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysRoundDealt {
            return TooManyMonkeysRoundDealt(
                round = json["round"].asInt(),
                rowSizes = json["row_sizes"].asList { it.asInt() },
                rows = json["rows"].orNull { it.asList { it.asList { TooManyMonkeysCard(it.asString()) } } },
                drawPile = json["draw_pile"].orNull { it.asList { TooManyMonkeysCard(it.asString()) } },
                received = json,
            )
        }
    }
}

/** The turn came to a seat, which is to draw. */
public data class TooManyMonkeysTurnStarted(
    val seat: Int,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "turn_started",
        "seat" to seat,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysTurnStarted {
            return TooManyMonkeysTurnStarted(
                seat = json["seat"].asInt(),
                received = json,
            )
        }
    }
}

/** The chain stopped for a decision. */
public data class TooManyMonkeysChoiceOffered(
    val seat: Int,
    val phase: TooManyMonkeysChoiceOfferedPhase,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "choice_offered",
        "seat" to seat,
        "phase" to phase,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysChoiceOffered {
            return TooManyMonkeysChoiceOffered(
                seat = json["seat"].asInt(),
                phase = TooManyMonkeysChoiceOfferedPhase(json["phase"].asString()),
                received = json,
            )
        }
    }
}

/** The discard pile became the new draw pile. */
public data class TooManyMonkeysPileReshuffled(
    /** Null until the match is over. */
    val drawPile: List<TooManyMonkeysCard>? = null,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "pile_reshuffled",
        "draw_pile" to drawPile,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysPileReshuffled {
            return TooManyMonkeysPileReshuffled(
                drawPile = json["draw_pile"].orNull { it.asList { TooManyMonkeysCard(it.asString()) } },
                received = json,
            )
        }
    }
}

/** The seat now holds the top card of one of the piles. */
public data class TooManyMonkeysCardDrawn(
    val seat: Int,
    val source: TooManyMonkeysSource,
    val card: TooManyMonkeysCard,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "card_drawn",
        "seat" to seat,
        "source" to source,
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysCardDrawn {
            return TooManyMonkeysCardDrawn(
                seat = json["seat"].asInt(),
                source = TooManyMonkeysSource(json["source"].asString()),
                card = TooManyMonkeysCard(json["card"].asString()),
                received = json,
            )
        }
    }
}

/** The seat now holds the card at this index of the discard pile, counted from the bottom. */
public data class TooManyMonkeysCardRummaged(
    val seat: Int,
    val index: Int,
    val card: TooManyMonkeysCard,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "card_rummaged",
        "seat" to seat,
        "index" to index,
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysCardRummaged {
            return TooManyMonkeysCardRummaged(
                seat = json["seat"].asInt(),
                index = json["index"].asInt(),
                card = TooManyMonkeysCard(json["card"].asString()),
                received = json,
            )
        }
    }
}

/** The held card went face up into the row, and the seat picked up what lay there. */
public data class TooManyMonkeysCardPlaced(
    val seat: Int,
    val position: Int,
    val card: TooManyMonkeysCard,
    val pickedUp: TooManyMonkeysCard,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "card_placed",
        "seat" to seat,
        "position" to position,
        "card" to card,
        "picked_up" to pickedUp,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysCardPlaced {
            return TooManyMonkeysCardPlaced(
                seat = json["seat"].asInt(),
                position = json["position"].asInt(),
                card = TooManyMonkeysCard(json["card"].asString()),
                pickedUp = TooManyMonkeysCard(json["picked_up"].asString()),
                received = json,
            )
        }
    }
}

/** The held card went on the discard pile. */
public data class TooManyMonkeysCardDiscarded(
    val seat: Int,
    val card: TooManyMonkeysCard,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "card_discarded",
        "seat" to seat,
        "card" to card,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysCardDiscarded {
            return TooManyMonkeysCardDiscarded(
                seat = json["seat"].asInt(),
                card = TooManyMonkeysCard(json["card"].asString()),
                received = json,
            )
        }
    }
}

/** Do Not Disturb turned a card in this seat's row face down. */
public data class TooManyMonkeysCardTurnedDown(
    val seat: Int,
    val position: Int,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "card_turned_down",
        "seat" to seat,
        "position" to position,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysCardTurnedDown {
            return TooManyMonkeysCardTurnedDown(
                seat = json["seat"].asInt(),
                position = json["position"].asInt(),
                received = json,
            )
        }
    }
}

/** The held Skip went in front of this seat. */
public data class TooManyMonkeysSkipGiven(
    val seat: Int,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "skip_given",
        "seat" to seat,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysSkipGiven {
            return TooManyMonkeysSkipGiven(
                seat = json["seat"].asInt(),
                received = json,
            )
        }
    }
}

/** The Skip in front of this seat went on the discard pile: it missed a turn, or left. */
public data class TooManyMonkeysSkipDiscarded(
    val seat: Int,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "skip_discarded",
        "seat" to seat,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysSkipDiscarded {
            return TooManyMonkeysSkipDiscarded(
                seat = json["seat"].asInt(),
                received = json,
            )
        }
    }
}

/** The seat's row is all face up, and has `row_size` cards from now on. 0 wins the match. */
public data class TooManyMonkeysRoundWon(
    val seat: Int,
    val rowSize: Int,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "round_won",
        "seat" to seat,
        "row_size" to rowSize,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysRoundWon {
            return TooManyMonkeysRoundWon(
                seat = json["seat"].asInt(),
                rowSize = json["row_size"].asInt(),
                received = json,
            )
        }
    }
}

/** The round ran through the draw pile too often, and ends with no winner. */
public data class TooManyMonkeysRoundStalled(
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "round_stalled",
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysRoundStalled {
            return TooManyMonkeysRoundStalled(
                received = json,
            )
        }
    }
}

/** A leaver's row was shuffled into the draw pile. */
public data class TooManyMonkeysRowReturned(
    val seat: Int,
    /** Null until the match is over. */
    val drawPile: List<TooManyMonkeysCard>? = null,
    override val received: JsonObject = NOTHING,
) : GameEvent {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "row_returned",
        "seat" to seat,
        "draw_pile" to drawPile,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysRowReturned {
            return TooManyMonkeysRowReturned(
                seat = json["seat"].asInt(),
                drawPile = json["draw_pile"].orNull { it.asList { TooManyMonkeysCard(it.asString()) } },
                received = json,
            )
        }
    }
}

/** Begin the turn with the top card of the draw pile or of the discard pile. */
public data class TooManyMonkeysLoggedDraw(
    val source: TooManyMonkeysSource,
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "draw",
        "source" to source,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysLoggedDraw {
            return TooManyMonkeysLoggedDraw(
                source = TooManyMonkeysSource(json["source"].asString()),
                received = json,
            )
        }
    }
}

/** Put the held number in its position, and pick up the wild that stood in for it. */
public data class TooManyMonkeysLoggedSwapWild(
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "swap_wild",
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysLoggedSwapWild {
            return TooManyMonkeysLoggedSwapWild(
                received = json,
            )
        }
    }
}

/** Leave the wild where it is, and discard the held number. */
public data class TooManyMonkeysLoggedKeepWild(
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "keep_wild",
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysLoggedKeepWild {
            return TooManyMonkeysLoggedKeepWild(
                received = json,
            )
        }
    }
}

/** Put the held wild in a face-down position. */
public data class TooManyMonkeysLoggedPlaceWild(
    val position: Int,
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "place_wild",
        "position" to position,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysLoggedPlaceWild {
            return TooManyMonkeysLoggedPlaceWild(
                position = json["position"].asInt(),
                received = json,
            )
        }
    }
}

/** Have the raccoon fetch a number from the discard pile. */
public data class TooManyMonkeysLoggedRummage(
    val number: Int,
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "rummage",
        "number" to number,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysLoggedRummage {
            return TooManyMonkeysLoggedRummage(
                number = json["number"].asInt(),
                received = json,
            )
        }
    }
}

/** Turn one of an opponent's face-up cards face down. */
public data class TooManyMonkeysLoggedDisturb(
    val seat: Int,
    val position: Int,
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "disturb",
        "seat" to seat,
        "position" to position,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysLoggedDisturb {
            return TooManyMonkeysLoggedDisturb(
                seat = json["seat"].asInt(),
                position = json["position"].asInt(),
                received = json,
            )
        }
    }
}

/** Make an opponent miss their next turn. */
public data class TooManyMonkeysLoggedGiveSkip(
    val seat: Int,
    override val received: JsonObject = NOTHING,
) : LoggedAction {
    override fun toJson(): JsonObject = objectOf(
        received,
        "type" to "give_skip",
        "seat" to seat,
    )

    public companion object {
        public fun fromJson(json: JsonObject): TooManyMonkeysLoggedGiveSkip {
            return TooManyMonkeysLoggedGiveSkip(
                seat = json["seat"].asInt(),
                received = json,
            )
        }
    }
}

public data class PreferencesChanges(
    /** By default, `"UTC"`. */
    val timeZone: String? = null,
    val quietHours: Change<QuietHours>? = null,
    /** Percentages of a turn's time. By default, `[50,90]`. */
    val reminders: List<Int>? = null,
    /** How each kind goes out, beyond the inbox. */
    val channels: Map<String, List<PreferencesChannels>>? = null,
    /** False stops all mail, as unsubscribing does. By default, `true`. */
    val email: Boolean? = null,
    /** When to mail a daily list of matches waiting on you. */
    val digestAt: Change<String>? = null,
    /** `friends` includes family. By default, `"anyone"`. */
    val invitesFrom: PreferencesInvitesFrom? = null,
    /** A BCP 47 tag. If null, `Accept-Language` decides. */
    val locale: Change<String>? = null,
    /** False takes you off the public ones. By default, `true`. */
    val onLeaderboards: Boolean? = null,
    /** False mutes every table. By default, `true`. */
    val hearPhrases: Boolean? = null,
) : Encodable {
    override fun toJson(): JsonObject = objectOf(
        NOTHING,
        "time_zone" ifGiven timeZone,
        "quiet_hours" ifGiven quietHours,
        "reminders" ifGiven reminders,
        "channels" ifGiven channels,
        "email" ifGiven email,
        "digest_at" ifGiven digestAt,
        "invites_from" ifGiven invitesFrom,
        "locale" ifGiven locale,
        "on_leaderboards" ifGiven onLeaderboards,
        "hear_phrases" ifGiven hearPhrases,
    )

    public companion object {
        public fun fromJson(json: JsonObject): PreferencesChanges {
            return PreferencesChanges(
                timeZone = json["time_zone"].orNull { it.asString() },
                quietHours = json["quiet_hours"].asChange { QuietHours.fromJson(it.asJsonObject()) },
                reminders = json["reminders"].orNull { it.asList { it.asInt() } },
                channels = json["channels"].orNull { it.asMap { it.asList { PreferencesChannels(it.asString()) } } },
                email = json["email"].orNull { it.asBoolean() },
                digestAt = json["digest_at"].asChange { it.asString() },
                invitesFrom = json["invites_from"].orNull { PreferencesInvitesFrom(it.asString()) },
                locale = json["locale"].asChange { it.asString() },
                onLeaderboards = json["on_leaderboards"].orNull { it.asBoolean() },
                hearPhrases = json["hear_phrases"].orNull { it.asBoolean() },
            )
        }
    }
}
