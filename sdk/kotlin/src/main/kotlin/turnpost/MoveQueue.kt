package turnpost

import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.ConcurrentLinkedQueue
import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Job
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.FlowCollector
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.launch
import kotlinx.coroutines.withTimeoutOrNull

public sealed interface Outcome {
    public val move: QueuedMove

    public data class Played(override val move: QueuedMove, val result: MoveResult) : Outcome

    /** The match had moved on: the clock ran out, say, or it was paused. */
    public data class TooLate(override val move: QueuedMove, val problem: Problem) : Outcome

    public data class Refused(override val move: QueuedMove, val problem: Problem) : Outcome
}

private val TOO_LATE = setOf(ProblemCode.NotYourTurn, ProblemCode.StaleVersion, ProblemCode.MatchNotActive)
private val LOOK_EVERY = 5.seconds

/** Keeps each move until the server has answered it. Have one queue for a store. */
public class MoveQueue(turnpost: Turnpost, store: Store) {
    private val shared = turnpost.connection.shared
    private val moves = StoredMoves(store)
    private val news = Channel<Unit>(Channel.CONFLATED)
    private val playersByToken = ConcurrentHashMap<String, String>()

    public suspend fun pending(): List<QueuedMove> = moves.all()

    /** It is stored when this returns. A second tap on the same table adds nothing, and gives false. */
    public suspend fun add(match: Match, action: GameAction): Boolean {
        val player = match.seats[requireNotNull(match.you) { "You have no seat in this match." }].player.id
        return moves.add(match, player, action).also { news.trySend(Unit) }
    }

    /** Stops sending one of [pending], and says whether it was still there. A try already made may have got through. */
    public suspend fun withdraw(move: QueuedMove): Boolean = moves.remove(move).also { news.trySend(Unit) }

    /**
     * Sends the moves for as long as it is collected, and says what became of each. No match waits for another.
     *
     * Another account's moves wait until it signs in again. So do those of a session that has ended.
     * [onError] is called with each failure of the network, the server or a store. The queue tries again by itself.
     */
    public fun run(onError: (Throwable) -> Unit = {}): Flow<Outcome> = flow {
        shared.inRounds { round -> Sender(this, round, onError).sendAll(this@flow) }
    }

    /** The work of one round. */
    private inner class Sender(val scope: CoroutineScope, val round: Job, val onError: (Throwable) -> Unit) {
        val busyMatches = ConcurrentHashMap.newKeySet<String>()
        val resting = ConcurrentHashMap.newKeySet<QueuedMove>()
        val failures = ConcurrentHashMap<QueuedMove, Int>()
        val outcomes = ConcurrentLinkedQueue<Outcome>()

        suspend fun sendAll(collector: FlowCollector<Outcome>) {
            var ownFailures = 0
            while (round.isActive) {
                val outcome = outcomes.poll()
                if (outcome != null) {
                    report(outcome, collector)
                    continue
                }
                unless(round) {
                    val error = catching {
                        startWhatIsDue()
                        // It comes last, so that a full disk holds up no move.
                        moves.save()
                    }.exceptionOrNull()?.also(onError)
                    if (error == null) ownFailures = 0
                    val wait = if (error == null) LOOK_EVERY else shared.timing.waitAfter(error, ownFailures++)
                    withTimeoutOrNull(wait) { news.receive() }
                }
            }
        }

        suspend fun report(outcome: Outcome, collector: FlowCollector<Outcome>) {
            moves.noteAnswered(outcome.move, (outcome as? Outcome.Played)?.result)
            busyMatches -= outcome.move.match
            try {
                collector.emit(outcome)
            } finally {
                catching { moves.save() }.onFailure(onError)
            }
        }

        /** The signed-in account's first move in each match. */
        suspend fun startWhatIsDue() {
            if (pending().isEmpty()) return
            val token = shared.session.token() ?: return
            val calls = Calls(Connection(shared, token))
            val player = playersByToken.getOrPut(token) { calls.getMe().id }
            for (move in pending().filter { it.player == player }.distinctBy { it.match }) {
                if (move.match in busyMatches || move in resting) continue
                busyMatches += move.match
                scope.launch { unless(round) { attempt(calls, move) } }
            }
        }

        suspend fun attempt(calls: Calls, move: QueuedMove) {
            catching { send(calls, move) }.onSuccess { outcome ->
                failures -= move
                outcomes += outcome
            }.onFailure { error ->
                val before = failures[move] ?: 0
                failures[move] = before + 1
                resting += move
                busyMatches -= move.match
                news.trySend(Unit)
                onError(error)
                delay(shared.timing.waitAfter(error, before))
                resting -= move
            }
            news.trySend(Unit)
        }
    }
}

private suspend fun send(calls: Calls, move: QueuedMove): Outcome = try {
    Outcome.Played(move, calls.makeMove(move.match, NewMove(move.version, move.action)))
} catch (problem: Problem) {
    if (problem.isTemporary || isSignedOut(problem)) throw problem
    if (problem.code in TOO_LATE) Outcome.TooLate(move, problem) else Outcome.Refused(move, problem)
}
