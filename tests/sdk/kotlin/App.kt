package app

import java.io.File
import java.time.Duration
import java.time.Instant
import kotlinx.coroutines.async
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.count
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.onEach
import kotlinx.coroutines.launch
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.jsonPrimitive
import turnpost.*

fun JsonObject.text(name: String) = getValue(name).jsonPrimitive.content

/** Plays one seat to the end. Gives the last match, and all the moves that were shown. */
suspend fun play(player: Turnpost, id: String): Pair<Match, List<Move>> = coroutineScope {
    val queue = MoveQueue(player, MemoryStore())
    val sending = launch { queue.run().collect { check(it is Outcome.Played) } }
    val shown = mutableListOf<Move>()
    val last = player.watch(id, after = 0).onEach { (match, moves) ->
        shown += moves
        match.legalActions.take(2).forEach { queue.add(match, it) }
    }.first { it.match.status == MatchStatus.Finished }
    sending.cancel()
    last.match to shown
}

suspend fun isInvited(host: Turnpost, friend: Turnpost): Boolean {
    val invite = listOf(friend.getMe().id)
    return friend.watchHome()
        .onEach { if (it.invitations.isEmpty()) host.createMatch(NewMatch("animal-maniacs", 2, invite = invite)) }
        .first { it.invitations.isNotEmpty() }.invitations.size == 1
}

suspend fun startLeague(leader: Turnpost, member: Turnpost): League {
    leader.register(Registration(username = "dev", password = "a long league table"))
    val club = leader.createClub(ClubNaming("Class 3B"))
    member.joinClub(JoinClub(club.code!!))
    leader.admitMember(club.id, member.getMe().id)
    val league = leader.createLeague(NewLeague(club.id, "animal-maniacs", Instant.now() + Duration.ofDays(30)))
    listOf(leader, member).forEach { it.enterLeague(league.id) }
    leader.startLeague(league.id)
    return member.getLeague(league.id)
}

suspend fun main(arguments: Array<String>): Unit = coroutineScope {
    val (url, folder) = arguments
    val ada = Turnpost(url, FileStore(File(folder)))
    val ben = Turnpost(url)
    val cleo = Turnpost(url, language = "de")
    listOf(ada, ben, cleo).forEach { it.startAsGuest() }

    for (game in ada.listGames().results) {
        val lobby = ada.createMatch(NewMatch(game.slug, 2, game.presets.single { it.slug == "short" }.options))
        ben.joinByCode(JoinCode(lobby.joinCode!!))
        val other = async { play(ben, lobby.id) }
        val (match, moves) = play(ada, lobby.id)
        other.await()
        val table = when (val view = match.view) {
            is AnimalManiacsView -> "zoos ${view.zoos.size}"
            is TooManyMonkeysView -> "rows ${view.rows.size}"
            is UnknownGameView, null -> "unknown"
        }
        val order = if (moves.map { it.number } == (1..match.version).toList()) "every move once" else "gaps"
        val event = moves.first().events.filterIsInstance<UnknownGameEvent>().single().received
        println("${match.game}: ${match.status.value}, ${match.seating.value}, $table, $order, ${event.text("type")} ${event.text("colour")}")
    }
    println("matches, a page each: ${ada.listMatches(limit = 1).all().count()}")

    ada.updatePreferences(PreferencesChanges(timeZone = "Europe/Paris"))
    for (hours in listOf(QuietHours("22:00", "07:00"), null)) {
        val now = ada.updatePreferences(PreferencesChanges(quietHours = Change(hours)))
        println("preferences: ${now.timeZone}, quiet from ${now.quietHours?.start?.take(5)}")
    }
    try {
        ada.createMatch(NewMatch("animal-maniacs", 99, AnimalManiacsOptions(turnsEach = 5)))
    } catch (problem: Problem) {
        if (problem.code == ProblemCode.Invalid) println("problem: invalid ${problem.errors.single().field}")
    }
    try {
        ada.replaceFriendCode()
    } catch (_: NoAnswer) {
        println("not sent again: no answer")
    }
    println("invited: ${isInvited(ada, ben)}")
    println("invited, by polling: ${isInvited(ada, cleo)}")

    // With one triplet to win, the first move could end the match.
    val againstBot = NewMatch("animal-maniacs", 2, AnimalManiacsOptions(tripletsToWin = 3), bots = 1, seating = MatchSeating.Joined)
    val before = MoveQueue(ada, FileStore(File(folder)))
    val his = ben.createMatch(againstBot)
    val hers = ada.createMatch(againstBot)
    before.add(his, his.legalActions.first())
    before.add(hers, hers.legalActions.first())
    ada.makeMove(hers.id, NewMove(hers.version, hers.legalActions[1]))
    val store = FileStore(File(folder))
    val after = MoveQueue(Turnpost(url, store), store)
    val outcome = after.run().first() as Outcome.TooLate
    println("after a restart: too late, ${outcome.problem.code.value}; left for another account: ${after.pending().size}")

    val league = startLeague(Turnpost(url), ben)
    println("league: ${league.status.value}, places ${league.standings.map { it.place }.joinToString(" ")}")

    val view = GameView.fromJson(JsonObject(mapOf("type" to JsonPrimitive("chess"))), "chess") as UnknownGameView
    println("unknown game: ${view.received.text("type")}")

    cleo.revokeDevice(cleo.listDevices().results.single().id)
    runCatching { cleo.getMe() }
    println("a dead token is forgotten: ${cleo.token() == null}")
}
