// Does what the scenarios say. `../driving.py` describes the commands.
package driver

import java.io.File
import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.atomic.AtomicInteger
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.serialization.json.*
import okhttp3.OkHttpClient
import turnpost.*

typealias Say = (String, Any?) -> Unit

class BreakableStore(private val kept: Store = MemoryStore()) : Store {
    @Volatile var failing = ""
    val times = AtomicInteger()

    override suspend fun read(key: String) = attempt("read $key").let { kept.read(key) }

    override suspend fun write(key: String, value: String) = attempt("write $key").let { kept.write(key, value) }

    private fun attempt(use: String) = check(use != failing || times.getAndDecrement() <= 0) { "The store is locked." }
}

val stores = ConcurrentHashMap<String, BreakableStore>()
val apps = ConcurrentHashMap<Int, Triple<Turnpost, MoveQueue, BreakableStore>>()
val tasks = ConcurrentHashMap<Int, Job>()

fun JsonObject.text(name: String) = getValue(name).jsonPrimitive.content

fun JsonObject.number(name: String) = text(name).toInt()

fun launchApp(it: JsonObject, say: Say) {
    val store = stores.getOrPut(it.text("store")) { BreakableStore() }
    val own = OkHttpClient.Builder().addInterceptor { it.proceed(it.request().newBuilder().header("User-Agent", "the app's own").build()) }
    val turnpost = Turnpost(
        it.text("url"),
        store,
        if ("ownClient" in it) OkHttpTransport(own.build()) else OkHttpTransport(),
        retries = it.number("retries"),
        timeout = it.number("timeout").milliseconds,
        retryWait = it.number("retryWait").milliseconds,
        pollEvery = it.number("pollEvery").milliseconds,
        onSessionEnded = { problem -> say("item", problem.code.value) },
    )
    apps[it.number("id")] = Triple(turnpost, MoveQueue(turnpost, store), store)
}

suspend fun perform(command: JsonObject, say: Say): Any? = with(command) {
    if (text("do") == "launch") return launchApp(command, say)
    if (text("do") == "cancel") return tasks[number("task")]?.cancel()
    val (turnpost, queue, store) = apps.getValue(number("app"))
    val onStatus = { status: WatchStatus -> say("status", status.name.lowercase()) }
    when (text("do")) {
        "startAsGuest" -> turnpost.startAsGuest()
        "register" -> turnpost.register(Registration.fromJson(command))
        "upgrade" -> turnpost.upgrade(NewAccount.fromJson(command))
        "logIn" -> turnpost.logIn(Credentials.fromJson(command))
        "logOut" -> turnpost.logOut()
        "getMe" -> turnpost.getMe()
        "replaceFriendCode" -> turnpost.replaceFriendCode()
        "setOrders" -> turnpost.setOrders(text("match"), "animal-maniacs", AnimalManiacsOrders(AnimalManiacsOrdersDefend(text("defend"))))
        "createData" -> turnpost.setData("key", NewDataValue.fromJson(command), ifNoneMatch = "*")
        "deleteData" -> turnpost.deleteData(text("key"))
        "token" -> turnpost.token()
        "setToken" -> turnpost.setToken(text("token"))
        "sessionState" -> turnpost.sessionState().name.lowercase()
        "refresh" -> turnpost.refresh()
        "breakStore" -> store.times.set(number("times")).also { store.failing = text("failing") }
        "add" -> Match.fromJson(getValue("match").jsonObject).let { queue.add(it, it.legalActions[get("action")?.jsonPrimitive?.int ?: 0]) }
        "pending" -> queue.pending().map { it.match }
        "withdrawTwice" -> queue.pending().first().let { listOf(queue.withdraw(it), queue.withdraw(it)) }
        "watch" -> turnpost.watch(text("match"), get("after")?.jsonPrimitive?.int, onStatus).collect { (match, moves) ->
            say("item", mapOf("you" to match.you, "version" to match.version, "moves" to moves.map { it.number }))
        }
        "watchHome" -> turnpost.watchHome(onStatus).collect { say("item", it.live.size) }
        "run" -> queue.run { say("warning", describe(it)) }.collect {
            val kind = when (it) { is Outcome.Played -> "played"; is Outcome.TooLate -> "too_late"; is Outcome.Refused -> "refused" }
            say("item", mapOf("kind" to kind, "match" to it.move.match))
        }
        "writeAtOnce" -> {
            val twins = List(2) { FileStore(File(text("folder"))) }
            coroutineScope {
                for (value in getValue("values").jsonArray) {
                    for (twin in twins) launch(start = CoroutineStart.UNDISPATCHED) { twin.write("key", value.jsonPrimitive.content) }
                }
            }
            twins.first().read("key")
        }
        else -> error("No such command: ${text("do")}")
    }
}

fun describe(error: Throwable) = when (error) {
    is Problem -> mapOf("type" to "Problem", "code" to error.code.value)
    is NoAnswer -> mapOf("type" to "NoAnswer", "status" to error.status, "retryAfter" to error.retryAfter?.inWholeSeconds)
    is Superseded -> mapOf("type" to "Superseded")
    is CancellationException -> mapOf("type" to "Cancelled")
    else -> mapOf("type" to "Other", "message" to "$error")
}

fun toJson(value: Any?): JsonElement = when (value) {
    null, Unit -> JsonNull
    is Encodable -> value.toJson()
    is Boolean -> JsonPrimitive(value)
    is Number -> JsonPrimitive(value)
    is List<*> -> JsonArray(value.map(::toJson))
    is Map<*, *> -> JsonObject(value.entries.associate { "${it.key}" to toJson(it.value) })
    else -> JsonPrimitive("$value")
}

fun main() {
    val scope = CoroutineScope(Dispatchers.Default + SupervisorJob())
    println(toJson(mapOf("id" to null)))
    for (line in generateSequence(::readlnOrNull)) {
        val command = Json.parseToJsonElement(line).jsonObject
        val say: Say = { kind, value -> println(toJson(mapOf("id" to command.number("id"), kind to value))) }
        tasks[command.number("id")] = scope.launch(start = CoroutineStart.UNDISPATCHED) {
            runCatching { perform(command, say) }.fold({ say("value", it) }, { say("error", describe(it)) })
        }
    }
}
