package turnpost

import java.net.URLEncoder
import java.util.UUID
import java.util.concurrent.atomic.AtomicBoolean
import java.util.concurrent.atomic.AtomicReference
import kotlin.time.TimeSource
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Job
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.delay
import kotlinx.coroutines.ensureActive
import kotlinx.coroutines.joinAll
import kotlinx.coroutines.launch
import kotlinx.coroutines.withContext
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive

internal enum class TokenUse { NONE, SEND, REPLACE, FORGET }

internal data class Call(
    val method: String,
    val path: String,
    val query: String = "",
    val headers: Map<String, String?> = emptyMap(),
    val body: Encodable? = null,
    val idempotencyKey: String? = null,
    val isSafeToRepeat: Boolean = false,
    val token: TokenUse = TokenUse.SEND,
)

/** What all the calls of one `Turnpost` have in common. */
internal class Shared(val wire: Wire, tokens: Store, val timing: Timing, val onSessionEnded: (Problem) -> Unit) {
    val session = SessionKeeper(tokens, ::endRounds)
    val writes = WriteOrder()
    private val currentRound = AtomicReference(Job())
    private val mayOweLogOuts = AtomicBoolean(true)

    /** A watch or a queue works in rounds. A refresh or a new token ends the round, and all that it waits for. */
    val round: Job get() = currentRound.get()

    fun endRounds() {
        currentRound.getAndSet(Job()).complete()
    }

    /** Tells the server of each sign-out that it has not heard of. What fails is left for [catchUp]. */
    suspend fun sendLogOuts() {
        mayOweLogOuts.set(false)
        runCatching {
            for (token in session.unsentLogOuts()) {
                try {
                    within(timing.timeout) { wire.send(LOG_OUT, token) }
                } catch (problem: Problem) {
                    if (problem.isTemporary) throw problem
                }
                session.noteLogOutSent(token)
            }
        }.onFailure { mayOweLogOuts.set(true) }
        currentCoroutineContext().ensureActive()
    }

    fun catchUp() {
        if (mayOweLogOuts.getAndSet(false)) CoroutineScope(Dispatchers.Default).launch { sendLogOuts() }
    }
}

/** Sends calls, with the token and retries. */
internal class Connection private constructor(
    val shared: Shared,
    private val retries: Int,
    private val token: suspend () -> String?,
) {
    constructor(shared: Shared) : this(shared, shared.timing.retries, shared.session::token)

    /** For a watch or a queue, which keeps to one token and has its own way to try again. */
    constructor(shared: Shared, pinnedToken: String?) : this(shared, 0, { pinnedToken })

    private val session = shared.session
    private val timing = shared.timing

    suspend fun send(call: Call): JsonObject {
        // A URL drops such a part, so deleting one thing would delete all, or the account.
        require(Regex("""/\.{0,2}(/|$)""") !in call.path) { """An id or a key is empty, "." or ".." in ${call.path}""" }
        if (call.path == LOG_OUT.path) {
            session.logOut()
            shared.sendLogOuts()
            return NOTHING
        }
        val ticket = session.newTicket()
        val place = shared.writes.join(call)
        var sent: String? = null
        try {
            if (call.token != TokenUse.NONE) sent = token()
            val answer = keepTrying(call, sent, place)
            if (call.token == TokenUse.REPLACE) session.setToken(answer["token"].asString(), ticket)
            if (call.token == TokenUse.FORGET) session.forget(sent)
            shared.catchUp()
            return answer
        } catch (problem: Problem) {
            // To end the session is to cancel a watch's call, and the app must still be told.
            if (isSignedOut(problem)) withContext(NonCancellable) {
                if (sent != null && session.end(sent, problem)) shared.onSessionEnded(problem)
            }
            throw problem
        } finally {
            place.leave()
        }
    }

    private suspend fun keepTrying(call: Call, token: String?, place: Place): JsonObject {
        val isSafe = call.isSafeToRepeat || isSignUp(call)
        // A dead connection is silent, so half of the time is kept for a new one.
        val longestTry = if (isSafe && retries > 0) timing.timeout / 2 else timing.timeout
        val start = TimeSource.Monotonic.markNow()
        within(timing.timeout) { place.earlier.joinAll() }
        var attempt = 0
        while (true) {
            try {
                return within(minOf(longestTry, timing.timeout - start.elapsedNow())) { tryOnce(call, token) }
            } catch (error: TurnpostException) {
                val wasNotRun = ((error as? Problem)?.status ?: (error as? NoAnswer)?.status) == 429
                if (!error.isTemporary || !(isSafe || wasNotRun)) throw error
                val wait = timing.waitAfter(error, attempt)
                if (attempt++ >= retries || start.elapsedNow() + wait >= timing.timeout) throw error
                unless(place.replaced) { delay(wait) }
                if (place.replaced.isCompleted) throw Superseded("A later change took its place.")
            }
        }
    }

    private suspend fun tryOnce(call: Call, token: String?): JsonObject {
        val answer = if (isSignUp(call)) shared.signUp(call, token) else shared.wire.send(call, token)
        val hasToken = (answer["token"] as? JsonPrimitive)?.let { it.isString && it.content.isNotEmpty() } == true
        if (call.token == TokenUse.REPLACE && !(hasToken && answer["user"] is JsonObject)) {
            throw NoAnswer("Something in between answered, with no session.")
        }
        return answer
    }
}

internal fun isSignedOut(problem: Problem): Boolean = problem.code == ProblemCode.Unauthenticated

internal fun newKey(): String = UUID.randomUUID().toString()

internal fun escape(text: String): String = URLEncoder.encode(text, "UTF-8").replace("+", "%20")

internal fun queryOf(vararg pairs: Pair<String, Any?>): String =
    pairs.filter { it.second != null }.joinToString("&") { (name, value) -> "$name=${escape("$value")}" }
