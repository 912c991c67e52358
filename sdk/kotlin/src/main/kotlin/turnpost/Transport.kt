package turnpost

import kotlinx.coroutines.flow.Flow

public data class ApiRequest(val method: String, val url: String, val headers: Map<String, String>, val body: String?)

/** It has all the `headers`, with their names in lower case. Without `x-request-id`, it is not taken for Turnpost's. */
public data class ApiResponse(val status: Int, val headers: Map<String, String>, val body: String)

/** Carries requests. It must not repeat one, or follow a redirect. After 45 seconds of silence it gives up. */
public interface Transport {
    /** Throws an `IOException` if no answer comes. It must end when its coroutine is cancelled. */
    public suspend fun send(request: ApiRequest): ApiResponse

    /** The answer's lines, as they arrive. If this is empty, the SDK polls instead. */
    public fun lines(request: ApiRequest): Flow<String>
}
