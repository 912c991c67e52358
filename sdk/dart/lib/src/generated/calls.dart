// Generated from the OpenAPI document. Do not edit.
import '../connection.dart';
import '../json.dart';
import '../listing.dart';
import 'models.dart';

/// A method for each route.
base class Calls {
  Calls(this.connection);

  final Connection connection;

  /// Read the log.
  Future<Listing<Move>> listMoves(String id, String game, {int? after, int? limit, bool? replay}) async {
    final call = Call(
      'GET',
      '/matches/${Uri.encodeComponent(id)}/moves',
      query: {'after': after, 'limit': limit, 'replay': replay},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Move.fromJson(it as Json, game));
  }

  /// Make a move. A 2xx means that the move is stored. Sent again, it answers 200.
  Future<MoveResult> makeMove(String id, NewMove body, {bool? replay}) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/moves',
      query: {'replay': replay},
      body: body,
      isSafeToRepeat: true,
    );
    return MoveResult.fromJson(await connection.send(call) as Json);
  }

  /// Resign, at any moment of play. In a rated match where somebody has yet to move, this calls
  /// the match off instead.
  Future<GameMatch> resign(String id) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/resign',
      isSafeToRepeat: true,
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Get a suggestion for your move. It is the normal bot's choice, from what you can see. A
  /// rated match refuses it.
  Future<Suggestion> getSuggestion(String id, String game) async {
    final call = Call(
      'GET',
      '/matches/${Uri.encodeComponent(id)}/suggestion',
      isSafeToRepeat: true,
    );
    return Suggestion.fromJson(await connection.send(call) as Json, game);
  }

  /// Get your seat's standing orders.
  Future<GameOrders> getOrders(String id, String game) async {
    final call = Call(
      'GET',
      '/matches/${Uri.encodeComponent(id)}/orders',
      isSafeToRepeat: true,
    );
    return GameOrders.fromJson(await connection.send(call) as Json, game);
  }

  /// Replace them. If they answer the question that your seat has now, they are played at once.
  Future<GameOrders> setOrders(String id, String game, GameOrders body) async {
    final call = Call(
      'PUT',
      '/matches/${Uri.encodeComponent(id)}/orders',
      body: body,
      isSafeToRepeat: true,
    );
    return GameOrders.fromJson(await connection.send(call) as Json, game);
  }

  /// Get your seat's plan, and what you could plan.
  Future<Plan> getPlan(String id, String game) async {
    final call = Call(
      'GET',
      '/matches/${Uri.encodeComponent(id)}/plan',
      isSafeToRepeat: true,
    );
    return Plan.fromJson(await connection.send(call) as Json, game);
  }

  /// Replace it. When you are asked, the first turn that answers that kind of question is
  /// tried.
  Future<Plan> setPlan(String id, String game, NewPlan body, {String? idempotencyKey}) async {
    final call = Call(
      'PUT',
      '/matches/${Uri.encodeComponent(id)}/plan',
      body: body,
      idempotencyKey: idempotencyKey ?? newKey(),
      isSafeToRepeat: true,
    );
    return Plan.fromJson(await connection.send(call) as Json, game);
  }

  /// Stop showing why your plan was dropped. It holds for all your devices. Your replay of the
  /// match keeps the reason.
  Future<Plan> dismissDroppedPlan(String id, String game, {int? version}) async {
    final call = Call(
      'DELETE',
      '/matches/${Uri.encodeComponent(id)}/plan/dropped',
      query: {'version': version},
    );
    return Plan.fromJson(await connection.send(call) as Json, game);
  }

  /// Get the orders that your new seats in a game start with.
  Future<GameOrders> getDefaultOrders(String game) async {
    final call = Call(
      'GET',
      '/me/orders/${Uri.encodeComponent(game)}',
      isSafeToRepeat: true,
    );
    return GameOrders.fromJson(await connection.send(call) as Json, game);
  }

  /// Replace them.
  Future<GameOrders> setDefaultOrders(String game, GameOrders body) async {
    final call = Call(
      'PUT',
      '/me/orders/${Uri.encodeComponent(game)}',
      body: body,
      isSafeToRepeat: true,
    );
    return GameOrders.fromJson(await connection.send(call) as Json, game);
  }

  /// List your matches. Newest first; with `my_turn=true`, nearest deadline first.
  Future<Listing<MatchSummary>> listMatches({String? cursor, String? game, int? limit, bool? myTurn, String? opponent, String? status}) async {
    final call = Call(
      'GET',
      '/matches',
      query: {'cursor': cursor, 'game': game, 'limit': limit, 'my_turn': myTurn, 'opponent': opponent, 'status': status},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => MatchSummary.fromJson(it as Json));
  }

  /// Open a match, as its host. The same `Idempotency-Key` again gives the same match, with
  /// 200.
  Future<GameMatch> createMatch(NewMatch body, {String? idempotencyKey}) async {
    final call = Call(
      'POST',
      '/matches',
      body: body,
      idempotencyKey: idempotencyKey ?? newKey(),
      isSafeToRepeat: true,
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// See what a join code is for, without joining.
  Future<JoinPreview> previewJoinCode(String code) async {
    final call = Call(
      'GET',
      '/join_codes/${Uri.encodeComponent(code)}',
      isSafeToRepeat: true,
    );
    return JoinPreview.fromJson(await connection.send(call) as Json);
  }

  /// Join a match by its code.
  Future<GameMatch> joinByCode(JoinCode body) async {
    final call = Call(
      'POST',
      '/matches/join',
      body: body,
      isSafeToRepeat: true,
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Browse the public matches that have a seat for you, newest first.
  Future<Listing<MatchSummary>> browseMatches({String? cursor, String? game, int? limit, int? maxTurnSeconds, int? minTurnSeconds, String? onTimeout, bool? rated, int? seatCount, int? turnSeconds, bool? vacation}) async {
    final call = Call(
      'GET',
      '/matches/open',
      query: {'cursor': cursor, 'game': game, 'limit': limit, 'max_turn_seconds': maxTurnSeconds, 'min_turn_seconds': minTurnSeconds, 'on_timeout': onTimeout, 'rated': rated, 'seat_count': seatCount, 'turn_seconds': turnSeconds, 'vacation': vacation},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => MatchSummary.fromJson(it as Json));
  }

  /// Take a seat in the oldest public match on your terms, or open one. Asking again while you
  /// wait gives the same lobby, unless it can merge with another. With the same `Idempotency-
  /// Key`, it gives the same match even after the start.
  Future<GameMatch> quickMatch(QuickMatch body, {String? idempotencyKey}) async {
    final call = Call(
      'POST',
      '/matches/quick',
      body: body,
      idempotencyKey: idempotencyKey ?? newKey(),
      isSafeToRepeat: true,
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Accept an invitation, or join a public match. The match starts as its last seat fills.
  Future<GameMatch> joinMatch(String id) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/join',
      isSafeToRepeat: true,
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Decline an invitation.
  Future<void> declineInvitation(String id) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/decline',
    );
    await connection.send(call);
  }

  /// Give up your seat before the start. The longest seated becomes host. With nobody left, the
  /// match is aborted.
  Future<void> leaveMatch(String id) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/leave',
    );
    await connection.send(call);
  }

  /// Play again, with the next player going first. The first to ask opens it (201), and the
  /// others are invited. Asking too (200) accepts.
  Future<GameMatch> rematch(String id) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/rematch',
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Start early, as the host. `seat_count` becomes the number who are seated, and invitations
  /// lapse.
  Future<GameMatch> startMatch(String id) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/start',
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Fill the free seats with bots, as the host. That starts the match, unless a seat is held
  /// for somebody.
  Future<GameMatch> fillWithBots(String id, {NewBots? body}) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/bots',
      body: body,
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Invite people by username or id, as the host. Somebody who is seated or invited already is
  /// passed over.
  Future<GameMatch> invite(String id, NewInvitations body) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/invitations',
      body: body,
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Withdraw an invitation, as the host.
  Future<GameMatch> withdrawInvitation(String id, String player) async {
    final call = Call(
      'DELETE',
      '/matches/${Uri.encodeComponent(id)}/invitations/${Uri.encodeComponent(player)}',
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Remove a player before the start, as the host. They cannot join again unless they are
  /// invited.
  Future<GameMatch> removePlayer(String id, String player) async {
    final call = Call(
      'DELETE',
      '/matches/${Uri.encodeComponent(id)}/players/${Uri.encodeComponent(player)}',
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Replace the join code, as the host.
  Future<GameMatch> renewJoinCode(String id) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/join_code',
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// List the invitations that wait for your answer, newest first.
  Future<Listing<Invitation>> listInvitations({String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/me/invitations',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Invitation.fromJson(it as Json));
  }

  /// Get a match. To poll, send the last answer's `ETag` as `If-None-Match`.
  Future<GameMatch> getMatch(String id) async {
    final call = Call(
      'GET',
      '/matches/${Uri.encodeComponent(id)}',
      isSafeToRepeat: true,
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Get a match and the moves that you have missed, ready to play back. To poll, send the last
  /// answer's `ETag` as `If-None-Match`.
  Future<Updates> getUpdates(String id, {int? after}) async {
    final call = Call(
      'GET',
      '/matches/${Uri.encodeComponent(id)}/updates',
      query: {'after': after},
      isSafeToRepeat: true,
    );
    return Updates.fromJson(await connection.send(call) as Json);
  }

  /// Get the seed and the first deal of a match that is over, to check them.
  Future<Deal> getDeal(String id) async {
    final call = Call(
      'GET',
      '/matches/${Uri.encodeComponent(id)}/deal',
      isSafeToRepeat: true,
    );
    return Deal.fromJson(await connection.send(call) as Json);
  }

  /// Get your account.
  Future<User> getMe() async {
    final call = Call(
      'GET',
      '/me',
      isSafeToRepeat: true,
    );
    return User.fromJson(await connection.send(call) as Json);
  }

  /// Change your username, address or avatar. A child can change only their avatar.
  Future<User> updateMe(UserChanges body) async {
    final call = Call(
      'PATCH',
      '/me',
      body: body,
    );
    return User.fromJson(await connection.send(call) as Json);
  }

  /// Delete your account. It resigns your matches and erases your data. Opponents keep their
  /// logs. If you are their only guardian, it deletes your children's accounts too. Say that
  /// first.
  Future<void> deleteMe({Deletion? body}) async {
    final call = Call(
      'DELETE',
      '/me',
      body: body,
      token: TokenUse.forget,
    );
    await connection.send(call);
  }

  /// Get a player's record and pace.
  Future<Profile> getProfile(String player) async {
    final call = Call(
      'GET',
      '/users/${Uri.encodeComponent(player)}',
      isSafeToRepeat: true,
    );
    return Profile.fromJson(await connection.send(call) as Json);
  }

  /// Report a player to staff.
  Future<void> reportPlayer(String player, NewReport body) async {
    final call = Call(
      'POST',
      '/users/${Uri.encodeComponent(player)}/report',
      body: body,
    );
    await connection.send(call);
  }

  /// Get all that is held on you.
  Future<Export> exportMe() async {
    final call = Call(
      'GET',
      '/me/export',
      isSafeToRepeat: true,
    );
    return Export.fromJson(await connection.send(call) as Json);
  }

  /// Get what an app needs on opening.
  Future<Summary> getSummary() async {
    final call = Call(
      'GET',
      '/me/summary',
      isSafeToRepeat: true,
    );
    return Summary.fromJson(await connection.send(call) as Json);
  }

  /// Get your invitations and matches, in the order to show them.
  Future<Overview> getOverview() async {
    final call = Call(
      'GET',
      '/me/overview',
      isSafeToRepeat: true,
    );
    return Overview.fromJson(await connection.send(call) as Json);
  }

  /// Get your account, preferences, vacation and default orders.
  Future<Settings> getSettings() async {
    final call = Call(
      'GET',
      '/me/settings',
      isSafeToRepeat: true,
    );
    return Settings.fromJson(await connection.send(call) as Json);
  }

  /// List the people in your last 50 matches, latest first.
  Future<Listing<Opponent>> listOpponents() async {
    final call = Call(
      'GET',
      '/me/opponents',
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Opponent.fromJson(it as Json));
  }

  /// Get the code that makes somebody your friend.
  Future<FriendCode> getFriendCode() async {
    final call = Call(
      'GET',
      '/me/friend_code',
      isSafeToRepeat: true,
    );
    return FriendCode.fromJson(await connection.send(call) as Json);
  }

  /// Replace it. Your friends stay.
  Future<FriendCode> replaceFriendCode() async {
    final call = Call(
      'POST',
      '/me/friend_code',
    );
    return FriendCode.fromJson(await connection.send(call) as Json);
  }

  /// List your friends, newest first.
  Future<Listing<Friend>> listFriends({String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/me/friends',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Friend.fromJson(it as Json));
  }

  /// Become friends with a code's owner. They are told. If you are friends already, the answer
  /// is 200. A child's code gives 202: you are friends once their guardian approves.
  Future<Friend> addFriend(FriendCode body) async {
    final call = Call(
      'POST',
      '/me/friends',
      body: body,
    );
    return Friend.fromJson(await connection.send(call) as Json);
  }

  /// End a friendship, for both of you. Your friend code is replaced, so that they cannot come
  /// back with it.
  Future<void> removeFriend(String player) async {
    final call = Call(
      'DELETE',
      '/me/friends/${Uri.encodeComponent(player)}',
    );
    await connection.send(call);
  }

  /// List your family.
  Future<Family> getFamily() async {
    final call = Call(
      'GET',
      '/me/family',
      isSafeToRepeat: true,
    );
    return Family.fromJson(await connection.send(call) as Json);
  }

  /// Make a code that admits another guardian. It works once, for an hour. Whoever uses it has
  /// full care of your children.
  Future<TransferCode> makeFamilyCode({Confirmation? body}) async {
    final call = Call(
      'POST',
      '/me/family/code',
      body: body,
    );
    return TransferCode.fromJson(await connection.send(call) as Json);
  }

  /// Become a guardian of a code's family. Your own children come too, and stay in that family
  /// if you leave it or are removed.
  Future<Family> joinFamily(FamilyInvitation body) async {
    final call = Call(
      'POST',
      '/me/family/join',
      body: body,
    );
    return Family.fromJson(await connection.send(call) as Json);
  }

  /// Leave your family, or remove a guardian who joined after you. The children stay, and the
  /// tokens that this guardian fetched for them end.
  Future<void> removeGuardian(String player, {Confirmation? body}) async {
    final call = Call(
      'DELETE',
      '/me/family/guardians/${Uri.encodeComponent(player)}',
      body: body,
    );
    await connection.send(call);
  }

  /// List your children, oldest account first.
  Future<Listing<Child>> listChildren() async {
    final call = Call(
      'GET',
      '/me/children',
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Child.fromJson(it as Json));
  }

  /// Make an account for a child. With a random UUID as its `Idempotency-Key`, it is safe to
  /// send again for ten minutes.
  Future<Session> addChild(NewChild body, {String? idempotencyKey}) async {
    final call = Call(
      'POST',
      '/me/children',
      body: body,
      idempotencyKey: idempotencyKey ?? newKey(),
      isSafeToRepeat: true,
    );
    return Session.fromJson(await connection.send(call) as Json);
  }

  /// Change a child's nickname or avatar.
  Future<Child> updateChild(String player, ChildChanges body) async {
    final call = Call(
      'PATCH',
      '/me/children/${Uri.encodeComponent(player)}',
      body: body,
    );
    return Child.fromJson(await connection.send(call) as Json);
  }

  /// Delete a child's account. `password` is your own.
  Future<void> deleteChild(String player, {Deletion? body}) async {
    final call = Call(
      'DELETE',
      '/me/children/${Uri.encodeComponent(player)}',
      body: body,
    );
    await connection.send(call);
  }

  /// Get a token for another of a child's devices. It can do all that the child can, so nothing
  /// of theirs is secret from you.
  Future<Session> addChildToken(String player, {NewDevice? body}) async {
    final call = Call(
      'POST',
      '/me/children/${Uri.encodeComponent(player)}/token',
      body: body,
    );
    return Session.fromJson(await connection.send(call) as Json);
  }

  /// Make a code that signs a child's own device in. That device sends it to `/auth/transfer`.
  /// It works once, for ten minutes.
  Future<TransferCode> makePairingCode(String player, {Confirmation? body}) async {
    final call = Call(
      'POST',
      '/me/children/${Uri.encodeComponent(player)}/pairing_code',
      body: body,
    );
    return TransferCode.fromJson(await connection.send(call) as Json);
  }

  /// Make a child's account their own. It becomes a guest's for good, with its matches and
  /// devices, and can be upgraded. Its friendships with children wait for approval again.
  Future<User> growUp(String player, {Confirmation? body}) async {
    final call = Call(
      'POST',
      '/me/children/${Uri.encodeComponent(player)}/grow_up',
      body: body,
    );
    return User.fromJson(await connection.send(call) as Json);
  }

  /// Get all that is held on a child.
  Future<Export> exportChild(String player) async {
    final call = Call(
      'GET',
      '/me/children/${Uri.encodeComponent(player)}/export',
      isSafeToRepeat: true,
    );
    return Export.fromJson(await connection.send(call) as Json);
  }

  /// List a child's devices, newest first.
  Future<Listing<Device>> listChildDevices(String player, {String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/me/children/${Uri.encodeComponent(player)}/devices',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Device.fromJson(it as Json));
  }

  /// Sign them all out.
  Future<void> revokeChildDevices(String player) async {
    final call = Call(
      'DELETE',
      '/me/children/${Uri.encodeComponent(player)}/devices',
    );
    await connection.send(call);
  }

  /// Sign one out.
  Future<void> revokeChildDevice(String player, String device) async {
    final call = Call(
      'DELETE',
      '/me/children/${Uri.encodeComponent(player)}/devices/${Uri.encodeComponent(device)}',
    );
    await connection.send(call);
  }

  /// List a child's matches, as they see them. To watch one, get it with your own token.
  Future<Listing<MatchSummary>> listChildMatches(String player, {String? cursor, String? game, int? limit, bool? myTurn, String? opponent, String? status}) async {
    final call = Call(
      'GET',
      '/me/children/${Uri.encodeComponent(player)}/matches',
      query: {'cursor': cursor, 'game': game, 'limit': limit, 'my_turn': myTurn, 'opponent': opponent, 'status': status},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => MatchSummary.fromJson(it as Json));
  }

  /// Open a match that a child hosts. Your other children in `invite` are seated at once. The
  /// answer is as the host sees it.
  Future<GameMatch> createChildMatch(String player, NewMatch body, {String? idempotencyKey}) async {
    final call = Call(
      'POST',
      '/me/children/${Uri.encodeComponent(player)}/matches',
      body: body,
      idempotencyKey: idempotencyKey ?? newKey(),
      isSafeToRepeat: true,
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Take a child out of a match. It declines an invitation, leaves a lobby or resigns,
  /// whichever fits.
  Future<void> takeChildOut(String player, String id) async {
    final call = Call(
      'POST',
      '/me/children/${Uri.encodeComponent(player)}/matches/${Uri.encodeComponent(id)}/leave',
    );
    await connection.send(call);
  }

  /// Get a child's preferences.
  Future<Preferences> getChildPreferences(String player) async {
    final call = Call(
      'GET',
      '/me/children/${Uri.encodeComponent(player)}/preferences',
      isSafeToRepeat: true,
    );
    return Preferences.fromJson(await connection.send(call) as Json);
  }

  /// Change some of them. While quiet hours that you set are on, the child can change neither
  /// them nor the zone.
  Future<Preferences> updateChildPreferences(String player, PreferencesChanges body) async {
    final call = Call(
      'PATCH',
      '/me/children/${Uri.encodeComponent(player)}/preferences',
      body: body,
    );
    return Preferences.fromJson(await connection.send(call) as Json);
  }

  /// Get a child's vacation.
  Future<Vacation> getChildVacation(String player) async {
    final call = Call(
      'GET',
      '/me/children/${Uri.encodeComponent(player)}/vacation',
      isSafeToRepeat: true,
    );
    return Vacation.fromJson(await connection.send(call) as Json);
  }

  /// Begin it now, or move its end.
  Future<Vacation> setChildVacation(String player, NewVacation body) async {
    final call = Call(
      'PUT',
      '/me/children/${Uri.encodeComponent(player)}/vacation',
      body: body,
      isSafeToRepeat: true,
    );
    return Vacation.fromJson(await connection.send(call) as Json);
  }

  /// End it early.
  Future<void> endChildVacation(String player) async {
    final call = Call(
      'DELETE',
      '/me/children/${Uri.encodeComponent(player)}/vacation',
    );
    await connection.send(call);
  }

  /// Get the code with which somebody asks to be a child's friend.
  Future<FriendCode> getChildFriendCode(String player) async {
    final call = Call(
      'GET',
      '/me/children/${Uri.encodeComponent(player)}/friend_code',
      isSafeToRepeat: true,
    );
    return FriendCode.fromJson(await connection.send(call) as Json);
  }

  /// Replace it.
  Future<FriendCode> replaceChildFriendCode(String player) async {
    final call = Call(
      'POST',
      '/me/children/${Uri.encodeComponent(player)}/friend_code',
    );
    return FriendCode.fromJson(await connection.send(call) as Json);
  }

  /// List a child's friends, newest first, under the names that the child sees.
  Future<Listing<Friend>> listChildFriends(String player, {String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/me/children/${Uri.encodeComponent(player)}/friends',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Friend.fromJson(it as Json));
  }

  /// Make a child friends with a code's owner. Another child's code gives 202: they are friends
  /// once that child's guardian approves.
  Future<Friend> addChildFriend(String player, FriendCode body) async {
    final call = Call(
      'POST',
      '/me/children/${Uri.encodeComponent(player)}/friends',
      body: body,
    );
    return Friend.fromJson(await connection.send(call) as Json);
  }

  /// Make a child friends with a friend of the family. It needs no code, and answers a
  /// `missing_friendship`. For another child, it gives 202.
  Future<Friend> askFamilyFriend(String player, String friend, OptionalFriendName body) async {
    final call = Call(
      'PUT',
      '/me/children/${Uri.encodeComponent(player)}/friends/${Uri.encodeComponent(friend)}',
      body: body,
      isSafeToRepeat: true,
    );
    return Friend.fromJson(await connection.send(call) as Json);
  }

  /// Change the name that a child sees for a friend.
  Future<Friend> renameChildFriend(String player, String friend, FriendName body) async {
    final call = Call(
      'PATCH',
      '/me/children/${Uri.encodeComponent(player)}/friends/${Uri.encodeComponent(friend)}',
      body: body,
    );
    return Friend.fromJson(await connection.send(call) as Json);
  }

  /// End one of a child's friendships. The two part in any lobby. A match that has started goes
  /// on.
  Future<void> removeChildFriend(String player, String friend) async {
    final call = Call(
      'DELETE',
      '/me/children/${Uri.encodeComponent(player)}/friends/${Uri.encodeComponent(friend)}',
    );
    await connection.send(call);
  }

  /// List who asks to be a child's friend, newest first.
  Future<Listing<FriendRequest>> listFriendRequests(String player, {String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/me/children/${Uri.encodeComponent(player)}/friend_requests',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => FriendRequest.fromJson(it as Json));
  }

  /// Approve a request. If the asker is a child, their guardian is asked in turn about any
  /// `siblings`.
  Future<Friend> approveFriendRequest(String player, String friend, {Approval? body}) async {
    final call = Call(
      'POST',
      '/me/children/${Uri.encodeComponent(player)}/friend_requests/${Uri.encodeComponent(friend)}',
      body: body,
    );
    return Friend.fromJson(await connection.send(call) as Json);
  }

  /// Refuse it. The asker is not told. The child's code is replaced, so that they cannot ask
  /// again.
  Future<void> refuseFriendRequest(String player, String friend) async {
    final call = Call(
      'DELETE',
      '/me/children/${Uri.encodeComponent(player)}/friend_requests/${Uri.encodeComponent(friend)}',
    );
    await connection.send(call);
  }

  /// List the people whom you have blocked, newest first.
  Future<Listing<Block>> listBlocks({String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/me/blocks',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Block.fromJson(it as Json));
  }

  /// Block a player. Neither of you can then invite or nudge the other, or be seated with them
  /// by quick match or browsing. It covers their family, and an adult's own. They are not told.
  Future<void> block(String player) async {
    final call = Call(
      'PUT',
      '/me/blocks/${Uri.encodeComponent(player)}',
      isSafeToRepeat: true,
    );
    await connection.send(call);
  }

  /// Unblock them.
  Future<void> unblock(String player) async {
    final call = Call(
      'DELETE',
      '/me/blocks/${Uri.encodeComponent(player)}',
    );
    await connection.send(call);
  }

  /// Propose a pause, or agree to one. The match is paused when every person still playing has
  /// called this. Your consent lapses after three days, or when you next move. A pause lasts 30
  /// days at most.
  Future<GameMatch> pause(String id) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/pause',
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// End a pause, or turn down a proposed one.
  Future<GameMatch> resume(String id) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/resume',
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Call a match off, or agree to that. Until each person has moved, this aborts the match.
  /// Against strangers that is limited. Later, every person still playing must call it. Your
  /// consent lapses as for a pause.
  Future<GameMatch> callOff(String id) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/call_off',
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Take your consent back.
  Future<GameMatch> takeBackCallOff(String id) async {
    final call = Call(
      'DELETE',
      '/matches/${Uri.encodeComponent(id)}/call_off',
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Add time to an opponent's turn. With the `Idempotency-Key` of an earlier gift in this
  /// match, it adds nothing more. The header `Idempotent-Replayed` is then `true`.
  Future<GameMatch> giveTime(String id, {Gift? body, String? idempotencyKey}) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/give_time',
      body: body,
      idempotencyKey: idempotencyKey ?? newKey(),
      isSafeToRepeat: true,
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Nudge whoever is waited on. A match allows one nudge in 12 hours.
  Future<GameMatch> nudge(String id) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/nudge',
    );
    return GameMatch.fromJson(await connection.send(call) as Json);
  }

  /// Get your vacation.
  Future<Vacation> getVacation() async {
    final call = Call(
      'GET',
      '/me/vacation',
      isSafeToRepeat: true,
    );
    return Vacation.fromJson(await connection.send(call) as Json);
  }

  /// Go on vacation now, or move its end. It stops your clocks in matches that allow it, for up
  /// to 30 days in any year.
  Future<Vacation> setVacation(NewVacation body) async {
    final call = Call(
      'PUT',
      '/me/vacation',
      body: body,
      isSafeToRepeat: true,
    );
    return Vacation.fromJson(await connection.send(call) as Json);
  }

  /// Come back early.
  Future<void> endVacation() async {
    final call = Call(
      'DELETE',
      '/me/vacation',
    );
    await connection.send(call);
  }

  /// List the last 100 phrases that you have heard here, oldest first.
  Future<PhrasePage> listPhrases(String id) async {
    final call = Call(
      'GET',
      '/matches/${Uri.encodeComponent(id)}/phrases',
      isSafeToRepeat: true,
    );
    return PhrasePage.fromJson(await connection.send(call) as Json);
  }

  /// Say a phrase to the others at the table. The same one again within ten seconds adds
  /// nothing.
  Future<Phrase> sayPhrase(String id, NewPhrase body) async {
    final call = Call(
      'POST',
      '/matches/${Uri.encodeComponent(id)}/phrases',
      body: body,
    );
    return Phrase.fromJson(await connection.send(call) as Json);
  }

  /// Hear no more phrases in this match. The others are not told.
  Future<void> mutePhrases(String id) async {
    final call = Call(
      'PUT',
      '/matches/${Uri.encodeComponent(id)}/phrases/mute',
      isSafeToRepeat: true,
    );
    await connection.send(call);
  }

  /// Hear them again.
  Future<void> unmutePhrases(String id) async {
    final call = Call(
      'DELETE',
      '/matches/${Uri.encodeComponent(id)}/phrases/mute',
    );
    await connection.send(call);
  }

  /// Get a game's leaderboard, and your own place. Whoever may not play strangers, as a child
  /// may not, has only `scope=friends`.
  Future<Leaderboard> getLeaderboard(String game, {String? cursor, int? limit, String? scope}) async {
    final call = Call(
      'GET',
      '/leaderboards/${Uri.encodeComponent(game)}',
      query: {'cursor': cursor, 'limit': limit, 'scope': scope},
      isSafeToRepeat: true,
    );
    return Leaderboard.fromJson(await connection.send(call) as Json);
  }

  /// List your clubs and your children's, newest first.
  Future<Listing<Club>> listClubs() async {
    final call = Call(
      'GET',
      '/clubs',
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Club.fromJson(it as Json));
  }

  /// Make a club that you lead.
  Future<Club> createClub(ClubNaming body, {String? idempotencyKey}) async {
    final call = Call(
      'POST',
      '/clubs',
      body: body,
      idempotencyKey: idempotencyKey ?? newKey(),
      isSafeToRepeat: true,
    );
    return Club.fromJson(await connection.send(call) as Json);
  }

  /// Ask to join a club, or ask for your child. It waits for a leader. Asking again changes
  /// nothing.
  Future<ClubJoining> joinClub(JoinClub body) async {
    final call = Call(
      'POST',
      '/clubs/join',
      body: body,
    );
    return ClubJoining.fromJson(await connection.send(call) as Json);
  }

  /// See the club that a code leads to.
  Future<ClubPreview> previewClubCode(String code) async {
    final call = Call(
      'GET',
      '/club_codes/${Uri.encodeComponent(code)}',
      isSafeToRepeat: true,
    );
    return ClubPreview.fromJson(await connection.send(call) as Json);
  }

  /// Report that club's name to staff.
  Future<void> reportClubCode(String code) async {
    final call = Call(
      'POST',
      '/club_codes/${Uri.encodeComponent(code)}/report',
    );
    await connection.send(call);
  }

  /// List your requests to join clubs and your children's, newest first.
  Future<Listing<ClubJoining>> listOwnClubRequests() async {
    final call = Call(
      'GET',
      '/me/club_requests',
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => ClubJoining.fromJson(it as Json));
  }

  /// Get a club.
  Future<Club> getClub(String club) async {
    final call = Call(
      'GET',
      '/clubs/${Uri.encodeComponent(club)}',
      isSafeToRepeat: true,
    );
    return Club.fromJson(await connection.send(call) as Json);
  }

  /// Rename a club that you lead. Each child keeps the name that their guardian saw.
  Future<Club> renameClub(String club, ClubNaming body) async {
    final call = Call(
      'PATCH',
      '/clubs/${Uri.encodeComponent(club)}',
      body: body,
    );
    return Club.fromJson(await connection.send(call) as Json);
  }

  /// Close a club for good. Only its first leader can. Its members are told, and its leagues
  /// are cancelled.
  Future<void> closeClub(String club) async {
    final call = Call(
      'DELETE',
      '/clubs/${Uri.encodeComponent(club)}',
    );
    await connection.send(call);
  }

  /// Replace a club's code.
  Future<Club> replaceClubCode(String club) async {
    final call = Call(
      'POST',
      '/clubs/${Uri.encodeComponent(club)}/code',
    );
    return Club.fromJson(await connection.send(call) as Json);
  }

  /// Report a club's name to staff.
  Future<void> reportClub(String club) async {
    final call = Call(
      'POST',
      '/clubs/${Uri.encodeComponent(club)}/report',
    );
    await connection.send(call);
  }

  /// List who asks to join a club, newest first.
  Future<Listing<ClubRequest>> listClubRequests(String club, {String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/clubs/${Uri.encodeComponent(club)}/requests',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => ClubRequest.fromJson(it as Json));
  }

  /// Admit them. The guardians of the club's children are told of a new child.
  Future<ClubMember> admitMember(String club, String player) async {
    final call = Call(
      'POST',
      '/clubs/${Uri.encodeComponent(club)}/requests/${Uri.encodeComponent(player)}',
    );
    return ClubMember.fromJson(await connection.send(call) as Json);
  }

  /// Refuse a request, or take back your own or your child's. Nobody is told.
  Future<void> dropClubRequest(String club, String player) async {
    final call = Call(
      'DELETE',
      '/clubs/${Uri.encodeComponent(club)}/requests/${Uri.encodeComponent(player)}',
    );
    await connection.send(call);
  }

  /// List a club's members, newest first. Its children are listed only for each other, their
  /// guardians and the leaders.
  Future<Listing<ClubMember>> listMembers(String club, {String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/clubs/${Uri.encodeComponent(club)}/members',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => ClubMember.fromJson(it as Json));
  }

  /// Leave a club, take your child out, or remove a member. They forfeit what is left of its
  /// leagues. If the last leader leaves, the club closes.
  Future<void> removeMember(String club, String player) async {
    final call = Call(
      'DELETE',
      '/clubs/${Uri.encodeComponent(club)}/members/${Uri.encodeComponent(player)}',
    );
    await connection.send(call);
  }

  /// Make a member a leader. The guardians of the club's children are told.
  Future<ClubMember> addLeader(String club, String player) async {
    final call = Call(
      'PUT',
      '/clubs/${Uri.encodeComponent(club)}/leaders/${Uri.encodeComponent(player)}',
      isSafeToRepeat: true,
    );
    return ClubMember.fromJson(await connection.send(call) as Json);
  }

  /// Step down, or make a later leader a member again.
  Future<void> removeLeader(String club, String player) async {
    final call = Call(
      'DELETE',
      '/clubs/${Uri.encodeComponent(club)}/leaders/${Uri.encodeComponent(player)}',
    );
    await connection.send(call);
  }

  /// Change the name that a child sees for a club.
  Future<void> renameChildClub(String player, String club, ClubNaming body) async {
    final call = Call(
      'PATCH',
      '/me/children/${Uri.encodeComponent(player)}/clubs/${Uri.encodeComponent(club)}',
      body: body,
    );
    await connection.send(call);
  }

  /// List a child's clubmates from other families, newest first.
  Future<Listing<Clubmate>> listClubmates(String player, String club, {String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/me/children/${Uri.encodeComponent(player)}/clubs/${Uri.encodeComponent(club)}/clubmates',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Clubmate.fromJson(it as Json));
  }

  /// Approve the names that a child sees for clubmates. To approve a whole class, send back
  /// each `nickname` that you were shown.
  Future<void> approveClubmateNames(String player, String club, ClubmateNames body) async {
    final call = Call(
      'PATCH',
      '/me/children/${Uri.encodeComponent(player)}/clubs/${Uri.encodeComponent(club)}/clubmates',
      body: body,
    );
    await connection.send(call);
  }

  /// Refuse a clubmate for your child. It holds in every club, and ends any friendship. They
  /// are not told. The two part in any lobby, and are not paired again. A match that has
  /// started goes on.
  Future<void> refuseClubmate(String player, String club, String clubmate) async {
    final call = Call(
      'PUT',
      '/me/children/${Uri.encodeComponent(player)}/clubs/${Uri.encodeComponent(club)}/clubmates/${Uri.encodeComponent(clubmate)}/refusal',
      isSafeToRepeat: true,
    );
    await connection.send(call);
  }

  /// Allow them again.
  Future<void> allowClubmate(String player, String club, String clubmate) async {
    final call = Call(
      'DELETE',
      '/me/children/${Uri.encodeComponent(player)}/clubs/${Uri.encodeComponent(club)}/clubmates/${Uri.encodeComponent(clubmate)}/refusal',
    );
    await connection.send(call);
  }

  /// Open a league in a club that you lead.
  Future<League> createLeague(NewLeague body, {String? idempotencyKey}) async {
    final call = Call(
      'POST',
      '/leagues',
      body: body,
      idempotencyKey: idempotencyKey ?? newKey(),
      isSafeToRepeat: true,
    );
    return League.fromJson(await connection.send(call) as Json);
  }

  /// List a club's leagues, newest first.
  Future<Listing<LeagueSummary>> listLeagues(String club, {String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/clubs/${Uri.encodeComponent(club)}/leagues',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => LeagueSummary.fromJson(it as Json));
  }

  /// Get a league, with its standings.
  Future<League> getLeague(String league) async {
    final call = Call(
      'GET',
      '/leagues/${Uri.encodeComponent(league)}',
      isSafeToRepeat: true,
    );
    return League.fromJson(await connection.send(call) as Json);
  }

  /// Enter a league, or enter your child.
  Future<League> enterLeague(String league, {Entrant? body}) async {
    final call = Call(
      'POST',
      '/leagues/${Uri.encodeComponent(league)}/entry',
      body: body,
    );
    return League.fromJson(await connection.send(call) as Json);
  }

  /// Withdraw, or withdraw your child. After the start, this forfeits the matches that are
  /// left. Played results stand.
  Future<void> withdrawFromLeague(String league, {Entrant? body}) async {
    final call = Call(
      'DELETE',
      '/leagues/${Uri.encodeComponent(league)}/entry',
      body: body,
    );
    await connection.send(call);
  }

  /// Start a league. Its matches are dealt in the background, while `starting` is true. It can
  /// be sent twice.
  Future<League> startLeague(String league) async {
    final call = Call(
      'POST',
      '/leagues/${Uri.encodeComponent(league)}/start',
    );
    return League.fromJson(await connection.send(call) as Json);
  }

  /// Cancel a league. The matches that are left are called off, and the entrants are told.
  Future<League> cancelLeague(String league) async {
    final call = Call(
      'POST',
      '/leagues/${Uri.encodeComponent(league)}/cancel',
    );
    return League.fromJson(await connection.send(call) as Json);
  }

  /// List a league's matches, newest first. Only a match's players and their guardians can open
  /// it.
  Future<Listing<MatchSummary>> listLeagueMatches(String league, {String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/leagues/${Uri.encodeComponent(league)}/matches',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => MatchSummary.fromJson(it as Json));
  }

  /// List the games on offer.
  Future<Listing<Game>> listGames() async {
    final call = Call(
      'GET',
      '/games',
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Game.fromJson(it as Json));
  }

  /// Get a game, even one that is no longer on offer.
  Future<Game> getGame(String game) async {
    final call = Call(
      'GET',
      '/games/${Uri.encodeComponent(game)}',
      isSafeToRepeat: true,
    );
    return Game.fromJson(await connection.send(call) as Json);
  }

  /// Draw another generated name. It is shown if your own name is not. A guest who never chose
  /// a name gets it as `username`.
  Future<User> drawGeneratedName() async {
    final call = Call(
      'POST',
      '/me/generated_name',
    );
    return User.fromJson(await connection.send(call) as Json);
  }

  /// Record that you accept the terms. A guardian accepts for their children too.
  Future<User> acceptTerms(Terms body) async {
    final call = Call(
      'PUT',
      '/me/terms',
      body: body,
      isSafeToRepeat: true,
    );
    return User.fromJson(await connection.send(call) as Json);
  }

  /// List your app's data, by key.
  Future<Listing<DataValue>> listData() async {
    final call = Call(
      'GET',
      '/me/data',
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => DataValue.fromJson(it as Json));
  }

  /// Get a value of your app's data.
  Future<DataValue> getData(String key) async {
    final call = Call(
      'GET',
      '/me/data/${Uri.encodeComponent(key)}',
      isSafeToRepeat: true,
    );
    return DataValue.fromJson(await connection.send(call) as Json);
  }

  /// Store a value. Send `If-Match`, or `If-None-Match: *` for a new key. With neither, the
  /// last write wins.
  Future<DataValue> setData(String key, NewDataValue body, {String? ifMatch, String? ifNoneMatch, String? idempotencyKey}) async {
    final call = Call(
      'PUT',
      '/me/data/${Uri.encodeComponent(key)}',
      headers: {'If-Match': ifMatch, 'If-None-Match': ifNoneMatch},
      body: body,
      idempotencyKey: idempotencyKey ?? newKey(),
      isSafeToRepeat: true,
    );
    return DataValue.fromJson(await connection.send(call) as Json);
  }

  /// Delete a value.
  Future<void> deleteData(String key, {String? ifMatch}) async {
    final call = Call(
      'DELETE',
      '/me/data/${Uri.encodeComponent(key)}',
      headers: {'If-Match': ifMatch},
    );
    await connection.send(call);
  }

  /// List the devices that are signed in, newest first.
  Future<Listing<Device>> listDevices({String? cursor, int? limit}) async {
    final call = Call(
      'GET',
      '/me/devices',
      query: {'cursor': cursor, 'limit': limit},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Device.fromJson(it as Json));
  }

  /// Sign them all out. The one that asks is spared if its token is the only way into the
  /// account.
  Future<void> revokeDevices({bool? keepCurrent}) async {
    final call = Call(
      'DELETE',
      '/me/devices',
      query: {'keep_current': keepCurrent},
    );
    await connection.send(call);
  }

  /// Sign one out.
  Future<void> revokeDevice(String device) async {
    final call = Call(
      'DELETE',
      '/me/devices/${Uri.encodeComponent(device)}',
    );
    await connection.send(call);
  }

  /// Sign up.
  Future<Session> register(Registration body) async {
    final call = Call(
      'POST',
      '/auth/register',
      body: body,
      token: TokenUse.replace,
    );
    return Session.fromJson(await connection.send(call) as Json);
  }

  /// Start as a guest, with a generated name. The token is a guest's only way in, so keep it
  /// until they upgrade. With a random UUID as its `Idempotency-Key`, the same request within
  /// ten minutes gives the same guest and token.
  Future<Session> startAsGuest({NewGuest? body, String? idempotencyKey}) async {
    final call = Call(
      'POST',
      '/auth/guest',
      body: body,
      idempotencyKey: idempotencyKey ?? newKey(),
      isSafeToRepeat: true,
      token: TokenUse.replace,
    );
    return Session.fromJson(await connection.send(call) as Json);
  }

  /// Turn a guest into a full account. The id, the matches and the token stay the same. It also
  /// gives a password to an account that has only Apple or Google.
  Future<Session> upgrade(NewAccount body) async {
    final call = Call(
      'POST',
      '/auth/upgrade',
      body: body,
      token: TokenUse.replace,
    );
    return Session.fromJson(await connection.send(call) as Json);
  }

  /// Sign in on this device.
  Future<Session> logIn(Credentials body) async {
    final call = Call(
      'POST',
      '/auth/login',
      body: body,
      token: TokenUse.replace,
    );
    return Session.fromJson(await connection.send(call) as Json);
  }

  /// Sign this device out.
  Future<void> logOut() async {
    final call = Call(
      'POST',
      '/auth/logout',
      token: TokenUse.forget,
    );
    await connection.send(call);
  }

  /// Sign in with Apple, or link it. A new account gives 201. With a bearer token, it links
  /// that account, and keeps the token.
  Future<Session> signInWithApple(AppleIdentityToken body) async {
    final call = Call(
      'POST',
      '/auth/apple',
      body: body,
      token: TokenUse.replace,
    );
    return Session.fromJson(await connection.send(call) as Json);
  }

  /// Sign in with Google, or link it. A new account gives 201. With a bearer token, it links
  /// that account, and keeps the token.
  Future<Session> signInWithGoogle(IdentityToken body) async {
    final call = Call(
      'POST',
      '/auth/google',
      body: body,
      token: TokenUse.replace,
    );
    return Session.fromJson(await connection.send(call) as Json);
  }

  /// Make a code that signs another device in. It works once, for ten minutes, and only while
  /// this device is signed in.
  Future<TransferCode> makeTransferCode({Confirmation? body}) async {
    final call = Call(
      'POST',
      '/auth/transfer_code',
      body: body,
    );
    return TransferCode.fromJson(await connection.send(call) as Json);
  }

  /// Sign in with that code. It takes a child's pairing code too. With a random UUID as its
  /// `Idempotency-Key`, the same request again gives the same token.
  Future<Session> useTransferCode(Transfer body, {String? idempotencyKey}) async {
    final call = Call(
      'POST',
      '/auth/transfer',
      body: body,
      idempotencyKey: idempotencyKey ?? newKey(),
      isSafeToRepeat: true,
      token: TokenUse.replace,
    );
    return Session.fromJson(await connection.send(call) as Json);
  }

  /// Mail the link that verifies your address again.
  Future<void> sendVerification() async {
    final call = Call(
      'POST',
      '/auth/send_verification',
    );
    await connection.send(call);
  }

  /// Verify an address.
  Future<void> verifyEmail(Verification body) async {
    final call = Call(
      'POST',
      '/auth/verify_email',
      body: body,
    );
    await connection.send(call);
  }

  /// Ask for a link that resets a password. The answer is the same whether or not the address
  /// has an account.
  Future<void> forgotPassword(ForgottenPassword body) async {
    final call = Call(
      'POST',
      '/auth/forgot_password',
      body: body,
      token: TokenUse.none,
    );
    await connection.send(call);
  }

  /// Reset a password, and sign in. Every other device is signed out.
  Future<Session> resetPassword(PasswordReset body) async {
    final call = Call(
      'POST',
      '/auth/reset_password',
      body: body,
      token: TokenUse.replace,
    );
    return Session.fromJson(await connection.send(call) as Json);
  }

  /// Change your password. Every other device is signed out.
  Future<void> changePassword(PasswordChange body) async {
    final call = Call(
      'POST',
      '/auth/change_password',
      body: body,
    );
    await connection.send(call);
  }

  /// List what is linked to your account.
  Future<Listing<Identity>> listIdentities() async {
    final call = Call(
      'GET',
      '/me/identities',
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Identity.fromJson(it as Json));
  }

  /// Unlink `apple` or `google`.
  Future<void> unlinkIdentity(String provider, {Confirmation? body}) async {
    final call = Call(
      'DELETE',
      '/me/identities/${Uri.encodeComponent(provider)}',
      body: body,
    );
    await connection.send(call);
  }

  /// Get your quiet hours, reminders and channels.
  Future<Preferences> getPreferences() async {
    final call = Call(
      'GET',
      '/me/preferences',
      isSafeToRepeat: true,
    );
    return Preferences.fromJson(await connection.send(call) as Json);
  }

  /// Change some of them. Fields and kinds that you leave out stay as they are.
  Future<Preferences> updatePreferences(PreferencesChanges body) async {
    final call = Call(
      'PATCH',
      '/me/preferences',
      body: body,
    );
    return Preferences.fromJson(await connection.send(call) as Json);
  }

  /// Read your inbox, newest first.
  Future<Listing<Notice>> listNotifications({String? before, int? cursor, int? limit, bool? unread}) async {
    final call = Call(
      'GET',
      '/me/notifications',
      query: {'before': before, 'cursor': cursor, 'limit': limit, 'unread': unread},
      isSafeToRepeat: true,
    );
    return Listing.fetch(connection, call, (it) => Notice.fromJson(it as Json));
  }

  /// Mark notifications read.
  Future<void> markRead({ReadNotifications? body}) async {
    final call = Call(
      'POST',
      '/me/notifications/read',
      body: body,
      isSafeToRepeat: true,
    );
    await connection.send(call);
  }

  /// Have pushes sent to this device.
  Future<void> registerPush(PushAddress body) async {
    final call = Call(
      'PUT',
      '/me/push',
      body: body,
      isSafeToRepeat: true,
    );
    await connection.send(call);
  }

  /// Stop them.
  Future<void> unregisterPush() async {
    final call = Call(
      'DELETE',
      '/me/push',
    );
    await connection.send(call);
  }

  /// Get the server's version and time.
  Future<Server> getMeta() async {
    final call = Call(
      'GET',
      '/meta',
      isSafeToRepeat: true,
      token: TokenUse.none,
    );
    return Server.fromJson(await connection.send(call) as Json);
  }

  /// Get this OpenAPI document.
  Future<Json> getSchema() async {
    final call = Call(
      'GET',
      '/schema',
      isSafeToRepeat: true,
      token: TokenUse.none,
    );
    return await connection.send(call) as Json;
  }
}
