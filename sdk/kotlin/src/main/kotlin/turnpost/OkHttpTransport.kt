package turnpost

import java.util.concurrent.TimeUnit
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.ensureActive
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.channelFlow
import okhttp3.ConnectionPool
import okhttp3.Headers
import okhttp3.OkHttpClient
import okhttp3.Request
import okhttp3.RequestBody
import okhttp3.Response

/**
 * `HttpURLConnection` cannot send a PATCH, so the default is OkHttp.
 *
 * Give a `client` of your own for pinned certificates, say, or interceptors. A copy of it is used.
 */
public class OkHttpTransport(client: OkHttpClient) : Transport {
    public constructor() : this(OkHttpClient())

    private val client = client.newBuilder()
        .retryOnConnectionFailure(false)
        .followRedirects(false)
        .cache(null)
        .callTimeout(0, TimeUnit.SECONDS)
        .readTimeout(45, TimeUnit.SECONDS)
        // The server closes an idle connection after 30 seconds.
        .connectionPool(ConnectionPool(5, 20, TimeUnit.SECONDS))
        .build()

    override suspend fun send(request: ApiRequest): ApiResponse = read(request) { response ->
        val headers = response.headers().toMultimap().mapValues { it.value.first() }
        ApiResponse(response.code(), headers, response.body()?.string().orEmpty())
    }

    override fun lines(request: ApiRequest): Flow<String> = channelFlow {
        read(request) { response ->
            for (line in generateSequence { response.body()?.source()?.readUtf8Line() }) send(line)
        }
    }

    private suspend fun <T> read(request: ApiRequest, use: suspend (Response) -> T): T = coroutineScope {
        val body = if (request.method == "GET") null else RequestBody.create(null, request.body.orEmpty().toByteArray())
        val headers = Headers.of(request.headers)
        val call = client.newCall(Request.Builder().url(request.url).method(request.method, body).headers(headers).build())
        // A blocked read ends only when its call is cancelled, and that is then no failure.
        val result = async(Dispatchers.IO) { runCatching { call.execute().use { use(it) } }.also { ensureActive() } }
        try {
            result.await().getOrThrow()
        } finally {
            if (result.isCancelled) call.cancel()
        }
    }
}
