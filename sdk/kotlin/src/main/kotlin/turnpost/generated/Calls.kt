// Generated from the OpenAPI document. Do not edit.
package turnpost

import kotlinx.serialization.json.JsonObject

/** A method for each route. */
public open class Calls internal constructor(internal val connection: Connection) {

    /** Read the log. */
    public suspend fun listMoves(id: String, game: String, after: Int? = null, limit: Int? = null, replay: Boolean? = null): Listing<Move> {
        val call = Call(
            "GET",
            "/matches/${escape(id)}/moves",
            query = queryOf("after" to after, "limit" to limit, "replay" to replay),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Move.fromJson(it.asJsonObject(), game) }
    }

    /** Make a move. A 2xx means that the move is stored. Sent again, it answers 200. */
    public suspend fun makeMove(id: String, body: NewMove, replay: Boolean? = null): MoveResult {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/moves",
            query = queryOf("replay" to replay),
            body = body,
            isSafeToRepeat = true,
        )
        return MoveResult.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Resign, at any moment of play. In a rated match where somebody has yet to move, this
     * calls the match off instead.
     */
    public suspend fun resign(id: String): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/resign",
            isSafeToRepeat = true,
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Get a suggestion for your move. It is the normal bot's choice, from what you can see. A
     * rated match refuses it.
     */
    public suspend fun getSuggestion(id: String, game: String): Suggestion {
        val call = Call(
            "GET",
            "/matches/${escape(id)}/suggestion",
            isSafeToRepeat = true,
        )
        return Suggestion.fromJson(connection.send(call).asJsonObject(), game)
    }

    /** Get your seat's standing orders. */
    public suspend fun getOrders(id: String, game: String): GameOrders {
        val call = Call(
            "GET",
            "/matches/${escape(id)}/orders",
            isSafeToRepeat = true,
        )
        return GameOrders.fromJson(connection.send(call).asJsonObject(), game)
    }

    /**
     * Replace them. If they answer the question that your seat has now, they are played at
     * once.
     */
    public suspend fun setOrders(id: String, game: String, body: GameOrders): GameOrders {
        val call = Call(
            "PUT",
            "/matches/${escape(id)}/orders",
            body = body,
            isSafeToRepeat = true,
        )
        return GameOrders.fromJson(connection.send(call).asJsonObject(), game)
    }

    /** Get your seat's plan, and what you could plan. */
    public suspend fun getPlan(id: String, game: String): Plan {
        val call = Call(
            "GET",
            "/matches/${escape(id)}/plan",
            isSafeToRepeat = true,
        )
        return Plan.fromJson(connection.send(call).asJsonObject(), game)
    }

    /**
     * Replace it. When you are asked, the first turn that answers that kind of question is
     * tried.
     */
    public suspend fun setPlan(id: String, game: String, body: NewPlan, idempotencyKey: String = newKey()): Plan {
        val call = Call(
            "PUT",
            "/matches/${escape(id)}/plan",
            body = body,
            idempotencyKey = idempotencyKey,
            isSafeToRepeat = true,
        )
        return Plan.fromJson(connection.send(call).asJsonObject(), game)
    }

    /**
     * Stop showing why your plan was dropped. It holds for all your devices. Your replay of
     * the match keeps the reason.
     */
    public suspend fun dismissDroppedPlan(id: String, game: String, version: Int? = null): Plan {
        val call = Call(
            "DELETE",
            "/matches/${escape(id)}/plan/dropped",
            query = queryOf("version" to version),
        )
        return Plan.fromJson(connection.send(call).asJsonObject(), game)
    }

    /** Get the orders that your new seats in a game start with. */
    public suspend fun getDefaultOrders(game: String): GameOrders {
        val call = Call(
            "GET",
            "/me/orders/${escape(game)}",
            isSafeToRepeat = true,
        )
        return GameOrders.fromJson(connection.send(call).asJsonObject(), game)
    }

    /** Replace them. */
    public suspend fun setDefaultOrders(game: String, body: GameOrders): GameOrders {
        val call = Call(
            "PUT",
            "/me/orders/${escape(game)}",
            body = body,
            isSafeToRepeat = true,
        )
        return GameOrders.fromJson(connection.send(call).asJsonObject(), game)
    }

    /** List your matches. Newest first; with `my_turn=true`, nearest deadline first. */
    public suspend fun listMatches(cursor: String? = null, game: String? = null, limit: Int? = null, myTurn: Boolean? = null, opponent: String? = null, status: String? = null): Listing<MatchSummary> {
        val call = Call(
            "GET",
            "/matches",
            query = queryOf("cursor" to cursor, "game" to game, "limit" to limit, "my_turn" to myTurn, "opponent" to opponent, "status" to status),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { MatchSummary.fromJson(it.asJsonObject()) }
    }

    /**
     * Open a match, as its host. The same `Idempotency-Key` again gives the same match, with
     * 200.
     */
    public suspend fun createMatch(body: NewMatch, idempotencyKey: String = newKey()): Match {
        val call = Call(
            "POST",
            "/matches",
            body = body,
            idempotencyKey = idempotencyKey,
            isSafeToRepeat = true,
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /** See what a join code is for, without joining. */
    public suspend fun previewJoinCode(code: String): JoinPreview {
        val call = Call(
            "GET",
            "/join_codes/${escape(code)}",
            isSafeToRepeat = true,
        )
        return JoinPreview.fromJson(connection.send(call).asJsonObject())
    }

    /** Join a match by its code. */
    public suspend fun joinByCode(body: JoinCode): Match {
        val call = Call(
            "POST",
            "/matches/join",
            body = body,
            isSafeToRepeat = true,
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /** Browse the public matches that have a seat for you, newest first. */
    public suspend fun browseMatches(cursor: String? = null, game: String? = null, limit: Int? = null, maxTurnSeconds: Int? = null, minTurnSeconds: Int? = null, onTimeout: String? = null, rated: Boolean? = null, seatCount: Int? = null, turnSeconds: Int? = null, vacation: Boolean? = null): Listing<MatchSummary> {
        val call = Call(
            "GET",
            "/matches/open",
            query = queryOf("cursor" to cursor, "game" to game, "limit" to limit, "max_turn_seconds" to maxTurnSeconds, "min_turn_seconds" to minTurnSeconds, "on_timeout" to onTimeout, "rated" to rated, "seat_count" to seatCount, "turn_seconds" to turnSeconds, "vacation" to vacation),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { MatchSummary.fromJson(it.asJsonObject()) }
    }

    /**
     * Take a seat in the oldest public match on your terms, or open one. Asking again while
     * you wait gives the same lobby, unless it can merge with another. With the same
     * `Idempotency-Key`, it gives the same match even after the start.
     */
    public suspend fun quickMatch(body: QuickMatch, idempotencyKey: String = newKey()): Match {
        val call = Call(
            "POST",
            "/matches/quick",
            body = body,
            idempotencyKey = idempotencyKey,
            isSafeToRepeat = true,
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /** Accept an invitation, or join a public match. The match starts as its last seat fills. */
    public suspend fun joinMatch(id: String): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/join",
            isSafeToRepeat = true,
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /** Decline an invitation. */
    public suspend fun declineInvitation(id: String) {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/decline",
        )
        connection.send(call)
    }

    /**
     * Give up your seat before the start. The longest seated becomes host. With nobody left,
     * the match is aborted.
     */
    public suspend fun leaveMatch(id: String) {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/leave",
        )
        connection.send(call)
    }

    /**
     * Play again, with the next player going first. The first to ask opens it (201), and the
     * others are invited. Asking too (200) accepts.
     */
    public suspend fun rematch(id: String): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/rematch",
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Start early, as the host. `seat_count` becomes the number who are seated, and
     * invitations lapse.
     */
    public suspend fun startMatch(id: String): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/start",
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Fill the free seats with bots, as the host. That starts the match, unless a seat is held
     * for somebody.
     */
    public suspend fun fillWithBots(id: String, body: NewBots? = null): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/bots",
            body = body,
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Invite people by username or id, as the host. Somebody who is seated or invited already
     * is passed over.
     */
    public suspend fun invite(id: String, body: NewInvitations): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/invitations",
            body = body,
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /** Withdraw an invitation, as the host. */
    public suspend fun withdrawInvitation(id: String, player: String): Match {
        val call = Call(
            "DELETE",
            "/matches/${escape(id)}/invitations/${escape(player)}",
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Remove a player before the start, as the host. They cannot join again unless they are
     * invited.
     */
    public suspend fun removePlayer(id: String, player: String): Match {
        val call = Call(
            "DELETE",
            "/matches/${escape(id)}/players/${escape(player)}",
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /** Replace the join code, as the host. */
    public suspend fun renewJoinCode(id: String): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/join_code",
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /** List the invitations that wait for your answer, newest first. */
    public suspend fun listInvitations(cursor: String? = null, limit: Int? = null): Listing<Invitation> {
        val call = Call(
            "GET",
            "/me/invitations",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Invitation.fromJson(it.asJsonObject()) }
    }

    /** Get a match. To poll, send the last answer's `ETag` as `If-None-Match`. */
    public suspend fun getMatch(id: String): Match {
        val call = Call(
            "GET",
            "/matches/${escape(id)}",
            isSafeToRepeat = true,
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Get a match and the moves that you have missed, ready to play back. To poll, send the
     * last answer's `ETag` as `If-None-Match`.
     */
    public suspend fun getUpdates(id: String, after: Int? = null): Updates {
        val call = Call(
            "GET",
            "/matches/${escape(id)}/updates",
            query = queryOf("after" to after),
            isSafeToRepeat = true,
        )
        return Updates.fromJson(connection.send(call).asJsonObject())
    }

    /** Get the seed and the first deal of a match that is over, to check them. */
    public suspend fun getDeal(id: String): Deal {
        val call = Call(
            "GET",
            "/matches/${escape(id)}/deal",
            isSafeToRepeat = true,
        )
        return Deal.fromJson(connection.send(call).asJsonObject())
    }

    /** Get your account. */
    public suspend fun getMe(): User {
        val call = Call(
            "GET",
            "/me",
            isSafeToRepeat = true,
        )
        return User.fromJson(connection.send(call).asJsonObject())
    }

    /** Change your username, address or avatar. A child can change only their avatar. */
    public suspend fun updateMe(body: UserChanges): User {
        val call = Call(
            "PATCH",
            "/me",
            body = body,
        )
        return User.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Delete your account. It resigns your matches and erases your data. Opponents keep their
     * logs. If you are their only guardian, it deletes your children's accounts too. Say that
     * first.
     */
    public suspend fun deleteMe(body: Deletion? = null) {
        val call = Call(
            "DELETE",
            "/me",
            body = body,
            token = TokenUse.FORGET,
        )
        connection.send(call)
    }

    /** Get a player's record and pace. */
    public suspend fun getProfile(player: String): Profile {
        val call = Call(
            "GET",
            "/users/${escape(player)}",
            isSafeToRepeat = true,
        )
        return Profile.fromJson(connection.send(call).asJsonObject())
    }

    /** Report a player to staff. */
    public suspend fun reportPlayer(player: String, body: NewReport) {
        val call = Call(
            "POST",
            "/users/${escape(player)}/report",
            body = body,
        )
        connection.send(call)
    }

    /** Get all that is held on you. */
    public suspend fun exportMe(): Export {
        val call = Call(
            "GET",
            "/me/export",
            isSafeToRepeat = true,
        )
        return Export.fromJson(connection.send(call).asJsonObject())
    }

    /** Get what an app needs on opening. */
    public suspend fun getSummary(): Summary {
        val call = Call(
            "GET",
            "/me/summary",
            isSafeToRepeat = true,
        )
        return Summary.fromJson(connection.send(call).asJsonObject())
    }

    /** Get your invitations and matches, in the order to show them. */
    public suspend fun getOverview(): Overview {
        val call = Call(
            "GET",
            "/me/overview",
            isSafeToRepeat = true,
        )
        return Overview.fromJson(connection.send(call).asJsonObject())
    }

    /** Get your account, preferences, vacation and default orders. */
    public suspend fun getSettings(): Settings {
        val call = Call(
            "GET",
            "/me/settings",
            isSafeToRepeat = true,
        )
        return Settings.fromJson(connection.send(call).asJsonObject())
    }

    /** List the people in your last 50 matches, latest first. */
    public suspend fun listOpponents(): Listing<Opponent> {
        val call = Call(
            "GET",
            "/me/opponents",
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Opponent.fromJson(it.asJsonObject()) }
    }

    /** Get the code that makes somebody your friend. */
    public suspend fun getFriendCode(): FriendCode {
        val call = Call(
            "GET",
            "/me/friend_code",
            isSafeToRepeat = true,
        )
        return FriendCode.fromJson(connection.send(call).asJsonObject())
    }

    /** Replace it. Your friends stay. */
    public suspend fun replaceFriendCode(): FriendCode {
        val call = Call(
            "POST",
            "/me/friend_code",
        )
        return FriendCode.fromJson(connection.send(call).asJsonObject())
    }

    /** List your friends, newest first. */
    public suspend fun listFriends(cursor: String? = null, limit: Int? = null): Listing<Friend> {
        val call = Call(
            "GET",
            "/me/friends",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Friend.fromJson(it.asJsonObject()) }
    }

    /**
     * Become friends with a code's owner. They are told. If you are friends already, the
     * answer is 200. A child's code gives 202: you are friends once their guardian approves.
     */
    public suspend fun addFriend(body: FriendCode): Friend {
        val call = Call(
            "POST",
            "/me/friends",
            body = body,
        )
        return Friend.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * End a friendship, for both of you. Your friend code is replaced, so that they cannot
     * come back with it.
     */
    public suspend fun removeFriend(player: String) {
        val call = Call(
            "DELETE",
            "/me/friends/${escape(player)}",
        )
        connection.send(call)
    }

    /** List your family. */
    public suspend fun getFamily(): Family {
        val call = Call(
            "GET",
            "/me/family",
            isSafeToRepeat = true,
        )
        return Family.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Make a code that admits another guardian. It works once, for an hour. Whoever uses it
     * has full care of your children.
     */
    public suspend fun makeFamilyCode(body: Confirmation? = null): TransferCode {
        val call = Call(
            "POST",
            "/me/family/code",
            body = body,
        )
        return TransferCode.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Become a guardian of a code's family. Your own children come too, and stay in that
     * family if you leave it or are removed.
     */
    public suspend fun joinFamily(body: FamilyInvitation): Family {
        val call = Call(
            "POST",
            "/me/family/join",
            body = body,
        )
        return Family.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Leave your family, or remove a guardian who joined after you. The children stay, and the
     * tokens that this guardian fetched for them end.
     */
    public suspend fun removeGuardian(player: String, body: Confirmation? = null) {
        val call = Call(
            "DELETE",
            "/me/family/guardians/${escape(player)}",
            body = body,
        )
        connection.send(call)
    }

    /** List your children, oldest account first. */
    public suspend fun listChildren(): Listing<Child> {
        val call = Call(
            "GET",
            "/me/children",
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Child.fromJson(it.asJsonObject()) }
    }

    /**
     * Make an account for a child. With a random UUID as its `Idempotency-Key`, it is safe to
     * send again for ten minutes.
     */
    public suspend fun addChild(body: NewChild, idempotencyKey: String = newKey()): Session {
        val call = Call(
            "POST",
            "/me/children",
            body = body,
            idempotencyKey = idempotencyKey,
            isSafeToRepeat = true,
        )
        return Session.fromJson(connection.send(call).asJsonObject())
    }

    /** Change a child's nickname or avatar. */
    public suspend fun updateChild(player: String, body: ChildChanges): Child {
        val call = Call(
            "PATCH",
            "/me/children/${escape(player)}",
            body = body,
        )
        return Child.fromJson(connection.send(call).asJsonObject())
    }

    /** Delete a child's account. `password` is your own. */
    public suspend fun deleteChild(player: String, body: Deletion? = null) {
        val call = Call(
            "DELETE",
            "/me/children/${escape(player)}",
            body = body,
        )
        connection.send(call)
    }

    /**
     * Get a token for another of a child's devices. It can do all that the child can, so
     * nothing of theirs is secret from you.
     */
    public suspend fun addChildToken(player: String, body: NewDevice? = null): Session {
        val call = Call(
            "POST",
            "/me/children/${escape(player)}/token",
            body = body,
        )
        return Session.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Make a code that signs a child's own device in. That device sends it to
     * `/auth/transfer`. It works once, for ten minutes.
     */
    public suspend fun makePairingCode(player: String, body: Confirmation? = null): TransferCode {
        val call = Call(
            "POST",
            "/me/children/${escape(player)}/pairing_code",
            body = body,
        )
        return TransferCode.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Make a child's account their own. It becomes a guest's for good, with its matches and
     * devices, and can be upgraded. Its friendships with children wait for approval again.
     */
    public suspend fun growUp(player: String, body: Confirmation? = null): User {
        val call = Call(
            "POST",
            "/me/children/${escape(player)}/grow_up",
            body = body,
        )
        return User.fromJson(connection.send(call).asJsonObject())
    }

    /** Get all that is held on a child. */
    public suspend fun exportChild(player: String): Export {
        val call = Call(
            "GET",
            "/me/children/${escape(player)}/export",
            isSafeToRepeat = true,
        )
        return Export.fromJson(connection.send(call).asJsonObject())
    }

    /** List a child's devices, newest first. */
    public suspend fun listChildDevices(player: String, cursor: String? = null, limit: Int? = null): Listing<Device> {
        val call = Call(
            "GET",
            "/me/children/${escape(player)}/devices",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Device.fromJson(it.asJsonObject()) }
    }

    /** Sign them all out. */
    public suspend fun revokeChildDevices(player: String) {
        val call = Call(
            "DELETE",
            "/me/children/${escape(player)}/devices",
        )
        connection.send(call)
    }

    /** Sign one out. */
    public suspend fun revokeChildDevice(player: String, device: String) {
        val call = Call(
            "DELETE",
            "/me/children/${escape(player)}/devices/${escape(device)}",
        )
        connection.send(call)
    }

    /** List a child's matches, as they see them. To watch one, get it with your own token. */
    public suspend fun listChildMatches(player: String, cursor: String? = null, game: String? = null, limit: Int? = null, myTurn: Boolean? = null, opponent: String? = null, status: String? = null): Listing<MatchSummary> {
        val call = Call(
            "GET",
            "/me/children/${escape(player)}/matches",
            query = queryOf("cursor" to cursor, "game" to game, "limit" to limit, "my_turn" to myTurn, "opponent" to opponent, "status" to status),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { MatchSummary.fromJson(it.asJsonObject()) }
    }

    /**
     * Open a match that a child hosts. Your other children in `invite` are seated at once. The
     * answer is as the host sees it.
     */
    public suspend fun createChildMatch(player: String, body: NewMatch, idempotencyKey: String = newKey()): Match {
        val call = Call(
            "POST",
            "/me/children/${escape(player)}/matches",
            body = body,
            idempotencyKey = idempotencyKey,
            isSafeToRepeat = true,
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Take a child out of a match. It declines an invitation, leaves a lobby or resigns,
     * whichever fits.
     */
    public suspend fun takeChildOut(player: String, id: String) {
        val call = Call(
            "POST",
            "/me/children/${escape(player)}/matches/${escape(id)}/leave",
        )
        connection.send(call)
    }

    /** Get a child's preferences. */
    public suspend fun getChildPreferences(player: String): Preferences {
        val call = Call(
            "GET",
            "/me/children/${escape(player)}/preferences",
            isSafeToRepeat = true,
        )
        return Preferences.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Change some of them. While quiet hours that you set are on, the child can change neither
     * them nor the zone.
     */
    public suspend fun updateChildPreferences(player: String, body: PreferencesChanges): Preferences {
        val call = Call(
            "PATCH",
            "/me/children/${escape(player)}/preferences",
            body = body,
        )
        return Preferences.fromJson(connection.send(call).asJsonObject())
    }

    /** Get a child's vacation. */
    public suspend fun getChildVacation(player: String): Vacation {
        val call = Call(
            "GET",
            "/me/children/${escape(player)}/vacation",
            isSafeToRepeat = true,
        )
        return Vacation.fromJson(connection.send(call).asJsonObject())
    }

    /** Begin it now, or move its end. */
    public suspend fun setChildVacation(player: String, body: NewVacation): Vacation {
        val call = Call(
            "PUT",
            "/me/children/${escape(player)}/vacation",
            body = body,
            isSafeToRepeat = true,
        )
        return Vacation.fromJson(connection.send(call).asJsonObject())
    }

    /** End it early. */
    public suspend fun endChildVacation(player: String) {
        val call = Call(
            "DELETE",
            "/me/children/${escape(player)}/vacation",
        )
        connection.send(call)
    }

    /** Get the code with which somebody asks to be a child's friend. */
    public suspend fun getChildFriendCode(player: String): FriendCode {
        val call = Call(
            "GET",
            "/me/children/${escape(player)}/friend_code",
            isSafeToRepeat = true,
        )
        return FriendCode.fromJson(connection.send(call).asJsonObject())
    }

    /** Replace it. */
    public suspend fun replaceChildFriendCode(player: String): FriendCode {
        val call = Call(
            "POST",
            "/me/children/${escape(player)}/friend_code",
        )
        return FriendCode.fromJson(connection.send(call).asJsonObject())
    }

    /** List a child's friends, newest first, under the names that the child sees. */
    public suspend fun listChildFriends(player: String, cursor: String? = null, limit: Int? = null): Listing<Friend> {
        val call = Call(
            "GET",
            "/me/children/${escape(player)}/friends",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Friend.fromJson(it.asJsonObject()) }
    }

    /**
     * Make a child friends with a code's owner. Another child's code gives 202: they are
     * friends once that child's guardian approves.
     */
    public suspend fun addChildFriend(player: String, body: FriendCode): Friend {
        val call = Call(
            "POST",
            "/me/children/${escape(player)}/friends",
            body = body,
        )
        return Friend.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Make a child friends with a friend of the family. It needs no code, and answers a
     * `missing_friendship`. For another child, it gives 202.
     */
    public suspend fun askFamilyFriend(player: String, friend: String, body: OptionalFriendName): Friend {
        val call = Call(
            "PUT",
            "/me/children/${escape(player)}/friends/${escape(friend)}",
            body = body,
            isSafeToRepeat = true,
        )
        return Friend.fromJson(connection.send(call).asJsonObject())
    }

    /** Change the name that a child sees for a friend. */
    public suspend fun renameChildFriend(player: String, friend: String, body: FriendName): Friend {
        val call = Call(
            "PATCH",
            "/me/children/${escape(player)}/friends/${escape(friend)}",
            body = body,
        )
        return Friend.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * End one of a child's friendships. The two part in any lobby. A match that has started
     * goes on.
     */
    public suspend fun removeChildFriend(player: String, friend: String) {
        val call = Call(
            "DELETE",
            "/me/children/${escape(player)}/friends/${escape(friend)}",
        )
        connection.send(call)
    }

    /** List who asks to be a child's friend, newest first. */
    public suspend fun listFriendRequests(player: String, cursor: String? = null, limit: Int? = null): Listing<FriendRequest> {
        val call = Call(
            "GET",
            "/me/children/${escape(player)}/friend_requests",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { FriendRequest.fromJson(it.asJsonObject()) }
    }

    /**
     * Approve a request. If the asker is a child, their guardian is asked in turn about any
     * `siblings`.
     */
    public suspend fun approveFriendRequest(player: String, friend: String, body: Approval? = null): Friend {
        val call = Call(
            "POST",
            "/me/children/${escape(player)}/friend_requests/${escape(friend)}",
            body = body,
        )
        return Friend.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Refuse it. The asker is not told. The child's code is replaced, so that they cannot ask
     * again.
     */
    public suspend fun refuseFriendRequest(player: String, friend: String) {
        val call = Call(
            "DELETE",
            "/me/children/${escape(player)}/friend_requests/${escape(friend)}",
        )
        connection.send(call)
    }

    /** List the people whom you have blocked, newest first. */
    public suspend fun listBlocks(cursor: String? = null, limit: Int? = null): Listing<Block> {
        val call = Call(
            "GET",
            "/me/blocks",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Block.fromJson(it.asJsonObject()) }
    }

    /**
     * Block a player. Neither of you can then invite or nudge the other, or be seated with
     * them by quick match or browsing. It covers their family, and an adult's own. They are
     * not told.
     */
    public suspend fun block(player: String) {
        val call = Call(
            "PUT",
            "/me/blocks/${escape(player)}",
            isSafeToRepeat = true,
        )
        connection.send(call)
    }

    /** Unblock them. */
    public suspend fun unblock(player: String) {
        val call = Call(
            "DELETE",
            "/me/blocks/${escape(player)}",
        )
        connection.send(call)
    }

    /**
     * Propose a pause, or agree to one. The match is paused when every person still playing
     * has called this. Your consent lapses after three days, or when you next move. A pause
     * lasts 30 days at most.
     */
    public suspend fun pause(id: String): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/pause",
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /** End a pause, or turn down a proposed one. */
    public suspend fun resume(id: String): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/resume",
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Call a match off, or agree to that. Until each person has moved, this aborts the match.
     * Against strangers that is limited. Later, every person still playing must call it. Your
     * consent lapses as for a pause.
     */
    public suspend fun callOff(id: String): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/call_off",
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /** Take your consent back. */
    public suspend fun takeBackCallOff(id: String): Match {
        val call = Call(
            "DELETE",
            "/matches/${escape(id)}/call_off",
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Add time to an opponent's turn. With the `Idempotency-Key` of an earlier gift in this
     * match, it adds nothing more. The header `Idempotent-Replayed` is then `true`.
     */
    public suspend fun giveTime(id: String, body: Gift? = null, idempotencyKey: String = newKey()): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/give_time",
            body = body,
            idempotencyKey = idempotencyKey,
            isSafeToRepeat = true,
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /** Nudge whoever is waited on. A match allows one nudge in 12 hours. */
    public suspend fun nudge(id: String): Match {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/nudge",
        )
        return Match.fromJson(connection.send(call).asJsonObject())
    }

    /** Get your vacation. */
    public suspend fun getVacation(): Vacation {
        val call = Call(
            "GET",
            "/me/vacation",
            isSafeToRepeat = true,
        )
        return Vacation.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Go on vacation now, or move its end. It stops your clocks in matches that allow it, for
     * up to 30 days in any year.
     */
    public suspend fun setVacation(body: NewVacation): Vacation {
        val call = Call(
            "PUT",
            "/me/vacation",
            body = body,
            isSafeToRepeat = true,
        )
        return Vacation.fromJson(connection.send(call).asJsonObject())
    }

    /** Come back early. */
    public suspend fun endVacation() {
        val call = Call(
            "DELETE",
            "/me/vacation",
        )
        connection.send(call)
    }

    /** List the last 100 phrases that you have heard here, oldest first. */
    public suspend fun listPhrases(id: String): PhrasePage {
        val call = Call(
            "GET",
            "/matches/${escape(id)}/phrases",
            isSafeToRepeat = true,
        )
        return PhrasePage.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Say a phrase to the others at the table. The same one again within ten seconds adds
     * nothing.
     */
    public suspend fun sayPhrase(id: String, body: NewPhrase): Phrase {
        val call = Call(
            "POST",
            "/matches/${escape(id)}/phrases",
            body = body,
        )
        return Phrase.fromJson(connection.send(call).asJsonObject())
    }

    /** Hear no more phrases in this match. The others are not told. */
    public suspend fun mutePhrases(id: String) {
        val call = Call(
            "PUT",
            "/matches/${escape(id)}/phrases/mute",
            isSafeToRepeat = true,
        )
        connection.send(call)
    }

    /** Hear them again. */
    public suspend fun unmutePhrases(id: String) {
        val call = Call(
            "DELETE",
            "/matches/${escape(id)}/phrases/mute",
        )
        connection.send(call)
    }

    /**
     * Get a game's leaderboard, and your own place. Whoever may not play strangers, as a child
     * may not, has only `scope=friends`.
     */
    public suspend fun getLeaderboard(game: String, cursor: String? = null, limit: Int? = null, scope: String? = null): Leaderboard {
        val call = Call(
            "GET",
            "/leaderboards/${escape(game)}",
            query = queryOf("cursor" to cursor, "limit" to limit, "scope" to scope),
            isSafeToRepeat = true,
        )
        return Leaderboard.fromJson(connection.send(call).asJsonObject())
    }

    /** List your clubs and your children's, newest first. */
    public suspend fun listClubs(): Listing<Club> {
        val call = Call(
            "GET",
            "/clubs",
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Club.fromJson(it.asJsonObject()) }
    }

    /** Make a club that you lead. */
    public suspend fun createClub(body: ClubNaming, idempotencyKey: String = newKey()): Club {
        val call = Call(
            "POST",
            "/clubs",
            body = body,
            idempotencyKey = idempotencyKey,
            isSafeToRepeat = true,
        )
        return Club.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Ask to join a club, or ask for your child. It waits for a leader. Asking again changes
     * nothing.
     */
    public suspend fun joinClub(body: JoinClub): ClubJoining {
        val call = Call(
            "POST",
            "/clubs/join",
            body = body,
        )
        return ClubJoining.fromJson(connection.send(call).asJsonObject())
    }

    /** See the club that a code leads to. */
    public suspend fun previewClubCode(code: String): ClubPreview {
        val call = Call(
            "GET",
            "/club_codes/${escape(code)}",
            isSafeToRepeat = true,
        )
        return ClubPreview.fromJson(connection.send(call).asJsonObject())
    }

    /** Report that club's name to staff. */
    public suspend fun reportClubCode(code: String) {
        val call = Call(
            "POST",
            "/club_codes/${escape(code)}/report",
        )
        connection.send(call)
    }

    /** List your requests to join clubs and your children's, newest first. */
    public suspend fun listOwnClubRequests(): Listing<ClubJoining> {
        val call = Call(
            "GET",
            "/me/club_requests",
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { ClubJoining.fromJson(it.asJsonObject()) }
    }

    /** Get a club. */
    public suspend fun getClub(club: String): Club {
        val call = Call(
            "GET",
            "/clubs/${escape(club)}",
            isSafeToRepeat = true,
        )
        return Club.fromJson(connection.send(call).asJsonObject())
    }

    /** Rename a club that you lead. Each child keeps the name that their guardian saw. */
    public suspend fun renameClub(club: String, body: ClubNaming): Club {
        val call = Call(
            "PATCH",
            "/clubs/${escape(club)}",
            body = body,
        )
        return Club.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Close a club for good. Only its first leader can. Its members are told, and its leagues
     * are cancelled.
     */
    public suspend fun closeClub(club: String) {
        val call = Call(
            "DELETE",
            "/clubs/${escape(club)}",
        )
        connection.send(call)
    }

    /** Replace a club's code. */
    public suspend fun replaceClubCode(club: String): Club {
        val call = Call(
            "POST",
            "/clubs/${escape(club)}/code",
        )
        return Club.fromJson(connection.send(call).asJsonObject())
    }

    /** Report a club's name to staff. */
    public suspend fun reportClub(club: String) {
        val call = Call(
            "POST",
            "/clubs/${escape(club)}/report",
        )
        connection.send(call)
    }

    /** List who asks to join a club, newest first. */
    public suspend fun listClubRequests(club: String, cursor: String? = null, limit: Int? = null): Listing<ClubRequest> {
        val call = Call(
            "GET",
            "/clubs/${escape(club)}/requests",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { ClubRequest.fromJson(it.asJsonObject()) }
    }

    /** Admit them. The guardians of the club's children are told of a new child. */
    public suspend fun admitMember(club: String, player: String): ClubMember {
        val call = Call(
            "POST",
            "/clubs/${escape(club)}/requests/${escape(player)}",
        )
        return ClubMember.fromJson(connection.send(call).asJsonObject())
    }

    /** Refuse a request, or take back your own or your child's. Nobody is told. */
    public suspend fun dropClubRequest(club: String, player: String) {
        val call = Call(
            "DELETE",
            "/clubs/${escape(club)}/requests/${escape(player)}",
        )
        connection.send(call)
    }

    /**
     * List a club's members, newest first. Its children are listed only for each other, their
     * guardians and the leaders.
     */
    public suspend fun listMembers(club: String, cursor: String? = null, limit: Int? = null): Listing<ClubMember> {
        val call = Call(
            "GET",
            "/clubs/${escape(club)}/members",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { ClubMember.fromJson(it.asJsonObject()) }
    }

    /**
     * Leave a club, take your child out, or remove a member. They forfeit what is left of its
     * leagues. If the last leader leaves, the club closes.
     */
    public suspend fun removeMember(club: String, player: String) {
        val call = Call(
            "DELETE",
            "/clubs/${escape(club)}/members/${escape(player)}",
        )
        connection.send(call)
    }

    /** Make a member a leader. The guardians of the club's children are told. */
    public suspend fun addLeader(club: String, player: String): ClubMember {
        val call = Call(
            "PUT",
            "/clubs/${escape(club)}/leaders/${escape(player)}",
            isSafeToRepeat = true,
        )
        return ClubMember.fromJson(connection.send(call).asJsonObject())
    }

    /** Step down, or make a later leader a member again. */
    public suspend fun removeLeader(club: String, player: String) {
        val call = Call(
            "DELETE",
            "/clubs/${escape(club)}/leaders/${escape(player)}",
        )
        connection.send(call)
    }

    /** Change the name that a child sees for a club. */
    public suspend fun renameChildClub(player: String, club: String, body: ClubNaming) {
        val call = Call(
            "PATCH",
            "/me/children/${escape(player)}/clubs/${escape(club)}",
            body = body,
        )
        connection.send(call)
    }

    /** List a child's clubmates from other families, newest first. */
    public suspend fun listClubmates(player: String, club: String, cursor: String? = null, limit: Int? = null): Listing<Clubmate> {
        val call = Call(
            "GET",
            "/me/children/${escape(player)}/clubs/${escape(club)}/clubmates",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Clubmate.fromJson(it.asJsonObject()) }
    }

    /**
     * Approve the names that a child sees for clubmates. To approve a whole class, send back
     * each `nickname` that you were shown.
     */
    public suspend fun approveClubmateNames(player: String, club: String, body: ClubmateNames) {
        val call = Call(
            "PATCH",
            "/me/children/${escape(player)}/clubs/${escape(club)}/clubmates",
            body = body,
        )
        connection.send(call)
    }

    /**
     * Refuse a clubmate for your child. It holds in every club, and ends any friendship. They
     * are not told. The two part in any lobby, and are not paired again. A match that has
     * started goes on.
     */
    public suspend fun refuseClubmate(player: String, club: String, clubmate: String) {
        val call = Call(
            "PUT",
            "/me/children/${escape(player)}/clubs/${escape(club)}/clubmates/${escape(clubmate)}/refusal",
            isSafeToRepeat = true,
        )
        connection.send(call)
    }

    /** Allow them again. */
    public suspend fun allowClubmate(player: String, club: String, clubmate: String) {
        val call = Call(
            "DELETE",
            "/me/children/${escape(player)}/clubs/${escape(club)}/clubmates/${escape(clubmate)}/refusal",
        )
        connection.send(call)
    }

    /** Open a league in a club that you lead. */
    public suspend fun createLeague(body: NewLeague, idempotencyKey: String = newKey()): League {
        val call = Call(
            "POST",
            "/leagues",
            body = body,
            idempotencyKey = idempotencyKey,
            isSafeToRepeat = true,
        )
        return League.fromJson(connection.send(call).asJsonObject())
    }

    /** List a club's leagues, newest first. */
    public suspend fun listLeagues(club: String, cursor: String? = null, limit: Int? = null): Listing<LeagueSummary> {
        val call = Call(
            "GET",
            "/clubs/${escape(club)}/leagues",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { LeagueSummary.fromJson(it.asJsonObject()) }
    }

    /** Get a league, with its standings. */
    public suspend fun getLeague(league: String): League {
        val call = Call(
            "GET",
            "/leagues/${escape(league)}",
            isSafeToRepeat = true,
        )
        return League.fromJson(connection.send(call).asJsonObject())
    }

    /** Enter a league, or enter your child. */
    public suspend fun enterLeague(league: String, body: Entrant? = null): League {
        val call = Call(
            "POST",
            "/leagues/${escape(league)}/entry",
            body = body,
        )
        return League.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Withdraw, or withdraw your child. After the start, this forfeits the matches that are
     * left. Played results stand.
     */
    public suspend fun withdrawFromLeague(league: String, body: Entrant? = null) {
        val call = Call(
            "DELETE",
            "/leagues/${escape(league)}/entry",
            body = body,
        )
        connection.send(call)
    }

    /**
     * Start a league. Its matches are dealt in the background, while `starting` is true. It
     * can be sent twice.
     */
    public suspend fun startLeague(league: String): League {
        val call = Call(
            "POST",
            "/leagues/${escape(league)}/start",
        )
        return League.fromJson(connection.send(call).asJsonObject())
    }

    /** Cancel a league. The matches that are left are called off, and the entrants are told. */
    public suspend fun cancelLeague(league: String): League {
        val call = Call(
            "POST",
            "/leagues/${escape(league)}/cancel",
        )
        return League.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * List a league's matches, newest first. Only a match's players and their guardians can
     * open it.
     */
    public suspend fun listLeagueMatches(league: String, cursor: String? = null, limit: Int? = null): Listing<MatchSummary> {
        val call = Call(
            "GET",
            "/leagues/${escape(league)}/matches",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { MatchSummary.fromJson(it.asJsonObject()) }
    }

    /** List the games on offer. */
    public suspend fun listGames(): Listing<Game> {
        val call = Call(
            "GET",
            "/games",
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Game.fromJson(it.asJsonObject()) }
    }

    /** Get a game, even one that is no longer on offer. */
    public suspend fun getGame(game: String): Game {
        val call = Call(
            "GET",
            "/games/${escape(game)}",
            isSafeToRepeat = true,
        )
        return Game.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Draw another generated name. It is shown if your own name is not. A guest who never
     * chose a name gets it as `username`.
     */
    public suspend fun drawGeneratedName(): User {
        val call = Call(
            "POST",
            "/me/generated_name",
        )
        return User.fromJson(connection.send(call).asJsonObject())
    }

    /** Record that you accept the terms. A guardian accepts for their children too. */
    public suspend fun acceptTerms(body: Terms): User {
        val call = Call(
            "PUT",
            "/me/terms",
            body = body,
            isSafeToRepeat = true,
        )
        return User.fromJson(connection.send(call).asJsonObject())
    }

    /** List your app's data, by key. */
    public suspend fun listData(): Listing<DataValue> {
        val call = Call(
            "GET",
            "/me/data",
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { DataValue.fromJson(it.asJsonObject()) }
    }

    /** Get a value of your app's data. */
    public suspend fun getData(key: String): DataValue {
        val call = Call(
            "GET",
            "/me/data/${escape(key)}",
            isSafeToRepeat = true,
        )
        return DataValue.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Store a value. Send `If-Match`, or `If-None-Match: *` for a new key. With neither, the
     * last write wins.
     */
    public suspend fun setData(key: String, body: NewDataValue, ifMatch: String? = null, ifNoneMatch: String? = null, idempotencyKey: String = newKey()): DataValue {
        val call = Call(
            "PUT",
            "/me/data/${escape(key)}",
            headers = mapOf("If-Match" to ifMatch, "If-None-Match" to ifNoneMatch),
            body = body,
            idempotencyKey = idempotencyKey,
            isSafeToRepeat = true,
        )
        return DataValue.fromJson(connection.send(call).asJsonObject())
    }

    /** Delete a value. */
    public suspend fun deleteData(key: String, ifMatch: String? = null) {
        val call = Call(
            "DELETE",
            "/me/data/${escape(key)}",
            headers = mapOf("If-Match" to ifMatch),
        )
        connection.send(call)
    }

    /** List the devices that are signed in, newest first. */
    public suspend fun listDevices(cursor: String? = null, limit: Int? = null): Listing<Device> {
        val call = Call(
            "GET",
            "/me/devices",
            query = queryOf("cursor" to cursor, "limit" to limit),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Device.fromJson(it.asJsonObject()) }
    }

    /**
     * Sign them all out. The one that asks is spared if its token is the only way into the
     * account.
     */
    public suspend fun revokeDevices(keepCurrent: Boolean? = null) {
        val call = Call(
            "DELETE",
            "/me/devices",
            query = queryOf("keep_current" to keepCurrent),
        )
        connection.send(call)
    }

    /** Sign one out. */
    public suspend fun revokeDevice(device: String) {
        val call = Call(
            "DELETE",
            "/me/devices/${escape(device)}",
        )
        connection.send(call)
    }

    /** Sign up. */
    public suspend fun register(body: Registration): Session {
        val call = Call(
            "POST",
            "/auth/register",
            body = body,
            token = TokenUse.REPLACE,
        )
        return Session.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Start as a guest, with a generated name. The token is a guest's only way in, so keep it
     * until they upgrade. With a random UUID as its `Idempotency-Key`, the same request within
     * ten minutes gives the same guest and token.
     */
    public suspend fun startAsGuest(body: NewGuest? = null, idempotencyKey: String = newKey()): Session {
        val call = Call(
            "POST",
            "/auth/guest",
            body = body,
            idempotencyKey = idempotencyKey,
            isSafeToRepeat = true,
            token = TokenUse.REPLACE,
        )
        return Session.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Turn a guest into a full account. The id, the matches and the token stay the same. It
     * also gives a password to an account that has only Apple or Google.
     */
    public suspend fun upgrade(body: NewAccount): Session {
        val call = Call(
            "POST",
            "/auth/upgrade",
            body = body,
            token = TokenUse.REPLACE,
        )
        return Session.fromJson(connection.send(call).asJsonObject())
    }

    /** Sign in on this device. */
    public suspend fun logIn(body: Credentials): Session {
        val call = Call(
            "POST",
            "/auth/login",
            body = body,
            token = TokenUse.REPLACE,
        )
        return Session.fromJson(connection.send(call).asJsonObject())
    }

    /** Sign this device out. */
    public suspend fun logOut() {
        val call = Call(
            "POST",
            "/auth/logout",
            token = TokenUse.FORGET,
        )
        connection.send(call)
    }

    /**
     * Sign in with Apple, or link it. A new account gives 201. With a bearer token, it links
     * that account, and keeps the token.
     */
    public suspend fun signInWithApple(body: AppleIdentityToken): Session {
        val call = Call(
            "POST",
            "/auth/apple",
            body = body,
            token = TokenUse.REPLACE,
        )
        return Session.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Sign in with Google, or link it. A new account gives 201. With a bearer token, it links
     * that account, and keeps the token.
     */
    public suspend fun signInWithGoogle(body: IdentityToken): Session {
        val call = Call(
            "POST",
            "/auth/google",
            body = body,
            token = TokenUse.REPLACE,
        )
        return Session.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Make a code that signs another device in. It works once, for ten minutes, and only while
     * this device is signed in.
     */
    public suspend fun makeTransferCode(body: Confirmation? = null): TransferCode {
        val call = Call(
            "POST",
            "/auth/transfer_code",
            body = body,
        )
        return TransferCode.fromJson(connection.send(call).asJsonObject())
    }

    /**
     * Sign in with that code. It takes a child's pairing code too. With a random UUID as its
     * `Idempotency-Key`, the same request again gives the same token.
     */
    public suspend fun useTransferCode(body: Transfer, idempotencyKey: String = newKey()): Session {
        val call = Call(
            "POST",
            "/auth/transfer",
            body = body,
            idempotencyKey = idempotencyKey,
            isSafeToRepeat = true,
            token = TokenUse.REPLACE,
        )
        return Session.fromJson(connection.send(call).asJsonObject())
    }

    /** Mail the link that verifies your address again. */
    public suspend fun sendVerification() {
        val call = Call(
            "POST",
            "/auth/send_verification",
        )
        connection.send(call)
    }

    /** Verify an address. */
    public suspend fun verifyEmail(body: Verification) {
        val call = Call(
            "POST",
            "/auth/verify_email",
            body = body,
        )
        connection.send(call)
    }

    /**
     * Ask for a link that resets a password. The answer is the same whether or not the address
     * has an account.
     */
    public suspend fun forgotPassword(body: ForgottenPassword) {
        val call = Call(
            "POST",
            "/auth/forgot_password",
            body = body,
            token = TokenUse.NONE,
        )
        connection.send(call)
    }

    /** Reset a password, and sign in. Every other device is signed out. */
    public suspend fun resetPassword(body: PasswordReset): Session {
        val call = Call(
            "POST",
            "/auth/reset_password",
            body = body,
            token = TokenUse.REPLACE,
        )
        return Session.fromJson(connection.send(call).asJsonObject())
    }

    /** Change your password. Every other device is signed out. */
    public suspend fun changePassword(body: PasswordChange) {
        val call = Call(
            "POST",
            "/auth/change_password",
            body = body,
        )
        connection.send(call)
    }

    /** List what is linked to your account. */
    public suspend fun listIdentities(): Listing<Identity> {
        val call = Call(
            "GET",
            "/me/identities",
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Identity.fromJson(it.asJsonObject()) }
    }

    /** Unlink `apple` or `google`. */
    public suspend fun unlinkIdentity(provider: String, body: Confirmation? = null) {
        val call = Call(
            "DELETE",
            "/me/identities/${escape(provider)}",
            body = body,
        )
        connection.send(call)
    }

    /** Get your quiet hours, reminders and channels. */
    public suspend fun getPreferences(): Preferences {
        val call = Call(
            "GET",
            "/me/preferences",
            isSafeToRepeat = true,
        )
        return Preferences.fromJson(connection.send(call).asJsonObject())
    }

    /** Change some of them. Fields and kinds that you leave out stay as they are. */
    public suspend fun updatePreferences(body: PreferencesChanges): Preferences {
        val call = Call(
            "PATCH",
            "/me/preferences",
            body = body,
        )
        return Preferences.fromJson(connection.send(call).asJsonObject())
    }

    /** Read your inbox, newest first. */
    public suspend fun listNotifications(before: String? = null, cursor: Int? = null, limit: Int? = null, unread: Boolean? = null): Listing<Notice> {
        val call = Call(
            "GET",
            "/me/notifications",
            query = queryOf("before" to before, "cursor" to cursor, "limit" to limit, "unread" to unread),
            isSafeToRepeat = true,
        )
        return Listing.fetch(connection, call) { Notice.fromJson(it.asJsonObject()) }
    }

    /** Mark notifications read. */
    public suspend fun markRead(body: ReadNotifications? = null) {
        val call = Call(
            "POST",
            "/me/notifications/read",
            body = body,
            isSafeToRepeat = true,
        )
        connection.send(call)
    }

    /** Have pushes sent to this device. */
    public suspend fun registerPush(body: PushAddress) {
        val call = Call(
            "PUT",
            "/me/push",
            body = body,
            isSafeToRepeat = true,
        )
        connection.send(call)
    }

    /** Stop them. */
    public suspend fun unregisterPush() {
        val call = Call(
            "DELETE",
            "/me/push",
        )
        connection.send(call)
    }

    /** Get the server's version and time. */
    public suspend fun getMeta(): Server {
        val call = Call(
            "GET",
            "/meta",
            isSafeToRepeat = true,
            token = TokenUse.NONE,
        )
        return Server.fromJson(connection.send(call).asJsonObject())
    }

    /** Get this OpenAPI document. */
    public suspend fun getSchema(): JsonObject {
        val call = Call(
            "GET",
            "/schema",
            isSafeToRepeat = true,
            token = TokenUse.NONE,
        )
        return connection.send(call).asJsonObject()
    }
}
