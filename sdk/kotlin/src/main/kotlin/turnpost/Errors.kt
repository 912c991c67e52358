package turnpost

import kotlin.time.Duration

public sealed class TurnpostException(message: String, cause: Throwable? = null) : Exception(message, cause) {
    /** Whether the same request may work later. */
    public abstract val isTemporary: Boolean
}

/** The server refused. `detail` says why, in the player's language. */
public class Problem(details: ProblemDetails, public val retryAfter: Duration? = null) : TurnpostException(details.detail) {
    public val status: Int = details.status
    public val code: ProblemCode = ProblemCode(details.code)
    public val detail: String = details.detail

    /** With [ProblemCode.Invalid], each field that is wrong. */
    public val errors: List<FieldError> = details.errors.orEmpty()

    /** With [ProblemCode.IllegalAction], the game's own code. */
    public val reason: String? = details.reason
    public val requestId: String? = details.requestId
    override val isTemporary: Boolean = status >= 500 || status == 408 || status == 429
}

/** Nothing came back from Turnpost, so the request may or may not have been carried out. */
public class NoAnswer(
    message: String,
    cause: Throwable? = null,
    /** If something in between answered, such as a proxy. */
    public val status: Int? = null,
    public val retryAfter: Duration? = null,
) : TurnpostException(message, cause) {
    override val isTemporary: Boolean = true
}

/** Something that the app did later took its place: a newer change to the same thing, or a change of account. */
public class Superseded(message: String) : TurnpostException(message) {
    override val isTemporary: Boolean = false
}
