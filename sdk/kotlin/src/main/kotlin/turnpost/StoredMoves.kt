package turnpost

import java.util.concurrent.ConcurrentHashMap
import kotlinx.coroutines.sync.Mutex
import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonObject

public class QueuedMove internal constructor(private val json: JsonObject) : Encodable {
    public val match: String = json["match"].asString()
    public val player: String = json["player"].asString()
    public val version: Int = json["version"].asInt()
    public val action: GameAction = GameAction.fromJson(json["action"].asJsonObject(), json["game"].asString())
    internal val seat = match to player

    override fun toJson(): JsonObject = json

    override fun equals(other: Any?): Boolean = other is QueuedMove && other.json == json

    override fun hashCode(): Int = json.hashCode()
}

/** A queue's moves. It remembers which have been answered, so that a failed write sends none again. */
internal class StoredMoves(private val store: Store) {
    private val mutex = Mutex()

    /** Answered, but perhaps still in the store. */
    private val answered = ConcurrentHashMap.newKeySet<QueuedMove>()

    /** For each seat, the number of its last move that was played. A tap on an earlier table is a second tap. */
    private val played = ConcurrentHashMap<Pair<String, String>, Int>()

    suspend fun all(): List<QueuedMove> = mutex.toTheEnd { read() }

    suspend fun add(match: Match, player: String, action: GameAction): Boolean {
        val json = objectOf(
            NOTHING,
            "match" to match.id,
            "game" to match.game,
            "player" to player,
            "version" to match.version,
            "action" to action,
        )
        val move = QueuedMove(json)
        return edit { moves -> if (isOutdated(move)) moves else (moves + move).distinctBy { it.seat to it.version } }
    }

    suspend fun remove(move: QueuedMove): Boolean = edit { it - move }

    /** The store keeps it until [save], so it is reported again if the app dies first. */
    fun noteAnswered(move: QueuedMove, result: MoveResult?) {
        answered += move
        if (result != null) played[move.seat] = result.moves.find { it.seat == result.match.you }?.number ?: (move.version + 1)
    }

    suspend fun save() {
        if (answered.isNotEmpty()) edit { it }
    }

    /** Says whether the change added or removed a move. */
    private suspend fun edit(change: (List<QueuedMove>) -> List<QueuedMove>): Boolean = mutex.toTheEnd {
        val leftOut = HashSet(answered)
        val before = read()
        val after = change(before)
        store.write("moves", encode(after).toString())
        answered -= leftOut
        after.size != before.size
    }

    private suspend fun read(): List<QueuedMove> = Json.parseToJsonElement(store.read("moves") ?: "[]")
        .asList { QueuedMove(it.asJsonObject()) }
        .filter { it !in answered && !isOutdated(it) }

    private fun isOutdated(move: QueuedMove) = move.version < (played[move.seat] ?: 0)
}
