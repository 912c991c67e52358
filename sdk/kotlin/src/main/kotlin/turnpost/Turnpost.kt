package turnpost

import kotlin.time.Duration
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.distinctUntilChanged
import kotlinx.coroutines.flow.distinctUntilChangedBy

/**
 * One account's connection to a server. Signing in stores the token, and later calls send it.
 *
 * @param timeout The longest that a call takes, with all its retries. To end one sooner, cancel its coroutine.
 * @param retryWait About how long the first retry waits.
 * @param pollEvery How often a watch asks while it has no stream.
 * @param onSessionEnded Called once when the server says that the stored token no longer works.
 */
public class Turnpost(
    url: String,
    tokens: Store = MemoryStore(),
    transport: Transport = OkHttpTransport(),
    language: String? = null,
    retries: Int = 5,
    timeout: Duration = 30.seconds,
    retryWait: Duration = 250.milliseconds,
    pollEvery: Duration = 3.seconds,
    onSessionEnded: (Problem) -> Unit = {},
) : Calls(
    Connection(Shared(Wire(url, transport, language), tokens, Timing(retries, timeout, retryWait, pollEvery), onSessionEnded)),
) {
    private val shared = connection.shared

    public suspend fun token(): String? = shared.session.token()

    /** For a token that did not come from signing in here, such as a child's. */
    public suspend fun setToken(token: String?): Unit = shared.session.setToken(token)

    /** Tells a first launch from a session that the server has ended. It makes no request. */
    public suspend fun sessionState(): SessionState = shared.session.state()

    /** Makes each watch and queue connect again at once. Call it when the app resumes, or the network changes. */
    public fun refresh() {
        shared.endRounds()
        shared.catchUp()
    }

    /**
     * The match now and after each change, with the moves that are new.
     *
     * The first has the moves [after] that number, or else those since your own last move.
     * [onStatus] is called with the first status, and with each change.
     */
    public fun watch(match: String, after: Int? = null, onStatus: (WatchStatus) -> Unit = {}): Flow<Updates> =
        shared.follow<Updates>(match, onStatus) { last -> getUpdates(match, last?.match?.version ?: after) }
            .distinctUntilChangedBy { it.match }

    /** Your invitations and matches, now and after each change. */
    public fun watchHome(onStatus: (WatchStatus) -> Unit = {}): Flow<Overview> =
        shared.follow<Overview>(null, onStatus) { getOverview() }.distinctUntilChanged()
}
