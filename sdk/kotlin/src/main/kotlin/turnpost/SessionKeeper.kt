package turnpost

import java.util.concurrent.atomic.AtomicLong
import kotlinx.coroutines.sync.Mutex

/** It is `Ended` from when the server refuses the token until the next sign-in or sign-out, even after a restart. */
public enum class SessionState { None, Active, Ended }

/** Keeps the token, so that the app's latest wish stands in whatever order the answers come. */
internal class SessionKeeper(private val store: Store, private val onChange: () -> Unit) {
    private val mutex = Mutex()
    private val lastTicket = AtomicLong()
    private var ticketInForce = 0L

    @Volatile private var ending: Pair<String, Problem>? = null

    suspend fun token(): String? = mutex.toTheEnd { read("token") }

    suspend fun state(): SessionState = mutex.toTheEnd {
        if (read("token") != null) SessionState.Active else if (read("ended") != null) SessionState.Ended else SessionState.None
    }

    /** A sign-in takes one as it begins. */
    fun newTicket(): Long = lastTicket.incrementAndGet()

    suspend fun setToken(token: String?, ticket: Long = newTicket()) = mutex.toTheEnd {
        if (ticket < ticketInForce) throw Superseded("A later sign-in or sign-out took its place.")
        replace(token)
        ticketInForce = ticket
    }

    /** Forgets the token, and keeps it among those that the server has yet to end. */
    suspend fun logOut(ticket: Long = newTicket()) = mutex.toTheEnd {
        read("token")?.let { write("logouts", (logOuts() + it).joinToString(" ")) }
        replace(null)
        ticketInForce = maxOf(ticket, ticketInForce)
    }

    suspend fun unsentLogOuts(): List<String> = mutex.toTheEnd { logOuts() }

    suspend fun noteLogOutSent(token: String) = mutex.toTheEnd { write("logouts", (logOuts() - token).joinToString(" ")) }

    /** Unless somebody else has signed in since. */
    suspend fun forget(token: String?) = mutex.toTheEnd { if (read("token") in listOf(token, null)) replace(null) }

    /** The server has refused this token. Says whether that ended the session. */
    suspend fun end(token: String, problem: Problem): Boolean = mutex.toTheEnd {
        if (token != read("token")) return@toTheEnd false
        write("ended", "true")
        write("token", null)
        ending = token to problem
        onChange()
        true
    }

    /** Why this is no longer the token. */
    fun whyGone(token: String?): TurnpostException =
        ending?.takeIf { it.first == token }?.second ?: Superseded("The account has changed.")

    /** The username of a sign-up that has had no answer. */
    suspend fun unansweredSignUp(): String? = mutex.toTheEnd { read("sign_up") }

    suspend fun setUnansweredSignUp(username: String?) = mutex.toTheEnd { write("sign_up", username) }

    private suspend fun replace(token: String?) {
        write("token", token)
        onChange()
        // It comes last, or a failed write would make the next launch look like the first.
        if (read("ended") != null) write("ended", null)
    }

    private suspend fun logOuts(): List<String> = read("logouts")?.split(" ").orEmpty()

    private suspend fun read(key: String): String? = store.read(key)?.ifEmpty { null }

    private suspend fun write(key: String, value: String?) = store.write(key, value.orEmpty())
}
