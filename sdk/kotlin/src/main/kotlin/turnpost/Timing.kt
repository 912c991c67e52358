package turnpost

import kotlin.random.Random
import kotlin.time.Duration

/** How long to wait, and how often to try. */
internal class Timing(val retries: Int, val timeout: Duration, private val retryWait: Duration, val pollEvery: Duration) {
    init {
        for ((name, value) in mapOf("timeout" to timeout, "retryWait" to retryWait, "pollEvery" to pollEvery)) {
            require(value.isPositive()) { "$name must be above zero." }
        }
    }

    /** What the answer asked for. Else it doubles up to [longest], and is random so that not all come back at once. */
    fun waitAfter(error: Throwable?, attempt: Int, longest: Duration = Duration.INFINITE): Duration =
        (error as? Problem)?.retryAfter
            ?: (error as? NoAnswer)?.retryAfter
            ?: (minOf(retryWait * (1 shl minOf(attempt, 6)), longest) * (0.5 + Random.nextDouble()))
}
