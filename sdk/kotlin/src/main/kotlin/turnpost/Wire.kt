package turnpost

import java.io.IOException
import java.time.Instant
import java.time.format.DateTimeFormatter
import kotlin.time.Duration
import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.flow.Flow
import kotlinx.serialization.SerializationException
import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive

private const val ANSWERS_KEPT = 100

/** Makes single requests, with ETags, and tells Turnpost's answers from those of anything in between. */
internal class Wire(url: String, private val transport: Transport, private val language: String?) {
    private val base = "${url.trimEnd('/')}/api/v1"

    // The server confirms an ETag only to the viewer whom it was given to.
    private val answers = LinkedHashMap<String, ApiResponse>()

    suspend fun send(call: Call, token: String?): JsonObject {
        val held = if (call.method == "GET") synchronized(answers) { answers[url(call)] } else null
        val response = try {
            transport.send(request(call, token, held?.headers?.get("etag")))
        } catch (cause: IOException) {
            throw NoAnswer("$cause", cause)
        }
        if (held != null && response.status == 304) return read(held)
        return read(response).also { if (call.method == "GET" && "etag" in response.headers) keep(url(call), response) }
    }

    fun lines(call: Call, token: String?): Flow<String> = transport.lines(request(call, token))

    private fun url(call: Call) = "$base${call.path}?${call.query}".removeSuffix("?")

    private fun request(call: Call, token: String?, etag: String? = null): ApiRequest {
        val headers = mapOf("If-None-Match" to etag) + call.headers + mapOf(
            "Authorization" to token?.let { "Bearer $it" },
            "Accept-Language" to language,
            "Idempotency-Key" to call.idempotencyKey,
            "Content-Type" to call.body?.let { "application/json" },
        )
        val given = headers.mapNotNull { (name, value) -> value?.let { name to it } }.toMap()
        return ApiRequest(call.method, url(call), given, call.body?.toJson()?.toString())
    }

    private fun keep(url: String, response: ApiResponse) = synchronized(answers) {
        answers -= url
        answers[url] = response
        if (answers.size > ANSWERS_KEPT) answers -= answers.keys.first()
    }
}

/** Every answer of Turnpost's has an `X-Request-ID`, and every body is a JSON object. */
private fun read(response: ApiResponse): JsonObject {
    val (status, headers, body) = response
    val json = if ("x-request-id" !in headers) null else if (status == 204) NOTHING else parseObject(body)
    if (json != null && status < 300) return json
    if (json != null && "code" in json && "detail" in json && json["status"] == JsonPrimitive(status)) {
        throw Problem(ProblemDetails.fromJson(json), retryAfter(headers))
    }
    throw NoAnswer("Something in between answered $status.", status = status, retryAfter = retryAfter(headers))
}

internal fun parseObject(text: String): JsonObject? = try {
    Json.parseToJsonElement(text) as? JsonObject
} catch (_: SerializationException) {
    null
}

/** A proxy may give a date. It is compared with the answer's own, since a phone's clock can be wrong. */
private fun retryAfter(headers: Map<String, String>): Duration? {
    fun time(name: String) = headers[name]?.let {
        runCatching { DateTimeFormatter.RFC_1123_DATE_TIME.parse(it, Instant::from).epochSecond }.getOrNull()
    }
    val wait = headers["retry-after"]?.toLongOrNull() ?: time("retry-after")?.minus(time("date") ?: Instant.now().epochSecond)
    return wait?.takeIf { it > 0 }?.seconds
}
