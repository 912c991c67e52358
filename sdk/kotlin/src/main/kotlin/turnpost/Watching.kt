package turnpost

import java.io.IOException
import java.util.concurrent.atomic.AtomicBoolean
import kotlin.time.Duration
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.Job
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.catch
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.launch
import kotlinx.coroutines.withTimeoutOrNull

private val POLL_WHILE_LIVE = 30.seconds

/** While it is `Offline`, what the app shows may be out of date. */
public enum class WatchStatus { Live, Polling, Offline }

/**
 * Fetches whenever there may be news, for the account that is signed in at the start.
 *
 * With a [match], news of other matches is passed over.
 */
internal fun <T : Any> Shared.follow(
    match: String?,
    onStatus: (WatchStatus) -> Unit,
    fetch: suspend Calls.(last: T?) -> T,
): Flow<T> = flow {
    val owner = Owner(session)
    var last: T? = null
    var status: WatchStatus? = null
    fun report(now: WatchStatus) {
        if (now != status) onStatus(now)
        status = now
    }

    inRounds { round ->
        val hints = Hints(this@follow, match)
        var listening: Job? = null
        var failures = 0
        while (round.isActive) {
            val answer = try {
                val token = owner.token()
                val answer = unless(round) { Calls(Connection(this@follow, token)).fetch(last) } ?: break
                owner.token()
                listening = listening ?: launch { unless(round) { hints.listen(token) } }
                answer
            } catch (error: TurnpostException) {
                if (!error.isTemporary) throw error
                report(WatchStatus.Offline)
                unless(round) { delay(timing.waitAfter(error, failures++, timing.pollEvery)) }
                continue
            }
            failures = 0
            last = answer
            report(if (hints.isLive.get()) WatchStatus.Live else WatchStatus.Polling)
            emit(answer)
            val wait = if (hints.isLive.get()) maxOf(POLL_WHILE_LIVE, timing.pollEvery) else timing.pollEvery
            unless(round) { withTimeoutOrNull(wait) { hints.news.receive() } }
        }
    }
}

/** The account that a watch belongs to. */
private class Owner(private val session: SessionKeeper) {
    private var isKnown = false
    private var first: String? = null

    /** Throws if the token is no longer the one that it first gave. */
    suspend fun token(): String? {
        val now = catching { session.token() }.getOrElse { throw NoAnswer("$it", it) }
        if (isKnown && now != first) throw session.whyGone(first)
        isKnown = true
        first = now
        return now
    }
}

/** Holds `/me/events` open, and opens it again when it ends. */
private class Hints(private val shared: Shared, private val match: String?) {
    val news = Channel<Unit>(Channel.CONFLATED)
    val isLive = AtomicBoolean()

    suspend fun listen(token: String?) {
        var failures = 0
        while (true) {
            val retry = listenOnce(token)
            if (isLive.getAndSet(false)) {
                failures = 0
                news.send(Unit)
            }
            delay(retry ?: shared.timing.waitAfter(null, 2 + failures++))
        }
    }

    /** Gives how long the server said to wait afterwards. */
    private suspend fun listenOnce(token: String?): Duration? {
        var event = ""
        var retry: Duration? = null
        val call = Call("GET", "/me/events", queryOf("watch" to match))
        shared.wire.lines(call, token).catch { if (it !is IOException) throw it }.collect { line ->
            val value = line.substringAfter(':').trim()
            when (line.substringBefore(':')) {
                "retry" -> retry = value.toIntOrNull()?.milliseconds
                "event" -> event = value
                "data" -> hear(event, value)
            }
        }
        return retry
    }

    private suspend fun hear(event: String, data: String) {
        if (event == "ready") isLive.set(true)
        val isOwn = event == "match" && parseObject(data)?.get("id")?.asString().equals(match, ignoreCase = true)
        if (event == "ready" || match == null || isOwn) news.send(Unit)
    }
}
