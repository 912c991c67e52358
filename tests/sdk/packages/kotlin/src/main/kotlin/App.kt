import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonNull
import turnpost.*

// This would not compile if the SDK hid the language's own type.
val buffer: Appendable = StringBuffer("a")

suspend fun main(arguments: Array<String>) {
    val turnpost = Turnpost(arguments.first())
    turnpost.startAsGuest()

    val options = StringOptions(type = StringOptionsType.Quick, limit = Change(null))
    val created = turnpost.createMatch(
        NewMatch(game = "string", seatCount = 2, bots = 1, seating = MatchSeating.Joined, options = options),
    )
    val action = StringAdd(StringSign.Minus, StringSpot(inValue = 1), Change(null))
    val played = turnpost.makeMove(created.id, NewMove(created.version, action))
    val view = played.match.view as StringView
    println(played.match.options is StringOptions)
    println(view.options.toJson())
    println(view.board.toJson())
    println((view.last as StringAdd).toJson())
    println((view.board.shapes[1] as StringLine).ends[1].item2 + view.board.words.from)

    val again = turnpost.makeMove(created.id, NewMove(played.match.version, played.match.legalActions[1]))
    println(again.moves.first().events.filterIsInstance<StringResult>().single().action.toJson())

    val twin = turnpost.createMatch(NewMatch(game = "2048", seatCount = 2, bots = 1))
    println((twin.view as Game2048View).board.suit == Game2048Suit.BlackSpadeSuit)

    val stored = turnpost.setData("k", NewDataValue(JsonNull), ifNoneMatch = "*")
    println(stored.value)
    println(turnpost.setData("k", NewDataValue(Json.parseToJsonElement("[1, null]")), ifMatch = stored.etag).value)
    try {
        turnpost.deleteData("k", ifMatch = stored.etag)
    } catch (problem: Problem) {
        println(problem.code.toJson())
    }
}
