package turnpost

import kotlin.time.Duration
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Job
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.async
import kotlinx.coroutines.cancelChildren
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.ensureActive
import kotlinx.coroutines.selects.select
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import kotlinx.coroutines.withContext
import kotlinx.coroutines.withTimeoutOrNull

internal suspend fun <T : Any> within(limit: Duration, work: suspend () -> T): T =
    withTimeoutOrNull(limit) { work() } ?: throw NoAnswer("No answer came in time.")

/** Cancels the work, and gives null, if [ended] completes first. */
internal suspend fun <T> unless(ended: Job, work: suspend () -> T): T? = coroutineScope {
    val result = async { if (ended.isActive) work() else null }
    select {
        ended.onJoin { null.also { result.cancel() } }
        result.onAwait { it }
    }
}

/** Does the work for one round after another. Whatever it launches ends with it. */
internal suspend fun Shared.inRounds(work: suspend CoroutineScope.(round: Job) -> Unit): Nothing {
    while (true) coroutineScope {
        work(round)
        coroutineContext.cancelChildren()
    }
}

/** `runCatching`, which lets a cancellation through. */
internal suspend inline fun <T> catching(work: () -> T): Result<T> =
    runCatching(work).onFailure { currentCoroutineContext().ensureActive() }

/** For work on a store, which must not be left half done. */
internal suspend fun <T> Mutex.toTheEnd(work: suspend () -> T): T = withContext(NonCancellable) { withLock { work() } }
