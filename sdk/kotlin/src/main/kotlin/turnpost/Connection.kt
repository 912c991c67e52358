package turnpost

import java.io.IOException
import java.net.URLEncoder
import java.util.UUID
import kotlin.random.Random
import kotlin.time.Duration
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.delay
import kotlinx.serialization.SerializationException
import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonObject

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

private val LONGEST_WAIT = 30.seconds
private const val ANSWERS_KEPT = 100

/** Sends calls, with the token, ETags and retries. */
internal class Connection(
    url: String,
    val transport: Transport,
    private val tokens: Store,
    private val language: String?,
    private val retries: Int,
) {
    private val base = "${url.trimEnd('/')}/api/v1"

    // The server confirms an ETag only to the viewer whom it was given to.
    private val answers = LinkedHashMap<String, ApiResponse>()

    suspend fun token(): String? = tokens.read("token")?.ifEmpty { null }

    suspend fun setToken(token: String?) = tokens.write("token", token.orEmpty())

    suspend fun send(call: Call): JsonObject {
        val request = request(call)
        var attempt = 0
        while (true) {
            try {
                val answer = sendOnce(request)
                if (call.token == TokenUse.REPLACE) setToken(answer["token"].asString())
                if (call.token == TokenUse.FORGET) forgetToken(request)
                return answer
            } catch (error: TurnpostException) {
                if (isSignedOut(error)) forgetToken(request)
                val wasNotRun = error is Problem && error.status == 429
                val isSafe = wasNotRun || (error.isTemporary && call.isSafeToRepeat)
                val wait = waitAfter(error, attempt)
                if (!isSafe || attempt++ >= retries || wait > LONGEST_WAIT) throw error
                delay(wait)
            }
        }
    }

    /** Unless somebody has signed in since the request was made. */
    private suspend fun forgetToken(request: ApiRequest) {
        if (request.headers["Authorization"] == "Bearer ${token()}") setToken(null)
    }

    suspend fun request(call: Call): ApiRequest {
        val token = if (call.token == TokenUse.NONE) null else token()
        val headers = call.headers.mapNotNull { (name, value) -> value?.let { name to it } } + listOfNotNull(
            token?.let { "Authorization" to "Bearer $it" },
            language?.let { "Accept-Language" to it },
            call.idempotencyKey?.let { "Idempotency-Key" to it },
            call.body?.let { "Content-Type" to "application/json" },
        )
        val url = "$base${call.path}?${call.query}".removeSuffix("?")
        return ApiRequest(call.method, url, headers.toMap(), call.body?.toJson()?.toString())
    }

    private suspend fun sendOnce(request: ApiRequest): JsonObject {
        val held = if (request.method == "GET") synchronized(answers) { answers[request.url] } else null
        val etag = listOfNotNull(held?.headers?.get("etag")?.let { "If-None-Match" to it })
        val sent = try {
            transport.send(request.copy(headers = request.headers + etag))
        } catch (cause: IOException) {
            throw NoAnswer("$cause", cause)
        }
        val response = if (sent.status == 304 && held != null) held else sent
        val json = if (response.status == 204) NOTHING else parse(response.body)
        if (json != null && response.status < 300) {
            if (request.method == "GET" && "etag" in response.headers) keep(request.url, response)
            return json
        }
        if (json == null || "code" !in json || "detail" !in json) {
            throw NoAnswer("Something in between answered ${response.status}.")
        }
        throw Problem(ProblemDetails.fromJson(json), response.headers["retry-after"]?.toIntOrNull()?.seconds)
    }

    private fun keep(url: String, response: ApiResponse) = synchronized(answers) {
        answers -= url
        answers[url] = response
        if (answers.size > ANSWERS_KEPT) answers -= answers.keys.first()
    }
}

internal fun isSignedOut(error: TurnpostException): Boolean =
    error is Problem && error.code == ProblemCode.Unauthenticated

internal fun parse(text: String): JsonObject? = try {
    Json.parseToJsonElement(text) as? JsonObject
} catch (_: SerializationException) {
    null
}

/** What the server asked for. Else it doubles, and is random so that not all come back at once. */
internal fun waitAfter(error: TurnpostException?, attempt: Int): Duration =
    (error as? Problem)?.retryAfter ?: (250.milliseconds * (1 shl minOf(attempt, 6)) * (0.5 + Random.nextDouble()))

internal fun newKey(): String = UUID.randomUUID().toString()

internal fun escape(text: String): String = URLEncoder.encode(text, "UTF-8").replace("+", "%20")

internal fun queryOf(vararg pairs: Pair<String, Any?>): String =
    pairs.filter { it.second != null }.joinToString("&") { (name, value) -> "$name=${escape("$value")}" }
