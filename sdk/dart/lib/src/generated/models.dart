// Generated from the OpenAPI document. Do not edit.
import '../json.dart';

extension type const UserNameProblem(String value) implements Object {
  static const contactDetails = UserNameProblem('contact_details');
  static const abuse = UserNameProblem('abuse');
  static const impersonation = UserNameProblem('impersonation');
  static const lookAlike = UserNameProblem('look_alike');
  static const generatedOnly = UserNameProblem('generated_only');
}

extension type const ClockOnTimeout(String value) implements Object {
  static const skip = ClockOnTimeout('skip');
  static const forfeit = ClockOnTimeout('forfeit');
  static const bot = ClockOnTimeout('bot');
}

extension type const ClubRole(String value) implements Object {
  static const leader = ClubRole('leader');
  static const member = ClubRole('member');
}

extension type const ClubJoiningStatus(String value) implements Object {
  static const member = ClubJoiningStatus('member');
  static const waiting = ClubJoiningStatus('waiting');
}

extension type const IdentityProvider(String value) implements Object {
  static const apple = IdentityProvider('apple');
  static const google = IdentityProvider('google');
}

extension type const MatchStatus(String value) implements Object {
  static const open = MatchStatus('open');
  static const active = MatchStatus('active');
  static const paused = MatchStatus('paused');
  static const finished = MatchStatus('finished');
  static const aborted = MatchStatus('aborted');
}

extension type const LeagueStatus(String value) implements Object {
  static const open = LeagueStatus('open');
  static const active = LeagueStatus('active');
  static const finished = LeagueStatus('finished');
  static const cancelled = LeagueStatus('cancelled');
}

extension type const MatchVisibility(String value) implements Object {
  static const private = MatchVisibility('private');
  static const public = MatchVisibility('public');
}

extension type const MatchSeating(String value) implements Object {
  static const random = MatchSeating('random');
  static const joined = MatchSeating('joined');
}

extension type const MatchRatingStatus(String value) implements Object {
  static const counted = MatchRatingStatus('counted');
  static const notCounted = MatchRatingStatus('not_counted');
  static const pending = MatchRatingStatus('pending');
  static const voided = MatchRatingStatus('voided');
}

extension type const MoveBy(String value) implements Object {
  static const player = MoveBy('player');
  static const clock = MoveBy('clock');
  static const orders = MoveBy('orders');
  static const plan = MoveBy('plan');
  static const bot = MoveBy('bot');
  static const staff = MoveBy('staff');
  static const system = MoveBy('system');
}

extension type const SeatBotLevel(String value) implements Object {
  static const easy = SeatBotLevel('easy');
  static const normal = SeatBotLevel('normal');
}

extension type const PhrasePhrase(String value) implements Object {
  static const goodGame = PhrasePhrase('good_game');
  static const goodLuck = PhrasePhrase('good_luck');
  static const haveFun = PhrasePhrase('have_fun');
  static const hello = PhrasePhrase('hello');
  static const niceMove = PhrasePhrase('nice_move');
  static const oops = PhrasePhrase('oops');
  static const playAgain = PhrasePhrase('play_again');
  static const soClose = PhrasePhrase('so_close');
  static const sorryIWasAway = PhrasePhrase('sorry_i_was_away');
  static const takeYourTime = PhrasePhrase('take_your_time');
  static const thankYou = PhrasePhrase('thank_you');
  static const wellPlayed = PhrasePhrase('well_played');
}

extension type const NewReportReason(String value) implements Object {
  static const cheating = NewReportReason('cheating');
  static const childSafety = NewReportReason('child_safety');
  static const harassment = NewReportReason('harassment');
  static const offensiveName = NewReportReason('offensive_name');
  static const other = NewReportReason('other');
  static const spam = NewReportReason('spam');
  static const stalling = NewReportReason('stalling');
}

extension type const NoticeKind(String value) implements Object {
  static const yourTurn = NoticeKind('your_turn');
  static const reminder = NoticeKind('reminder');
  static const timedOut = NoticeKind('timed_out');
  static const nudge = NoticeKind('nudge');
  static const childsReminder = NoticeKind('childs_reminder');
  static const matchStarted = NoticeKind('match_started');
  static const matchFinished = NoticeKind('match_finished');
  static const invited = NoticeKind('invited');
  static const invitationDeclined = NoticeKind('invitation_declined');
  static const removed = NoticeKind('removed');
  static const lobbyExpired = NoticeKind('lobby_expired');
  static const lobbyMerged = NoticeKind('lobby_merged');
  static const pauseProposed = NoticeKind('pause_proposed');
  static const matchPaused = NoticeKind('match_paused');
  static const pauseEnding = NoticeKind('pause_ending');
  static const matchResumed = NoticeKind('match_resumed');
  static const vacationEnded = NoticeKind('vacation_ended');
  static const callOffProposed = NoticeKind('call_off_proposed');
  static const staffAction = NoticeKind('staff_action');
  static const clubRequest = NoticeKind('club_request');
  static const clubmate = NoticeKind('clubmate');
  static const club = NoticeKind('club');
  static const leagueOpened = NoticeKind('league_opened');
  static const leagueStarted = NoticeKind('league_started');
  static const leagueFinished = NoticeKind('league_finished');
  static const accountUnused = NoticeKind('account_unused');
  static const friendAdded = NoticeKind('friend_added');
  static const friendRequest = NoticeKind('friend_request');
  static const family = NoticeKind('family');
}

extension type const PreferencesChannels(String value) implements Object {
  static const email = PreferencesChannels('email');
  static const push = PreferencesChannels('push');
}

extension type const PreferencesInvitesFrom(String value) implements Object {
  static const anyone = PreferencesInvitesFrom('anyone');
  static const friends = PreferencesInvitesFrom('friends');
}

extension type const PushAddressProvider(String value) implements Object {
  static const apns = PushAddressProvider('apns');
  static const fcm = PushAddressProvider('fcm');
}

extension type const PushAddressEnvironment(String value) implements Object {
  static const production = PushAddressEnvironment('production');
  static const sandbox = PushAddressEnvironment('sandbox');
}

extension type const SeatStatus(String value) implements Object {
  static const playing = SeatStatus('playing');
  static const resigned = SeatStatus('resigned');
  static const forfeited = SeatStatus('forfeited');
  static const eliminated = SeatStatus('eliminated');
}

extension type const ServerPublicPlay(String value) implements Object {
  static const everyone = ServerPublicPlay('everyone');
  static const accounts = ServerPublicPlay('accounts');
  static const nobody = ServerPublicPlay('nobody');
}

extension type const ServerSeatLeftHow(String value) implements Object {
  static const eliminated = ServerSeatLeftHow('eliminated');
  static const forfeited = ServerSeatLeftHow('forfeited');
  static const resigned = ServerSeatLeftHow('resigned');
}

extension type const AnimalManiacsOrdersDefend(String value) implements Object {
  static const ask = AnimalManiacsOrdersDefend('ask');
  static const highest = AnimalManiacsOrdersDefend('highest');
  static const lowest = AnimalManiacsOrdersDefend('lowest');
}

extension type const AnimalManiacsOrdersDefendAnimals(String value) implements Object {
  static const ask = AnimalManiacsOrdersDefendAnimals('ask');
  static const highest = AnimalManiacsOrdersDefendAnimals('highest');
  static const lowest = AnimalManiacsOrdersDefendAnimals('lowest');
}

extension type const AnimalManiacsViewPhase(String value) implements Object {
  static const act = AnimalManiacsViewPhase('act');
  static const defend = AnimalManiacsViewPhase('defend');
  static const over = AnimalManiacsViewPhase('over');
}

extension type const AnimalManiacsAnimal(String value) implements Object {
  static const bear = AnimalManiacsAnimal('bear');
  static const camel = AnimalManiacsAnimal('camel');
  static const crocodile = AnimalManiacsAnimal('crocodile');
  static const elephant = AnimalManiacsAnimal('elephant');
  static const giraffe = AnimalManiacsAnimal('giraffe');
  static const hippo = AnimalManiacsAnimal('hippo');
  static const kangaroo = AnimalManiacsAnimal('kangaroo');
  static const lion = AnimalManiacsAnimal('lion');
  static const monkey = AnimalManiacsAnimal('monkey');
  static const penguin = AnimalManiacsAnimal('penguin');
  static const tiger = AnimalManiacsAnimal('tiger');
  static const zebra = AnimalManiacsAnimal('zebra');
}

extension type const TooManyMonkeysOptionsDirection(String value) implements Object {
  static const clockwise = TooManyMonkeysOptionsDirection('clockwise');
  static const counterclockwise = TooManyMonkeysOptionsDirection('counterclockwise');
}

extension type const TooManyMonkeysOrdersDraw(String value) implements Object {
  static const always = TooManyMonkeysOrdersDraw('always');
  static const ask = TooManyMonkeysOrdersDraw('ask');
  static const whenForced = TooManyMonkeysOrdersDraw('when_forced');
}

extension type const TooManyMonkeysOrdersSwapWild(String value) implements Object {
  static const always = TooManyMonkeysOrdersSwapWild('always');
  static const ask = TooManyMonkeysOrdersSwapWild('ask');
}

extension type const TooManyMonkeysOrdersPlaceWild(String value) implements Object {
  static const ask = TooManyMonkeysOrdersPlaceWild('ask');
  static const auto = TooManyMonkeysOrdersPlaceWild('auto');
}

extension type const TooManyMonkeysOrdersRummage(String value) implements Object {
  static const ask = TooManyMonkeysOrdersRummage('ask');
  static const auto = TooManyMonkeysOrdersRummage('auto');
}

extension type const TooManyMonkeysOrdersGiveSkip(String value) implements Object {
  static const ask = TooManyMonkeysOrdersGiveSkip('ask');
  static const leader = TooManyMonkeysOrdersGiveSkip('leader');
}

extension type const TooManyMonkeysOrdersDisturb(String value) implements Object {
  static const ask = TooManyMonkeysOrdersDisturb('ask');
  static const leader = TooManyMonkeysOrdersDisturb('leader');
}

extension type const TooManyMonkeysViewPhase(String value) implements Object {
  static const disturb = TooManyMonkeysViewPhase('disturb');
  static const draw = TooManyMonkeysViewPhase('draw');
  static const giveSkip = TooManyMonkeysViewPhase('give_skip');
  static const placeWild = TooManyMonkeysViewPhase('place_wild');
  static const rummage = TooManyMonkeysViewPhase('rummage');
  static const swapWild = TooManyMonkeysViewPhase('swap_wild');
  static const over = TooManyMonkeysViewPhase('over');
}

extension type const TooManyMonkeysCard(String value) implements Object {
  static const n1 = TooManyMonkeysCard('1');
  static const n2 = TooManyMonkeysCard('2');
  static const n3 = TooManyMonkeysCard('3');
  static const n4 = TooManyMonkeysCard('4');
  static const n5 = TooManyMonkeysCard('5');
  static const n6 = TooManyMonkeysCard('6');
  static const doNotDisturb = TooManyMonkeysCard('do_not_disturb');
  static const elephant = TooManyMonkeysCard('elephant');
  static const giraffe = TooManyMonkeysCard('giraffe');
  static const raccoon = TooManyMonkeysCard('raccoon');
  static const skip = TooManyMonkeysCard('skip');
  static const wild = TooManyMonkeysCard('wild');
}

extension type const TooManyMonkeysSource(String value) implements Object {
  static const discard = TooManyMonkeysSource('discard');
  static const pile = TooManyMonkeysSource('pile');
}

extension type const TooManyMonkeysChoiceOfferedPhase(String value) implements Object {
  static const disturb = TooManyMonkeysChoiceOfferedPhase('disturb');
  static const draw = TooManyMonkeysChoiceOfferedPhase('draw');
  static const giveSkip = TooManyMonkeysChoiceOfferedPhase('give_skip');
  static const placeWild = TooManyMonkeysChoiceOfferedPhase('place_wild');
  static const rummage = TooManyMonkeysChoiceOfferedPhase('rummage');
  static const swapWild = TooManyMonkeysChoiceOfferedPhase('swap_wild');
}

extension type const ProblemCode(String value) implements Object {
  static const alreadyLinked = ProblemCode('already_linked');
  static const forbidden = ProblemCode('forbidden');
  static const gameUnavailable = ProblemCode('game_unavailable');
  static const idempotencyKeyReused = ProblemCode('idempotency_key_reused');
  static const identityTaken = ProblemCode('identity_taken');
  static const illegalAction = ProblemCode('illegal_action');
  static const invalid = ProblemCode('invalid');
  static const lastWayIn = ProblemCode('last_way_in');
  static const leagueNotOpen = ProblemCode('league_not_open');
  static const lengthRequired = ProblemCode('length_required');
  static const malformed = ProblemCode('malformed');
  static const matchNotActive = ProblemCode('match_not_active');
  static const matchNotOpen = ProblemCode('match_not_open');
  static const matchNotOver = ProblemCode('match_not_over');
  static const notAGuest = ProblemCode('not_a_guest');
  static const notFound = ProblemCode('not_found');
  static const notWaitedOn = ProblemCode('not_waited_on');
  static const notYourTurn = ProblemCode('not_your_turn');
  static const preconditionFailed = ProblemCode('precondition_failed');
  static const quotaExceeded = ProblemCode('quota_exceeded');
  static const requestTimeout = ProblemCode('request_timeout');
  static const serverError = ProblemCode('server_error');
  static const staleVersion = ProblemCode('stale_version');
  static const throttled = ProblemCode('throttled');
  static const tooFewPlayers = ProblemCode('too_few_players');
  static const tooLarge = ProblemCode('too_large');
  static const unauthenticated = ProblemCode('unauthenticated');
  static const unavailable = ProblemCode('unavailable');
  static const unsupportedMediaType = ProblemCode('unsupported_media_type');
  static const wrongCredentials = ProblemCode('wrong_credentials');
}

sealed class GameOptions {
  factory GameOptions.fromJson(Json json, String game) {
    switch (game) {
      case 'animal-maniacs': return AnimalManiacsOptions.fromJson(json);
      case 'too-many-monkeys': return TooManyMonkeysOptions.fromJson(json);
    }
    return UnknownGameOptions(json);
  }

  /// What it was decoded from. Fields that this SDK does not know are sent back too.
  Json get received;

  Json toJson();
}

/// Of a game or a type that is newer than this SDK.
final class UnknownGameOptions implements GameOptions {
  const UnknownGameOptions(this.received);

  @override
  final Json received;

  @override
  Json toJson() => received;
}

sealed class GameOrders {
  factory GameOrders.fromJson(Json json, String game) {
    switch (game) {
      case 'animal-maniacs': return AnimalManiacsOrders.fromJson(json);
      case 'too-many-monkeys': return TooManyMonkeysOrders.fromJson(json);
    }
    return UnknownGameOrders(json);
  }

  /// What it was decoded from. Fields that this SDK does not know are sent back too.
  Json get received;

  Json toJson();
}

/// Of a game or a type that is newer than this SDK.
final class UnknownGameOrders implements GameOrders {
  const UnknownGameOrders(this.received);

  @override
  final Json received;

  @override
  Json toJson() => received;
}

sealed class GameView {
  factory GameView.fromJson(Json json, String game) {
    switch ((game, json['type'])) {
      case ('animal-maniacs', 'animal-maniacs'): return AnimalManiacsView.fromJson(json);
      case ('too-many-monkeys', 'too-many-monkeys'): return TooManyMonkeysView.fromJson(json);
    }
    return UnknownGameView(json);
  }

  /// What it was decoded from. Fields that this SDK does not know are sent back too.
  Json get received;

  Json toJson();
}

/// Of a game or a type that is newer than this SDK.
final class UnknownGameView implements GameView {
  const UnknownGameView(this.received);

  @override
  final Json received;

  @override
  Json toJson() => received;
}

sealed class GameAction {
  factory GameAction.fromJson(Json json, String game) {
    switch ((game, json['type'])) {
      case ('animal-maniacs', 'capture'): return AnimalManiacsCapture.fromJson(json);
      case ('animal-maniacs', 'borrow'): return AnimalManiacsBorrow.fromJson(json);
      case ('animal-maniacs', 'defend'): return AnimalManiacsDefend.fromJson(json);
      case ('too-many-monkeys', 'draw'): return TooManyMonkeysDraw.fromJson(json);
      case ('too-many-monkeys', 'swap_wild'): return TooManyMonkeysSwapWild.fromJson(json);
      case ('too-many-monkeys', 'keep_wild'): return TooManyMonkeysKeepWild.fromJson(json);
      case ('too-many-monkeys', 'place_wild'): return TooManyMonkeysPlaceWild.fromJson(json);
      case ('too-many-monkeys', 'rummage'): return TooManyMonkeysRummage.fromJson(json);
      case ('too-many-monkeys', 'disturb'): return TooManyMonkeysDisturb.fromJson(json);
      case ('too-many-monkeys', 'give_skip'): return TooManyMonkeysGiveSkip.fromJson(json);
    }
    return UnknownGameAction(json);
  }

  /// What it was decoded from. Fields that this SDK does not know are sent back too.
  Json get received;

  Json toJson();
}

/// Of a game or a type that is newer than this SDK.
final class UnknownGameAction implements GameAction {
  const UnknownGameAction(this.received);

  @override
  final Json received;

  @override
  Json toJson() => received;
}

sealed class LoggedAction {
  factory LoggedAction.fromJson(Json json, String game) {
    switch ((game, json['type'])) {
      case (_, 'start'): return ServerStart.fromJson(json);
      case (_, 'timeout'): return ServerTimeout.fromJson(json);
      case (_, 'resign'): return ServerResign.fromJson(json);
      case (_, 'forfeit'): return ServerForfeit.fromJson(json);
      case (_, 'decide_by_score'): return ServerDecideByScore.fromJson(json);
      case (_, 'abort'): return ServerAbort.fromJson(json);
      case ('animal-maniacs', 'capture'): return AnimalManiacsLoggedCapture.fromJson(json);
      case ('animal-maniacs', 'borrow'): return AnimalManiacsLoggedBorrow.fromJson(json);
      case ('animal-maniacs', 'defend'): return AnimalManiacsLoggedDefend.fromJson(json);
      case ('too-many-monkeys', 'draw'): return TooManyMonkeysLoggedDraw.fromJson(json);
      case ('too-many-monkeys', 'swap_wild'): return TooManyMonkeysLoggedSwapWild.fromJson(json);
      case ('too-many-monkeys', 'keep_wild'): return TooManyMonkeysLoggedKeepWild.fromJson(json);
      case ('too-many-monkeys', 'place_wild'): return TooManyMonkeysLoggedPlaceWild.fromJson(json);
      case ('too-many-monkeys', 'rummage'): return TooManyMonkeysLoggedRummage.fromJson(json);
      case ('too-many-monkeys', 'disturb'): return TooManyMonkeysLoggedDisturb.fromJson(json);
      case ('too-many-monkeys', 'give_skip'): return TooManyMonkeysLoggedGiveSkip.fromJson(json);
    }
    return UnknownLoggedAction(json);
  }

  /// What it was decoded from. Fields that this SDK does not know are sent back too.
  Json get received;

  Json toJson();
}

/// Of a game or a type that is newer than this SDK.
final class UnknownLoggedAction implements LoggedAction {
  const UnknownLoggedAction(this.received);

  @override
  final Json received;

  @override
  Json toJson() => received;
}

sealed class GameEvent {
  factory GameEvent.fromJson(Json json, String game) {
    switch ((game, json['type'])) {
      case (_, 'match_started'): return ServerMatchStarted.fromJson(json);
      case (_, 'shuffled'): return ServerShuffled.fromJson(json);
      case (_, 'rolled_from_seed'): return ServerRolledFromSeed.fromJson(json);
      case (_, 'seat_left'): return ServerSeatLeft.fromJson(json);
      case (_, 'waiting'): return ServerWaiting.fromJson(json);
      case (_, 'match_finished'): return ServerMatchFinished.fromJson(json);
      case (_, 'match_aborted'): return ServerMatchAborted.fromJson(json);
      case ('animal-maniacs', 'animals_dealt'): return AnimalManiacsAnimalsDealt.fromJson(json);
      case ('animal-maniacs', 'deck_shuffled'): return AnimalManiacsDeckShuffled.fromJson(json);
      case ('animal-maniacs', 'cards_dealt'): return AnimalManiacsCardsDealt.fromJson(json);
      case ('animal-maniacs', 'turn_passed'): return AnimalManiacsTurnPassed.fromJson(json);
      case ('animal-maniacs', 'turn_used'): return AnimalManiacsTurnUsed.fromJson(json);
      case ('animal-maniacs', 'capture_tried'): return AnimalManiacsCaptureTried.fromJson(json);
      case ('animal-maniacs', 'animal_released'): return AnimalManiacsAnimalReleased.fromJson(json);
      case ('animal-maniacs', 'borrow_started'): return AnimalManiacsBorrowStarted.fromJson(json);
      case ('animal-maniacs', 'borrow_settled'): return AnimalManiacsBorrowSettled.fromJson(json);
      case ('animal-maniacs', 'borrow_called_off'): return AnimalManiacsBorrowCalledOff.fromJson(json);
      case ('animal-maniacs', 'zoo_returned'): return AnimalManiacsZooReturned.fromJson(json);
      case ('animal-maniacs', 'zoos_closed'): return AnimalManiacsZoosClosed.fromJson(json);
      case ('too-many-monkeys', 'round_dealt'): return TooManyMonkeysRoundDealt.fromJson(json);
      case ('too-many-monkeys', 'turn_started'): return TooManyMonkeysTurnStarted.fromJson(json);
      case ('too-many-monkeys', 'choice_offered'): return TooManyMonkeysChoiceOffered.fromJson(json);
      case ('too-many-monkeys', 'pile_reshuffled'): return TooManyMonkeysPileReshuffled.fromJson(json);
      case ('too-many-monkeys', 'card_drawn'): return TooManyMonkeysCardDrawn.fromJson(json);
      case ('too-many-monkeys', 'card_rummaged'): return TooManyMonkeysCardRummaged.fromJson(json);
      case ('too-many-monkeys', 'card_placed'): return TooManyMonkeysCardPlaced.fromJson(json);
      case ('too-many-monkeys', 'card_discarded'): return TooManyMonkeysCardDiscarded.fromJson(json);
      case ('too-many-monkeys', 'card_turned_down'): return TooManyMonkeysCardTurnedDown.fromJson(json);
      case ('too-many-monkeys', 'skip_given'): return TooManyMonkeysSkipGiven.fromJson(json);
      case ('too-many-monkeys', 'skip_discarded'): return TooManyMonkeysSkipDiscarded.fromJson(json);
      case ('too-many-monkeys', 'round_won'): return TooManyMonkeysRoundWon.fromJson(json);
      case ('too-many-monkeys', 'round_stalled'): return TooManyMonkeysRoundStalled.fromJson(json);
      case ('too-many-monkeys', 'row_returned'): return TooManyMonkeysRowReturned.fromJson(json);
    }
    return UnknownGameEvent(json);
  }

  /// What it was decoded from. Fields that this SDK does not know are sent back too.
  Json get received;

  Json toJson();
}

/// Of a game or a type that is newer than this SDK.
final class UnknownGameEvent implements GameEvent {
  const UnknownGameEvent(this.received);

  @override
  final Json received;

  @override
  Json toJson() => received;
}

/// Plain text from staff. Show it until it ends.
final class Announcement {
  const Announcement({
    required this.text,
    required this.endsAt,
  });

  factory Announcement.fromJson(Json json) {
    return Announcement(
      text: json['text'] as String,
      endsAt: DateTime.parse(json['ends_at'] as String),
    );
  }

  final String text;
  final DateTime endsAt;

  Json toJson() => {
    'text': text,
    'ends_at': endsAt.toUtc().toIso8601String(),
  };
}

/// Send `authorization_code` too, or Apple's token cannot be revoked when the account goes.
final class AppleIdentityToken {
  const AppleIdentityToken({
    required this.idToken,
    required this.nonce,
    this.password,
    this.deviceName,
    this.authorizationCode,
  });

  factory AppleIdentityToken.fromJson(Json json) {
    return AppleIdentityToken(
      idToken: json['id_token'] as String,
      nonce: json['nonce'] as String,
      password: orNull(json['password'], (it) => it as String),
      deviceName: orNull(json['device_name'], (it) => it as String),
      authorizationCode: orNull(json['authorization_code'], (it) => it as String),
    );
  }

  final String idToken;
  final String nonce;
  final String? password;
  final String? deviceName;
  final String? authorizationCode;

  Json toJson() => {
    'id_token': idToken,
    'nonce': nonce,
    if (password != null) 'password': password,
    if (deviceName != null) 'device_name': deviceName,
    if (authorizationCode != null) 'authorization_code': authorizationCode,
  };
}

/// With no `name`, your child sees the one in the request.
final class Approval {
  const Approval({
    this.name,
    this.siblings,
  });

  factory Approval.fromJson(Json json) {
    return Approval(
      name: orNull(json['name'], (it) => it as String),
      siblings: json['siblings'],
    );
  }

  final String? name;
  /// The ids of your other children to approve for, or true for all. By default, `false`.
  final Object? siblings;

  Json toJson() => {
    if (name != null) 'name': name,
    if (siblings != null) 'siblings': siblings,
  };
}

final class Block {
  const Block({
    required this.player,
    required this.createdAt,
  });

  factory Block.fromJson(Json json) {
    return Block(
      player: Player.fromJson(json['player'] as Json),
      createdAt: DateTime.parse(json['created_at'] as String),
    );
  }

  final Player player;
  final DateTime createdAt;

  Json toJson() => {
    'player': player,
    'created_at': createdAt.toUtc().toIso8601String(),
  };
}

/// The child's account, and the same as a `player`.
final class Child {
  const Child({
    required this.id,
    required this.username,
    this.email,
    required this.createdAt,
    required this.guest,
    required this.emailVerified,
    this.verifiedEmail,
    required this.shownAs,
    this.nameProblem,
    required this.nameLocked,
    this.guardian,
    this.nickname,
    this.termsVersion,
    this.termsAcceptedAt,
    required this.hasPassword,
    required this.quietHoursLocked,
    this.avatar,
    required this.player,
  });

  factory Child.fromJson(Json json) {
    return Child(
      id: json['id'] as String,
      username: json['username'] as String,
      email: orNull(json['email'], (it) => it as String),
      createdAt: DateTime.parse(json['created_at'] as String),
      guest: json['guest'] as bool,
      emailVerified: json['email_verified'] as bool,
      verifiedEmail: orNull(json['verified_email'], (it) => it as String),
      shownAs: json['shown_as'] as String,
      nameProblem: orNull(json['name_problem'], (it) => UserNameProblem(it as String)),
      nameLocked: json['name_locked'] as bool,
      guardian: orNull(json['guardian'], (it) => it as String),
      nickname: orNull(json['nickname'], (it) => it as String),
      termsVersion: orNull(json['terms_version'], (it) => it as String),
      termsAcceptedAt: orNull(json['terms_accepted_at'], (it) => DateTime.parse(it as String)),
      hasPassword: json['has_password'] as bool,
      quietHoursLocked: json['quiet_hours_locked'] as bool,
      avatar: orNull(json['avatar'], (it) => it as String),
      player: Player.fromJson(json['player'] as Json),
    );
  }

  final String id;
  final String username;
  final String? email;
  final DateTime createdAt;
  final bool guest;
  final bool emailVerified;
  final String? verifiedEmail;
  final String shownAs;
  final UserNameProblem? nameProblem;
  /// Staff chose the name, and you cannot change it.
  final bool nameLocked;
  /// A child's first guardian.
  final String? guardian;
  final String? nickname;
  /// The last accepted, by you or a guardian.
  final String? termsVersion;
  final DateTime? termsAcceptedAt;
  final bool hasPassword;
  /// A guardian set them, so you cannot change them or your time zone.
  final bool quietHoursLocked;
  final String? avatar;
  final Player player;

  Json toJson() => {
    'id': id,
    'username': username,
    'email': email,
    'created_at': createdAt.toUtc().toIso8601String(),
    'guest': guest,
    'email_verified': emailVerified,
    'verified_email': verifiedEmail,
    'shown_as': shownAs,
    'name_problem': nameProblem,
    'name_locked': nameLocked,
    'guardian': guardian,
    'nickname': nickname,
    'terms_version': termsVersion,
    'terms_accepted_at': termsAcceptedAt?.toUtc().toIso8601String(),
    'has_password': hasPassword,
    'quiet_hours_locked': quietHoursLocked,
    'avatar': avatar,
    'player': player,
  };
}

/// Strangers never see a nickname. It has at most 40 characters, and is filtered.
final class ChildChanges {
  const ChildChanges({
    this.nickname,
    this.avatar,
  });

  factory ChildChanges.fromJson(Json json) {
    return ChildChanges(
      nickname: orNull(json['nickname'], (it) => it as String),
      avatar: json.containsKey('avatar') ? Change(orNull(json['avatar'], (it) => it as String)) : null,
    );
  }

  final String? nickname;
  final Change<String>? avatar;

  Json toJson() => {
    if (nickname != null) 'nickname': nickname,
    if (avatar != null) 'avatar': avatar?.value,
  };
}

final class ChildInClub {
  const ChildInClub({
    required this.player,
    required this.clubName,
  });

  factory ChildInClub.fromJson(Json json) {
    return ChildInClub(
      player: Player.fromJson(json['player'] as Json),
      clubName: json['club_name'] as String,
    );
  }

  final Player player;
  /// The name that they see for the club.
  final String clubName;

  Json toJson() => {
    'player': player,
    'club_name': clubName,
  };
}

/// The oldest version of the operator's app that may be used on each platform.
final class ClientVersions {
  const ClientVersions({
    this.ios,
    this.android,
    this.web,
  });

  factory ClientVersions.fromJson(Json json) {
    return ClientVersions(
      ios: orNull(json['ios'], (it) => it as String),
      android: orNull(json['android'], (it) => it as String),
      web: orNull(json['web'], (it) => it as String),
    );
  }

  final String? ios;
  final String? android;
  final String? web;

  Json toJson() => {
    'ios': ios,
    'android': android,
    'web': web,
  };
}

final class Clock {
  const Clock({
    required this.turnSeconds,
    required this.onTimeout,
    required this.maxTimeouts,
    required this.vacation,
    required this.bankSeconds,
  });

  factory Clock.fromJson(Json json) {
    return Clock(
      turnSeconds: json['turn_seconds'] as int,
      onTimeout: ClockOnTimeout(json['on_timeout'] as String),
      maxTimeouts: json['max_timeouts'] as int,
      vacation: json['vacation'] as bool,
      bankSeconds: json['bank_seconds'] as int,
    );
  }

  final int turnSeconds;
  final ClockOnTimeout onTimeout;
  final int maxTimeouts;
  final bool vacation;
  final int bankSeconds;

  Json toJson() => {
    'turn_seconds': turnSeconds,
    'on_timeout': onTimeout,
    'max_timeouts': maxTimeouts,
    'vacation': vacation,
    'bank_seconds': bankSeconds,
  };
}

/// The server sets the least `turn_seconds`, which is usually 60.
final class ClockSettings {
  const ClockSettings({
    this.turnSeconds,
    this.onTimeout,
    this.maxTimeouts,
    this.vacation,
    this.bankSeconds,
  });

  factory ClockSettings.fromJson(Json json) {
    return ClockSettings(
      turnSeconds: orNull(json['turn_seconds'], (it) => it as int),
      onTimeout: orNull(json['on_timeout'], (it) => ClockOnTimeout(it as String)),
      maxTimeouts: orNull(json['max_timeouts'], (it) => it as int),
      vacation: orNull(json['vacation'], (it) => it as bool),
      bankSeconds: orNull(json['bank_seconds'], (it) => it as int),
    );
  }

  /// By default, `86400`.
  final int? turnSeconds;
  /// By default, `"skip"`.
  final ClockOnTimeout? onTimeout;
  /// By default, `3`.
  final int? maxTimeouts;
  /// By default, `true`.
  final bool? vacation;
  /// Each seat's reserve for the whole match. By default, `0`.
  final int? bankSeconds;

  Json toJson() => {
    if (turnSeconds != null) 'turn_seconds': turnSeconds,
    if (onTimeout != null) 'on_timeout': onTimeout,
    if (maxTimeouts != null) 'max_timeouts': maxTimeouts,
    if (vacation != null) 'vacation': vacation,
    if (bankSeconds != null) 'bank_seconds': bankSeconds,
  };
}

/// Only leaders get `code` and `join_url`. `role` is null if only your `children` are in it.
/// A child's `name` for the club is the one that their guardian saw.
final class Club {
  const Club({
    required this.id,
    required this.name,
    this.code,
    this.joinUrl,
    this.role,
    required this.children,
    required this.createdAt,
  });

  factory Club.fromJson(Json json) {
    return Club(
      id: json['id'] as String,
      name: json['name'] as String,
      code: orNull(json['code'], (it) => it as String),
      joinUrl: orNull(json['join_url'], (it) => it as String),
      role: orNull(json['role'], (it) => ClubRole(it as String)),
      children: listOf(json['children'], (it) => ChildInClub.fromJson(it as Json)),
      createdAt: DateTime.parse(json['created_at'] as String),
    );
  }

  final String id;
  final String name;
  final String? code;
  final String? joinUrl;
  final ClubRole? role;
  final List<ChildInClub> children;
  final DateTime createdAt;

  Json toJson() => {
    'id': id,
    'name': name,
    'code': code,
    'join_url': joinUrl,
    'role': role,
    'children': children,
    'created_at': createdAt.toUtc().toIso8601String(),
  };
}

/// A place that you asked for. `player` is you or your child.
final class ClubJoining {
  const ClubJoining({
    required this.club,
    required this.name,
    required this.player,
    required this.status,
    required this.createdAt,
  });

  factory ClubJoining.fromJson(Json json) {
    return ClubJoining(
      club: json['club'] as String,
      name: json['name'] as String,
      player: Player.fromJson(json['player'] as Json),
      status: ClubJoiningStatus(json['status'] as String),
      createdAt: DateTime.parse(json['created_at'] as String),
    );
  }

  final String club;
  final String name;
  final Player player;
  final ClubJoiningStatus status;
  final DateTime createdAt;

  Json toJson() => {
    'club': club,
    'name': name,
    'player': player,
    'status': status,
    'created_at': createdAt.toUtc().toIso8601String(),
  };
}

final class ClubMember {
  const ClubMember({
    required this.player,
    required this.role,
    required this.child,
    required this.joinedAt,
  });

  factory ClubMember.fromJson(Json json) {
    return ClubMember(
      player: Player.fromJson(json['player'] as Json),
      role: ClubRole(json['role'] as String),
      child: json['child'] as bool,
      joinedAt: DateTime.parse(json['joined_at'] as String),
    );
  }

  final Player player;
  final ClubRole role;
  final bool child;
  final DateTime joinedAt;

  Json toJson() => {
    'player': player,
    'role': role,
    'child': child,
    'joined_at': joinedAt.toUtc().toIso8601String(),
  };
}

/// A name has at most 40 characters, and is filtered.
final class ClubNaming {
  const ClubNaming({
    required this.name,
  });

  factory ClubNaming.fromJson(Json json) {
    return ClubNaming(
      name: json['name'] as String,
    );
  }

  final String name;

  Json toJson() => {
    'name': name,
  };
}

/// Show a guardian `leaders` and `allows` before they ask for a place for their child.
final class ClubPreview {
  const ClubPreview({
    required this.name,
    required this.leaders,
    required this.allows,
  });

  factory ClubPreview.fromJson(Json json) {
    return ClubPreview(
      name: json['name'] as String,
      leaders: listOf(json['leaders'], (it) => Player.fromJson(it as Json)),
      allows: listOf(json['allows'], (it) => it as String),
    );
  }

  final String name;
  final List<Player> leaders;
  /// What joining allows, in your language.
  final List<String> allows;

  Json toJson() => {
    'name': name,
    'leaders': leaders,
    'allows': allows,
  };
}

/// `guardians` is empty for an adult.
final class ClubRequest {
  const ClubRequest({
    required this.player,
    required this.guardians,
    required this.createdAt,
  });

  factory ClubRequest.fromJson(Json json) {
    return ClubRequest(
      player: Player.fromJson(json['player'] as Json),
      guardians: listOf(json['guardians'], (it) => Player.fromJson(it as Json)),
      createdAt: DateTime.parse(json['created_at'] as String),
    );
  }

  final Player player;
  final List<Player> guardians;
  final DateTime createdAt;

  Json toJson() => {
    'player': player,
    'guardians': guardians,
    'created_at': createdAt.toUtc().toIso8601String(),
  };
}

/// `name` is what your child sees. Until you approve one it is null, and they see `username`.
final class Clubmate {
  const Clubmate({
    required this.player,
    required this.guardians,
    this.name,
    required this.refused,
    required this.joinedAt,
  });

  factory Clubmate.fromJson(Json json) {
    return Clubmate(
      player: Player.fromJson(json['player'] as Json),
      guardians: listOf(json['guardians'], (it) => Player.fromJson(it as Json)),
      name: orNull(json['name'], (it) => it as String),
      refused: json['refused'] as bool,
      joinedAt: DateTime.parse(json['joined_at'] as String),
    );
  }

  final Player player;
  final List<Player> guardians;
  final String? name;
  final bool refused;
  final DateTime joinedAt;

  Json toJson() => {
    'player': player,
    'guardians': guardians,
    'name': name,
    'refused': refused,
    'joined_at': joinedAt.toUtc().toIso8601String(),
  };
}

final class ClubmateName {
  const ClubmateName({
    required this.player,
    required this.name,
  });

  factory ClubmateName.fromJson(Json json) {
    return ClubmateName(
      player: json['player'] as String,
      name: json['name'] as String,
    );
  }

  final String player;
  final String name;

  Json toJson() => {
    'player': player,
    'name': name,
  };
}

final class ClubmateNames {
  const ClubmateNames({
    required this.names,
  });

  factory ClubmateNames.fromJson(Json json) {
    return ClubmateNames(
      names: listOf(json['names'], (it) => ClubmateName.fromJson(it as Json)),
    );
  }

  final List<ClubmateName> names;

  Json toJson() => {
    'names': names,
  };
}

/// `password` is needed if the account has one.
final class Confirmation {
  const Confirmation({
    this.password,
  });

  factory Confirmation.fromJson(Json json) {
    return Confirmation(
      password: orNull(json['password'], (it) => it as String),
    );
  }

  final String? password;

  Json toJson() => {
    if (password != null) 'password': password,
  };
}

/// `username` may also be the e-mail address.
final class Credentials {
  const Credentials({
    required this.username,
    required this.password,
    this.deviceName,
  });

  factory Credentials.fromJson(Json json) {
    return Credentials(
      username: json['username'] as String,
      password: json['password'] as String,
      deviceName: orNull(json['device_name'], (it) => it as String),
    );
  }

  final String username;
  final String password;
  final String? deviceName;

  Json toJson() => {
    'username': username,
    'password': password,
    if (deviceName != null) 'device_name': deviceName,
  };
}

/// Send `etag` as `If-Match` with your next write. It is in the `ETag` header too.
final class DataValue {
  const DataValue({
    required this.key,
    required this.valueValue,
    required this.etag,
    required this.updatedAt,
  });

  factory DataValue.fromJson(Json json) {
    return DataValue(
      key: json['key'] as String,
      valueValue: json['value'],
      etag: json['etag'] as String,
      updatedAt: DateTime.parse(json['updated_at'] as String),
    );
  }

  final String key;
  final Object? valueValue;
  final String etag;
  final DateTime updatedAt;

  Json toJson() => {
    'key': key,
    'value': valueValue,
    'etag': etag,
    'updated_at': updatedAt.toUtc().toIso8601String(),
  };
}

/// `order` is the game's `first_deck` as the log dealt it, by the shuffle with this number.
final class Deal {
  const Deal({
    required this.seed,
    this.shuffle,
    this.order,
  });

  factory Deal.fromJson(Json json) {
    return Deal(
      seed: json['seed'] as String,
      shuffle: orNull(json['shuffle'], (it) => it as int),
      order: orNull(json['order'], (it) => listOf(it, (it) => it as String)),
    );
  }

  final String seed;
  final int? shuffle;
  final List<String>? order;

  Json toJson() => {
    'seed': seed,
    'shuffle': shuffle,
    'order': order,
  };
}

/// What your profile keeps of matches that have been deleted.
final class DeletedMatches {
  const DeletedMatches({
    required this.records,
    required this.meetings,
    required this.pace,
  });

  factory DeletedMatches.fromJson(Json json) {
    return DeletedMatches(
      records: listOf(json['records'], (it) => ExportedRecord.fromJson(it as Json)),
      meetings: listOf(json['meetings'], (it) => ExportedMeetings.fromJson(it as Json)),
      pace: listOf(json['pace'], (it) => ExportedPace.fromJson(it as Json)),
    );
  }

  final List<ExportedRecord> records;
  final List<ExportedMeetings> meetings;
  final List<ExportedPace> pace;

  Json toJson() => {
    'records': records,
    'meetings': meetings,
    'pace': pace,
  };
}

/// `password` is needed if the account has one.
final class Deletion {
  const Deletion({
    this.password,
  });

  factory Deletion.fromJson(Json json) {
    return Deletion(
      password: orNull(json['password'], (it) => it as String),
    );
  }

  final String? password;

  Json toJson() => {
    if (password != null) 'password': password,
  };
}

/// `last_seen_at` may be up to an hour behind. `current` marks the one that is asking.
final class Device {
  const Device({
    required this.id,
    required this.name,
    required this.createdAt,
    required this.lastSeenAt,
    required this.current,
  });

  factory Device.fromJson(Json json) {
    return Device(
      id: json['id'] as String,
      name: json['name'] as String,
      createdAt: DateTime.parse(json['created_at'] as String),
      lastSeenAt: DateTime.parse(json['last_seen_at'] as String),
      current: json['current'] as bool,
    );
  }

  final String id;
  final String name;
  final DateTime createdAt;
  final DateTime lastSeenAt;
  final bool current;

  Json toJson() => {
    'id': id,
    'name': name,
    'created_at': createdAt.toUtc().toIso8601String(),
    'last_seen_at': lastSeenAt.toUtc().toIso8601String(),
    'current': current,
  };
}

/// None of `turn` was legal at `version`. `reason` and `detail` are as for an illegal move.
final class DroppedPlan {
  const DroppedPlan({
    required this.version,
    required this.turn,
    required this.reason,
    required this.detail,
  });

  factory DroppedPlan.fromJson(Json json, String game) {
    return DroppedPlan(
      version: json['version'] as int,
      turn: listOf(json['turn'], (it) => GameAction.fromJson(it as Json, game)),
      reason: json['reason'] as String,
      detail: json['detail'] as String,
    );
  }

  final int version;
  final List<GameAction> turn;
  final String reason;
  final String detail;

  Json toJson() => {
    'version': version,
    'turn': turn,
    'reason': reason,
    'detail': detail,
  };
}

final class Entrant {
  const Entrant({
    this.child,
  });

  factory Entrant.fromJson(Json json) {
    return Entrant(
      child: orNull(json['child'], (it) => it as String),
    );
  }

  /// To act for your child instead.
  final String? child;

  Json toJson() => {
    if (child != null) 'child': child,
  };
}

final class Export {
  const Export({
    required this.defaultOrders,
    required this.invitations,
    required this.matches,
    required this.vacations,
    required this.phrases,
    required this.ratings,
    required this.openingRatings,
    required this.clubs,
    required this.leagueEntries,
    this.externalId,
    required this.lastUsedAt,
    this.warnedAt,
    required this.deletedMatches,
    required this.user,
    required this.generatedName,
    required this.formerNames,
    required this.seenLanguage,
    required this.appData,
    required this.devices,
    required this.blocks,
    this.friendCode,
    required this.friends,
    required this.friendRequests,
    required this.friendsRefused,
    required this.children,
    required this.guardians,
    required this.identities,
    required this.reports,
    required this.preferences,
    required this.notices,
  });

  factory Export.fromJson(Json json) {
    return Export(
      defaultOrders: mapOf(json['default_orders'], (it) => it as Json),
      invitations: listOf(json['invitations'], (it) => ExportedInvitation.fromJson(it as Json)),
      matches: listOf(json['matches'], (it) => ExportedMatch.fromJson(it as Json)),
      vacations: listOf(json['vacations'], (it) => ExportedVacation.fromJson(it as Json)),
      phrases: listOf(json['phrases'], (it) => ExportedPhrase.fromJson(it as Json)),
      ratings: mapOf(json['ratings'], (it) => Rating.fromJson(it as Json)),
      openingRatings: mapOf(json['opening_ratings'], (it) => Rating.fromJson(it as Json)),
      clubs: listOf(json['clubs'], (it) => ExportedMembership.fromJson(it as Json)),
      leagueEntries: listOf(json['league_entries'], (it) => ExportedEntry.fromJson(it as Json)),
      externalId: orNull(json['external_id'], (it) => it as String),
      lastUsedAt: DateTime.parse(json['last_used_at'] as String),
      warnedAt: orNull(json['warned_at'], (it) => DateTime.parse(it as String)),
      deletedMatches: DeletedMatches.fromJson(json['deleted_matches'] as Json),
      user: User.fromJson(json['user'] as Json),
      generatedName: json['generated_name'] as String,
      formerNames: listOf(json['former_names'], (it) => it as String),
      seenLanguage: json['seen_language'] as String,
      appData: listOf(json['app_data'], (it) => DataValue.fromJson(it as Json)),
      devices: listOf(json['devices'], (it) => ExportedDevice.fromJson(it as Json)),
      blocks: listOf(json['blocks'], (it) => ExportedBlock.fromJson(it as Json)),
      friendCode: orNull(json['friend_code'], (it) => it as String),
      friends: listOf(json['friends'], (it) => ExportedFriend.fromJson(it as Json)),
      friendRequests: listOf(json['friend_requests'], (it) => ExportedFriendRequest.fromJson(it as Json)),
      friendsRefused: listOf(json['friends_refused'], (it) => it as String),
      children: listOf(json['children'], (it) => it as String),
      guardians: listOf(json['guardians'], (it) => it as String),
      identities: listOf(json['identities'], (it) => Identity.fromJson(it as Json)),
      reports: listOf(json['reports'], (it) => ExportedReport.fromJson(it as Json)),
      preferences: Preferences.fromJson(json['preferences'] as Json),
      notices: listOf(json['notices'], (it) => ExportedNotice.fromJson(it as Json)),
    );
  }

  final Map<String, Json> defaultOrders;
  final List<ExportedInvitation> invitations;
  final List<ExportedMatch> matches;
  final List<ExportedVacation> vacations;
  final List<ExportedPhrase> phrases;
  final Map<String, Rating> ratings;
  /// As an earlier rating model, or matches that are deleted, left them.
  final Map<String, Rating> openingRatings;
  final List<ExportedMembership> clubs;
  final List<ExportedEntry> leagueEntries;
  /// Who you are to the operator's servers.
  final String? externalId;
  final DateTime lastUsedAt;
  /// When the warning went out that this account is unused.
  final DateTime? warnedAt;
  final DeletedMatches deletedMatches;
  final User user;
  final String generatedName;
  final List<String> formerNames;
  /// The one that your app last asked for.
  final String seenLanguage;
  final List<DataValue> appData;
  final List<ExportedDevice> devices;
  final List<ExportedBlock> blocks;
  final String? friendCode;
  final List<ExportedFriend> friends;
  final List<ExportedFriendRequest> friendRequests;
  /// Or whose friendship you ended.
  final List<String> friendsRefused;
  /// Each has an export of their own.
  final List<String> children;
  /// Those of your family, yourself aside.
  final List<String> guardians;
  final List<Identity> identities;
  final List<ExportedReport> reports;
  final Preferences preferences;
  final List<ExportedNotice> notices;

  Json toJson() => {
    'default_orders': defaultOrders,
    'invitations': invitations,
    'matches': matches,
    'vacations': vacations,
    'phrases': phrases,
    'ratings': ratings,
    'opening_ratings': openingRatings,
    'clubs': clubs,
    'league_entries': leagueEntries,
    'external_id': externalId,
    'last_used_at': lastUsedAt.toUtc().toIso8601String(),
    'warned_at': warnedAt?.toUtc().toIso8601String(),
    'deleted_matches': deletedMatches,
    'user': user,
    'generated_name': generatedName,
    'former_names': formerNames,
    'seen_language': seenLanguage,
    'app_data': appData,
    'devices': devices,
    'blocks': blocks,
    'friend_code': friendCode,
    'friends': friends,
    'friend_requests': friendRequests,
    'friends_refused': friendsRefused,
    'children': children,
    'guardians': guardians,
    'identities': identities,
    'reports': reports,
    'preferences': preferences,
    'notices': notices,
  };
}

final class ExportedBlock {
  const ExportedBlock({
    required this.player,
    required this.createdAt,
  });

  factory ExportedBlock.fromJson(Json json) {
    return ExportedBlock(
      player: json['player'] as String,
      createdAt: DateTime.parse(json['created_at'] as String),
    );
  }

  final String player;
  final DateTime createdAt;

  Json toJson() => {
    'player': player,
    'created_at': createdAt.toUtc().toIso8601String(),
  };
}

final class ExportedClubmate {
  const ExportedClubmate({
    required this.player,
    required this.name,
  });

  factory ExportedClubmate.fromJson(Json json) {
    return ExportedClubmate(
      player: json['player'] as String,
      name: json['name'] as String,
    );
  }

  final String player;
  final String name;

  Json toJson() => {
    'player': player,
    'name': name,
  };
}

final class ExportedDevice {
  const ExportedDevice({
    required this.id,
    required this.name,
    required this.createdAt,
    required this.lastSeenAt,
    required this.current,
    this.pushProvider,
    this.pushAddress,
  });

  factory ExportedDevice.fromJson(Json json) {
    return ExportedDevice(
      id: json['id'] as String,
      name: json['name'] as String,
      createdAt: DateTime.parse(json['created_at'] as String),
      lastSeenAt: DateTime.parse(json['last_seen_at'] as String),
      current: json['current'] as bool,
      pushProvider: orNull(json['push_provider'], (it) => it as String),
      pushAddress: orNull(json['push_address'], (it) => it as String),
    );
  }

  final String id;
  final String name;
  final DateTime createdAt;
  final DateTime lastSeenAt;
  final bool current;
  final String? pushProvider;
  final String? pushAddress;

  Json toJson() => {
    'id': id,
    'name': name,
    'created_at': createdAt.toUtc().toIso8601String(),
    'last_seen_at': lastSeenAt.toUtc().toIso8601String(),
    'current': current,
    'push_provider': pushProvider,
    'push_address': pushAddress,
  };
}

final class ExportedEntry {
  const ExportedEntry({
    required this.league,
    required this.createdAt,
    this.group,
    this.leftAt,
  });

  factory ExportedEntry.fromJson(Json json) {
    return ExportedEntry(
      league: json['league'] as String,
      createdAt: DateTime.parse(json['created_at'] as String),
      group: orNull(json['group'], (it) => it as int),
      leftAt: orNull(json['left_at'], (it) => DateTime.parse(it as String)),
    );
  }

  final String league;
  final DateTime createdAt;
  final int? group;
  final DateTime? leftAt;

  Json toJson() => {
    'league': league,
    'created_at': createdAt.toUtc().toIso8601String(),
    'group': group,
    'left_at': leftAt?.toUtc().toIso8601String(),
  };
}

final class ExportedFriend {
  const ExportedFriend({
    required this.player,
    required this.createdAt,
    this.name,
  });

  factory ExportedFriend.fromJson(Json json) {
    return ExportedFriend(
      player: json['player'] as String,
      createdAt: DateTime.parse(json['created_at'] as String),
      name: orNull(json['name'], (it) => it as String),
    );
  }

  final String player;
  final DateTime createdAt;
  /// For a child, the name that they see.
  final String? name;

  Json toJson() => {
    'player': player,
    'created_at': createdAt.toUtc().toIso8601String(),
    'name': name,
  };
}

final class ExportedFriendRequest {
  const ExportedFriendRequest({
    required this.child,
    required this.asker,
    required this.createdAt,
  });

  factory ExportedFriendRequest.fromJson(Json json) {
    return ExportedFriendRequest(
      child: json['child'] as String,
      asker: json['asker'] as String,
      createdAt: DateTime.parse(json['created_at'] as String),
    );
  }

  final String child;
  final String asker;
  final DateTime createdAt;

  Json toJson() => {
    'child': child,
    'asker': asker,
    'created_at': createdAt.toUtc().toIso8601String(),
  };
}

final class ExportedInvitation {
  const ExportedInvitation({
    required this.match,
    required this.player,
    this.sender,
    required this.status,
    required this.createdAt,
  });

  factory ExportedInvitation.fromJson(Json json) {
    return ExportedInvitation(
      match: json['match'] as String,
      player: json['player'] as String,
      sender: orNull(json['sender'], (it) => it as String),
      status: json['status'] as String,
      createdAt: DateTime.parse(json['created_at'] as String),
    );
  }

  final String match;
  final String player;
  final String? sender;
  final String status;
  final DateTime createdAt;

  Json toJson() => {
    'match': match,
    'player': player,
    'sender': sender,
    'status': status,
    'created_at': createdAt.toUtc().toIso8601String(),
  };
}

/// `moves` are those of your own seat.
final class ExportedMatch {
  const ExportedMatch({
    required this.match,
    required this.orders,
    required this.moves,
    required this.plan,
    this.droppedPlan,
    required this.planHistory,
  });

  factory ExportedMatch.fromJson(Json json) {
    final game = (json['match'] as Json)['game'] as String;
    return ExportedMatch(
      match: MatchSummary.fromJson(json['match'] as Json),
      orders: json['orders'] as Json,
      moves: listOf(json['moves'], (it) => ExportedMove.fromJson(it as Json, game)),
      plan: listOf(json['plan'], (it) => listOf(it, (it) => GameAction.fromJson(it as Json, game))),
      droppedPlan: orNull(json['dropped_plan'], (it) => DroppedPlan.fromJson(it as Json, game)),
      planHistory: listOf(json['plan_history'], (it) => DroppedPlan.fromJson(it as Json, game)),
    );
  }

  final MatchSummary match;
  final Json orders;
  final List<ExportedMove> moves;
  final List<List<GameAction>> plan;
  final DroppedPlan? droppedPlan;
  final List<DroppedPlan> planHistory;

  Json toJson() => {
    'match': match,
    'orders': orders,
    'moves': moves,
    'plan': plan,
    'dropped_plan': droppedPlan,
    'plan_history': planHistory,
  };
}

/// `ahead` is how often you ranked above them.
final class ExportedMeetings {
  const ExportedMeetings({
    required this.opponent,
    required this.game,
    required this.played,
    required this.ahead,
    required this.behind,
  });

  factory ExportedMeetings.fromJson(Json json) {
    return ExportedMeetings(
      opponent: json['opponent'] as String,
      game: json['game'] as String,
      played: json['played'] as int,
      ahead: json['ahead'] as int,
      behind: json['behind'] as int,
    );
  }

  final String opponent;
  final String game;
  final int played;
  final int ahead;
  final int behind;

  Json toJson() => {
    'opponent': opponent,
    'game': game,
    'played': played,
    'ahead': ahead,
    'behind': behind,
  };
}

final class ExportedMembership {
  const ExportedMembership({
    required this.club,
    required this.name,
    required this.createdAt,
    this.admittedAt,
    this.leadsSince,
    required this.clubmates,
  });

  factory ExportedMembership.fromJson(Json json) {
    return ExportedMembership(
      club: json['club'] as String,
      name: json['name'] as String,
      createdAt: DateTime.parse(json['created_at'] as String),
      admittedAt: orNull(json['admitted_at'], (it) => DateTime.parse(it as String)),
      leadsSince: orNull(json['leads_since'], (it) => DateTime.parse(it as String)),
      clubmates: listOf(json['clubmates'], (it) => ExportedClubmate.fromJson(it as Json)),
    );
  }

  final String club;
  final String name;
  final DateTime createdAt;
  final DateTime? admittedAt;
  final DateTime? leadsSince;
  /// For a child, the names that were approved.
  final List<ExportedClubmate> clubmates;

  Json toJson() => {
    'club': club,
    'name': name,
    'created_at': createdAt.toUtc().toIso8601String(),
    'admitted_at': admittedAt?.toUtc().toIso8601String(),
    'leads_since': leadsSince?.toUtc().toIso8601String(),
    'clubmates': clubmates,
  };
}

final class ExportedMove {
  const ExportedMove({
    required this.number,
    required this.by,
    required this.action,
    required this.at,
  });

  factory ExportedMove.fromJson(Json json, String game) {
    return ExportedMove(
      number: json['number'] as int,
      by: json['by'] as String,
      action: LoggedAction.fromJson(json['action'] as Json, game),
      at: DateTime.parse(json['at'] as String),
    );
  }

  final int number;
  final String by;
  final LoggedAction action;
  final DateTime at;

  Json toJson() => {
    'number': number,
    'by': by,
    'action': action,
    'at': at.toUtc().toIso8601String(),
  };
}

final class ExportedNotice {
  const ExportedNotice({
    required this.kind,
    this.match,
    required this.text,
    required this.createdAt,
    required this.read,
  });

  factory ExportedNotice.fromJson(Json json) {
    return ExportedNotice(
      kind: json['kind'] as String,
      match: orNull(json['match'], (it) => it as String),
      text: json['text'] as String,
      createdAt: DateTime.parse(json['created_at'] as String),
      read: json['read'] as bool,
    );
  }

  final String kind;
  final String? match;
  final String text;
  final DateTime createdAt;
  final bool read;

  Json toJson() => {
    'kind': kind,
    'match': match,
    'text': text,
    'created_at': createdAt.toUtc().toIso8601String(),
    'read': read,
  };
}

/// A turn that timed out is null.
final class ExportedPace {
  const ExportedPace({
    required this.startedAt,
    required this.turnSeconds,
  });

  factory ExportedPace.fromJson(Json json) {
    return ExportedPace(
      startedAt: DateTime.parse(json['started_at'] as String),
      turnSeconds: listOf(json['turn_seconds'], (it) => orNull(it, (it) => it as num)),
    );
  }

  final DateTime startedAt;
  final List<num?> turnSeconds;

  Json toJson() => {
    'started_at': startedAt.toUtc().toIso8601String(),
    'turn_seconds': turnSeconds,
  };
}

final class ExportedPhrase {
  const ExportedPhrase({
    required this.match,
    required this.phrase,
    required this.at,
  });

  factory ExportedPhrase.fromJson(Json json) {
    return ExportedPhrase(
      match: json['match'] as String,
      phrase: json['phrase'] as String,
      at: DateTime.parse(json['at'] as String),
    );
  }

  final String match;
  final String phrase;
  final DateTime at;

  Json toJson() => {
    'match': match,
    'phrase': phrase,
    'at': at.toUtc().toIso8601String(),
  };
}

final class ExportedRecord {
  const ExportedRecord({
    required this.game,
    required this.withPeople,
    required this.played,
    required this.won,
  });

  factory ExportedRecord.fromJson(Json json) {
    return ExportedRecord(
      game: json['game'] as String,
      withPeople: json['with_people'] as bool,
      played: json['played'] as int,
      won: json['won'] as int,
    );
  }

  final String game;
  final bool withPeople;
  final int played;
  final int won;

  Json toJson() => {
    'game': game,
    'with_people': withPeople,
    'played': played,
    'won': won,
  };
}

final class ExportedReport {
  const ExportedReport({
    required this.player,
    required this.reason,
    this.match,
    required this.createdAt,
    this.club,
  });

  factory ExportedReport.fromJson(Json json) {
    return ExportedReport(
      player: json['player'] as String,
      reason: json['reason'] as String,
      match: orNull(json['match'], (it) => it as String),
      createdAt: DateTime.parse(json['created_at'] as String),
      club: orNull(json['club'], (it) => it as String),
    );
  }

  final String player;
  final String reason;
  final String? match;
  final DateTime createdAt;
  final String? club;

  Json toJson() => {
    'player': player,
    'reason': reason,
    'match': match,
    'created_at': createdAt.toUtc().toIso8601String(),
    'club': club,
  };
}

final class ExportedVacation {
  const ExportedVacation({
    required this.start,
    required this.end,
  });

  factory ExportedVacation.fromJson(Json json) {
    return ExportedVacation(
      start: DateTime.parse(json['start'] as String),
      end: DateTime.parse(json['end'] as String),
    );
  }

  final DateTime start;
  final DateTime end;

  Json toJson() => {
    'start': start.toUtc().toIso8601String(),
    'end': end.toUtc().toIso8601String(),
  };
}

/// `commitment` is the SHA-256 of the seed, which is shown once the match is over. Both hex.
final class Fairness {
  const Fairness({
    required this.commitment,
    this.seed,
    required this.chosen,
  });

  factory Fairness.fromJson(Json json) {
    return Fairness(
      commitment: json['commitment'] as String,
      seed: orNull(json['seed'], (it) => it as String),
      chosen: json['chosen'] as bool,
    );
  }

  final String commitment;
  final String? seed;
  /// The operator chose the seed, and can know every card. Say so.
  final bool chosen;

  Json toJson() => {
    'commitment': commitment,
    'seed': seed,
    'chosen': chosen,
  };
}

/// `guardians` are in the order that they joined. An adult with no family is alone in it.
final class Family {
  const Family({
    required this.guardians,
    required this.children,
  });

  factory Family.fromJson(Json json) {
    return Family(
      guardians: listOf(json['guardians'], (it) => Player.fromJson(it as Json)),
      children: listOf(json['children'], (it) => Player.fromJson(it as Json)),
    );
  }

  final List<Player> guardians;
  final List<Player> children;

  Json toJson() => {
    'guardians': guardians,
    'children': children,
  };
}

/// `password` is your own. A code is read whatever its case, spaces or dashes.
final class FamilyInvitation {
  const FamilyInvitation({
    required this.code,
    this.password,
  });

  factory FamilyInvitation.fromJson(Json json) {
    return FamilyInvitation(
      code: json['code'] as String,
      password: orNull(json['password'], (it) => it as String),
    );
  }

  final String code;
  final String? password;

  Json toJson() => {
    'code': code,
    if (password != null) 'password': password,
  };
}

/// `field` is a dotted path, such as `clock.turn_seconds`; it is empty for the whole body.
final class FieldError {
  const FieldError({
    required this.field,
    required this.code,
    required this.message,
  });

  factory FieldError.fromJson(Json json) {
    return FieldError(
      field: json['field'] as String,
      code: json['code'] as String,
      message: json['message'] as String,
    );
  }

  final String field;
  final String code;
  final String message;

  Json toJson() => {
    'field': field,
    'code': code,
    'message': message,
  };
}

final class ForgottenPassword {
  const ForgottenPassword({
    required this.email,
  });

  factory ForgottenPassword.fromJson(Json json) {
    return ForgottenPassword(
      email: json['email'] as String,
    );
  }

  final String email;

  Json toJson() => {
    'email': email,
  };
}

/// The table just after the event at this index of the move's `events`. `text` may be empty.
final class Frame {
  const Frame({
    required this.event,
    required this.text,
    required this.view,
  });

  factory Frame.fromJson(Json json, String game) {
    return Frame(
      event: json['event'] as int,
      text: json['text'] as String,
      view: GameView.fromJson(json['view'] as Json, game),
    );
  }

  final int event;
  final String text;
  final GameView view;

  Json toJson() => {
    'event': event,
    'text': text,
    'view': view,
  };
}

/// While it is `pending`, it is only a request, which waits for a child's guardian.
final class Friend {
  const Friend({
    required this.player,
    required this.createdAt,
    required this.pending,
  });

  factory Friend.fromJson(Json json) {
    return Friend(
      player: Player.fromJson(json['player'] as Json),
      createdAt: DateTime.parse(json['created_at'] as String),
      pending: json['pending'] as bool,
    );
  }

  final Player player;
  final DateTime createdAt;
  final bool pending;

  Json toJson() => {
    'player': player,
    'created_at': createdAt.toUtc().toIso8601String(),
    'pending': pending,
  };
}

/// A code is read whatever its case, spaces or dashes. A guardian who types one for their
/// child may add a `name`. Else it is the owner's present one.
final class FriendCode {
  const FriendCode({
    required this.code,
    this.name,
  });

  factory FriendCode.fromJson(Json json) {
    return FriendCode(
      code: json['code'] as String,
      name: orNull(json['name'], (it) => it as String),
    );
  }

  final String code;
  final String? name;

  Json toJson() => {
    'code': code,
    if (name != null) 'name': name,
  };
}

final class FriendName {
  const FriendName({
    required this.name,
  });

  factory FriendName.fromJson(Json json) {
    return FriendName(
      name: json['name'] as String,
    );
  }

  /// What your child sees.
  final String name;

  Json toJson() => {
    'name': name,
  };
}

/// If the asker is a child, `guardians` are all of theirs, and `guardian` the first.
final class FriendRequest {
  const FriendRequest({
    required this.player,
    this.guardian,
    required this.guardians,
    required this.createdAt,
  });

  factory FriendRequest.fromJson(Json json) {
    return FriendRequest(
      player: Player.fromJson(json['player'] as Json),
      guardian: orNull(json['guardian'], (it) => Player.fromJson(it as Json)),
      guardians: listOf(json['guardians'], (it) => Player.fromJson(it as Json)),
      createdAt: DateTime.parse(json['created_at'] as String),
    );
  }

  final Player player;
  final Player? guardian;
  final List<Player> guardians;
  final DateTime createdAt;

  Json toJson() => {
    'player': player,
    'guardian': guardian,
    'guardians': guardians,
    'created_at': createdAt.toUtc().toIso8601String(),
  };
}

/// The schemas are JSON Schemas: of a new match's `options`, and of standing orders.
final class Game {
  const Game({
    required this.slug,
    required this.name,
    required this.minSeats,
    required this.maxSeats,
    required this.rulesVersion,
    required this.optionsSchema,
    required this.ordersSchema,
    required this.firstDeck,
    required this.presets,
    required this.pieceNames,
    required this.scoreNames,
  });

  factory Game.fromJson(Json json) {
    final game = json['slug'] as String;
    return Game(
      slug: json['slug'] as String,
      name: json['name'] as String,
      minSeats: json['min_seats'] as int,
      maxSeats: json['max_seats'] as int,
      rulesVersion: json['rules_version'] as int,
      optionsSchema: json['options_schema'] as Json,
      ordersSchema: json['orders_schema'] as Json,
      firstDeck: listOf(json['first_deck'], (it) => it as String),
      presets: listOf(json['presets'], (it) => Preset.fromJson(it as Json, game)),
      pieceNames: mapOf(json['piece_names'], (it) => it as String),
      scoreNames: mapOf(json['score_names'], (it) => it as String),
    );
  }

  final String slug;
  final String name;
  final int minSeats;
  final int maxSeats;
  final int rulesVersion;
  final Json optionsSchema;
  final Json ordersSchema;
  /// What the deal shuffles first, in order.
  final List<String> firstDeck;
  final List<Preset> presets;
  /// What to call the codes in a view.
  final Map<String, String> pieceNames;
  /// What to call the parts of a score.
  final Map<String, String> scoreNames;

  Json toJson() => {
    'slug': slug,
    'name': name,
    'min_seats': minSeats,
    'max_seats': maxSeats,
    'rules_version': rulesVersion,
    'options_schema': optionsSchema,
    'orders_schema': ordersSchema,
    'first_deck': firstDeck,
    'presets': presets,
    'piece_names': pieceNames,
    'score_names': scoreNames,
  };
}

/// By default, a whole turn's time for each opponent who is waited on.
final class Gift {
  const Gift({
    this.seat,
    this.seconds,
  });

  factory Gift.fromJson(Json json) {
    return Gift(
      seat: orNull(json['seat'], (it) => it as int),
      seconds: orNull(json['seconds'], (it) => it as int),
    );
  }

  final int? seat;
  final int? seconds;

  Json toJson() => {
    if (seat != null) 'seat': seat,
    if (seconds != null) 'seconds': seconds,
  };
}

/// Your finished matches together, rated or not. `ahead` is how often they ranked above you.
final class HeadToHead {
  const HeadToHead({
    required this.played,
    required this.ahead,
    required this.behind,
  });

  factory HeadToHead.fromJson(Json json) {
    return HeadToHead(
      played: json['played'] as int,
      ahead: json['ahead'] as int,
      behind: json['behind'] as int,
    );
  }

  final int played;
  final int ahead;
  final int behind;

  Json toJson() => {
    'played': played,
    'ahead': ahead,
    'behind': behind,
  };
}

/// `subject` is the provider's id for you.
final class Identity {
  const Identity({
    required this.provider,
    required this.subject,
    required this.createdAt,
  });

  factory Identity.fromJson(Json json) {
    return Identity(
      provider: IdentityProvider(json['provider'] as String),
      subject: json['subject'] as String,
      createdAt: DateTime.parse(json['created_at'] as String),
    );
  }

  final IdentityProvider provider;
  final String subject;
  final DateTime createdAt;

  Json toJson() => {
    'provider': provider,
    'subject': subject,
    'created_at': createdAt.toUtc().toIso8601String(),
  };
}

/// Give the provider the SHA-256 of `nonce`, in hex. Linking needs any `password`.
final class IdentityToken {
  const IdentityToken({
    required this.idToken,
    required this.nonce,
    this.password,
    this.deviceName,
  });

  factory IdentityToken.fromJson(Json json) {
    return IdentityToken(
      idToken: json['id_token'] as String,
      nonce: json['nonce'] as String,
      password: orNull(json['password'], (it) => it as String),
      deviceName: orNull(json['device_name'], (it) => it as String),
    );
  }

  final String idToken;
  final String nonce;
  final String? password;
  final String? deviceName;

  Json toJson() => {
    'id_token': idToken,
    'nonce': nonce,
    if (password != null) 'password': password,
    if (deviceName != null) 'device_name': deviceName,
  };
}

final class Invitation {
  const Invitation({
    required this.match,
    required this.sender,
    required this.createdAt,
  });

  factory Invitation.fromJson(Json json) {
    return Invitation(
      match: MatchSummary.fromJson(json['match'] as Json),
      sender: Player.fromJson(json['sender'] as Json),
      createdAt: DateTime.parse(json['created_at'] as String),
    );
  }

  final MatchSummary match;
  final Player sender;
  final DateTime createdAt;

  Json toJson() => {
    'match': match,
    'sender': sender,
    'created_at': createdAt.toUtc().toIso8601String(),
  };
}

/// A code is read whatever its case, spaces or dashes.
final class JoinClub {
  const JoinClub({
    required this.code,
    this.child,
    this.clubName,
  });

  factory JoinClub.fromJson(Json json) {
    return JoinClub(
      code: json['code'] as String,
      child: orNull(json['child'], (it) => it as String),
      clubName: orNull(json['club_name'], (it) => it as String),
    );
  }

  final String code;
  /// To ask for your child instead.
  final String? child;
  /// What your child will see. Send the `name` that you were shown.
  final String? clubName;

  Json toJson() => {
    'code': code,
    if (child != null) 'child': child,
    if (clubName != null) 'club_name': clubName,
  };
}

/// A code is read whatever its case, spaces or dashes.
final class JoinCode {
  const JoinCode({
    required this.code,
  });

  factory JoinCode.fromJson(Json json) {
    return JoinCode(
      code: json['code'] as String,
    );
  }

  final String code;

  Json toJson() => {
    'code': code,
  };
}

/// What a join code is for. It names nobody.
final class JoinPreview {
  const JoinPreview({
    required this.code,
    required this.game,
    required this.status,
    required this.seatCount,
    required this.freeSeats,
    required this.clock,
    required this.options,
    required this.rated,
  });

  factory JoinPreview.fromJson(Json json) {
    final game = json['game'] as String;
    return JoinPreview(
      code: json['code'] as String,
      game: json['game'] as String,
      status: MatchStatus(json['status'] as String),
      seatCount: json['seat_count'] as int,
      freeSeats: json['free_seats'] as int,
      clock: Clock.fromJson(json['clock'] as Json),
      options: GameOptions.fromJson(json['options'] as Json, game),
      rated: json['rated'] as bool,
    );
  }

  final String code;
  final String game;
  final MatchStatus status;
  final int seatCount;
  final int freeSeats;
  final Clock clock;
  final GameOptions options;
  final bool rated;

  Json toJson() => {
    'code': code,
    'game': game,
    'status': status,
    'seat_count': seatCount,
    'free_seats': freeSeats,
    'clock': clock,
    'options': options,
    'rated': rated,
  };
}

/// `you` is null until a rated match of yours has counted.
final class Leaderboard {
  const Leaderboard({
    required this.results,
    this.next,
    this.you,
  });

  factory Leaderboard.fromJson(Json json) {
    return Leaderboard(
      results: listOf(json['results'], (it) => Standing.fromJson(it as Json)),
      next: orNull(json['next'], (it) => it as String),
      you: orNull(json['you'], (it) => OwnStanding.fromJson(it as Json)),
    );
  }

  final List<Standing> results;
  /// The next page's URL.
  final String? next;
  final OwnStanding? you;

  Json toJson() => {
    'results': results,
    'next': next,
    'you': you,
  };
}

/// `starting` is true from the start until every match is dealt. `standings` are by group and
/// place, and leave out any of the `entrants` with nobody to play. Children are listed only
/// for each other, their guardians and the club's leaders.
final class League {
  const League({
    required this.id,
    required this.club,
    required this.game,
    required this.status,
    required this.options,
    required this.clock,
    required this.createdAt,
    this.startedAt,
    required this.endsAt,
    this.endedAt,
    this.warning,
    required this.starting,
    required this.entrants,
    required this.standings,
  });

  factory League.fromJson(Json json) {
    final game = json['game'] as String;
    return League(
      id: json['id'] as String,
      club: json['club'] as String,
      game: json['game'] as String,
      status: LeagueStatus(json['status'] as String),
      options: GameOptions.fromJson(json['options'] as Json, game),
      clock: Clock.fromJson(json['clock'] as Json),
      createdAt: DateTime.parse(json['created_at'] as String),
      startedAt: orNull(json['started_at'], (it) => DateTime.parse(it as String)),
      endsAt: DateTime.parse(json['ends_at'] as String),
      endedAt: orNull(json['ended_at'], (it) => DateTime.parse(it as String)),
      warning: orNull(json['warning'], (it) => it as String),
      starting: json['starting'] as bool,
      entrants: listOf(json['entrants'], (it) => Player.fromJson(it as Json)),
      standings: listOf(json['standings'], (it) => LeagueStanding.fromJson(it as Json)),
    );
  }

  final String id;
  final String club;
  final String game;
  final LeagueStatus status;
  final GameOptions options;
  final Clock clock;
  final DateTime createdAt;
  final DateTime? startedAt;
  final DateTime endsAt;
  final DateTime? endedAt;
  final String? warning;
  final bool starting;
  final List<Player> entrants;
  final List<LeagueStanding> standings;

  Json toJson() => {
    'id': id,
    'club': club,
    'game': game,
    'status': status,
    'options': options,
    'clock': clock,
    'created_at': createdAt.toUtc().toIso8601String(),
    'started_at': startedAt?.toUtc().toIso8601String(),
    'ends_at': endsAt.toUtc().toIso8601String(),
    'ended_at': endedAt?.toUtc().toIso8601String(),
    'warning': warning,
    'starting': starting,
    'entrants': entrants,
    'standings': standings,
  };
}

/// A win gives 2 points and a tie 1. Somebody who has `left` forfeited the rest.
final class LeagueStanding {
  const LeagueStanding({
    required this.player,
    required this.group,
    required this.place,
    required this.points,
    required this.played,
    required this.won,
    required this.tied,
    required this.lost,
    required this.left,
  });

  factory LeagueStanding.fromJson(Json json) {
    return LeagueStanding(
      player: Player.fromJson(json['player'] as Json),
      group: json['group'] as int,
      place: json['place'] as int,
      points: json['points'] as int,
      played: json['played'] as int,
      won: json['won'] as int,
      tied: json['tied'] as int,
      lost: json['lost'] as int,
      left: json['left'] as bool,
    );
  }

  final Player player;
  final int group;
  /// In the group. It can be shared.
  final int place;
  final int points;
  final int played;
  final int won;
  final int tied;
  final int lost;
  final bool left;

  Json toJson() => {
    'player': player,
    'group': group,
    'place': place,
    'points': points,
    'played': played,
    'won': won,
    'tied': tied,
    'lost': lost,
    'left': left,
  };
}

/// `warning` says, in your language, if matches are unlikely to finish by `ends_at`.
final class LeagueSummary {
  const LeagueSummary({
    required this.id,
    required this.club,
    required this.game,
    required this.status,
    required this.options,
    required this.clock,
    required this.createdAt,
    this.startedAt,
    required this.endsAt,
    this.endedAt,
    this.warning,
  });

  factory LeagueSummary.fromJson(Json json) {
    final game = json['game'] as String;
    return LeagueSummary(
      id: json['id'] as String,
      club: json['club'] as String,
      game: json['game'] as String,
      status: LeagueStatus(json['status'] as String),
      options: GameOptions.fromJson(json['options'] as Json, game),
      clock: Clock.fromJson(json['clock'] as Json),
      createdAt: DateTime.parse(json['created_at'] as String),
      startedAt: orNull(json['started_at'], (it) => DateTime.parse(it as String)),
      endsAt: DateTime.parse(json['ends_at'] as String),
      endedAt: orNull(json['ended_at'], (it) => DateTime.parse(it as String)),
      warning: orNull(json['warning'], (it) => it as String),
    );
  }

  final String id;
  final String club;
  final String game;
  final LeagueStatus status;
  final GameOptions options;
  final Clock clock;
  final DateTime createdAt;
  final DateTime? startedAt;
  final DateTime endsAt;
  final DateTime? endedAt;
  final String? warning;

  Json toJson() => {
    'id': id,
    'club': club,
    'game': game,
    'status': status,
    'options': options,
    'clock': clock,
    'created_at': createdAt.toUtc().toIso8601String(),
    'started_at': startedAt?.toUtc().toIso8601String(),
    'ends_at': endsAt.toUtc().toIso8601String(),
    'ended_at': endedAt?.toUtc().toIso8601String(),
    'warning': warning,
  };
}

/// `deadline` is your own. `updated_at` also shows changes that are not moves.
final class LiveMatch {
  const LiveMatch({
    required this.id,
    required this.game,
    required this.status,
    required this.version,
    required this.updatedAt,
    required this.myTurn,
    this.deadline,
  });

  factory LiveMatch.fromJson(Json json) {
    return LiveMatch(
      id: json['id'] as String,
      game: json['game'] as String,
      status: MatchStatus(json['status'] as String),
      version: json['version'] as int,
      updatedAt: DateTime.parse(json['updated_at'] as String),
      myTurn: json['my_turn'] as bool,
      deadline: orNull(json['deadline'], (it) => DateTime.parse(it as String)),
    );
  }

  final String id;
  final String game;
  final MatchStatus status;
  final int version;
  final DateTime updatedAt;
  final bool myTurn;
  final DateTime? deadline;

  Json toJson() => {
    'id': id,
    'game': game,
    'status': status,
    'version': version,
    'updated_at': updatedAt.toUtc().toIso8601String(),
    'my_turn': myTurn,
    'deadline': deadline?.toUtc().toIso8601String(),
  };
}

/// A match as the caller may see it. `view` is null before the start.
final class GameMatch {
  const GameMatch({
    required this.id,
    required this.game,
    required this.status,
    required this.version,
    required this.visibility,
    this.joinCode,
    this.joinUrl,
    required this.host,
    required this.seatCount,
    required this.seating,
    required this.rulesVersion,
    required this.createdAt,
    this.startedAt,
    this.endedAt,
    required this.updatedAt,
    required this.pausedByStaff,
    this.pausedUntil,
    this.nudgedAt,
    required this.options,
    required this.clock,
    required this.seats,
    required this.invited,
    required this.freeSeats,
    this.rematch,
    this.rematchOf,
    this.successor,
    this.you,
    required this.waitingOn,
    required this.fairness,
    required this.rated,
    this.ratingStatus,
    required this.phrasesHeard,
    required this.phrasesMuted,
    this.league,
    this.view,
    required this.legalActions,
  });

  factory GameMatch.fromJson(Json json) {
    final game = json['game'] as String;
    return GameMatch(
      id: json['id'] as String,
      game: json['game'] as String,
      status: MatchStatus(json['status'] as String),
      version: json['version'] as int,
      visibility: MatchVisibility(json['visibility'] as String),
      joinCode: orNull(json['join_code'], (it) => it as String),
      joinUrl: orNull(json['join_url'], (it) => it as String),
      host: Player.fromJson(json['host'] as Json),
      seatCount: json['seat_count'] as int,
      seating: MatchSeating(json['seating'] as String),
      rulesVersion: json['rules_version'] as int,
      createdAt: DateTime.parse(json['created_at'] as String),
      startedAt: orNull(json['started_at'], (it) => DateTime.parse(it as String)),
      endedAt: orNull(json['ended_at'], (it) => DateTime.parse(it as String)),
      updatedAt: DateTime.parse(json['updated_at'] as String),
      pausedByStaff: json['paused_by_staff'] as bool,
      pausedUntil: orNull(json['paused_until'], (it) => DateTime.parse(it as String)),
      nudgedAt: orNull(json['nudged_at'], (it) => DateTime.parse(it as String)),
      options: GameOptions.fromJson(json['options'] as Json, game),
      clock: Clock.fromJson(json['clock'] as Json),
      seats: listOf(json['seats'], (it) => Seat.fromJson(it as Json)),
      invited: listOf(json['invited'], (it) => Player.fromJson(it as Json)),
      freeSeats: json['free_seats'] as int,
      rematch: orNull(json['rematch'], (it) => it as String),
      rematchOf: orNull(json['rematch_of'], (it) => it as String),
      successor: orNull(json['successor'], (it) => it as String),
      you: orNull(json['you'], (it) => it as int),
      waitingOn: listOf(json['waiting_on'], (it) => Question.fromJson(it as Json)),
      fairness: Fairness.fromJson(json['fairness'] as Json),
      rated: json['rated'] as bool,
      ratingStatus: orNull(json['rating_status'], (it) => MatchRatingStatus(it as String)),
      phrasesHeard: json['phrases_heard'] as int,
      phrasesMuted: json['phrases_muted'] as bool,
      league: orNull(json['league'], (it) => it as String),
      view: orNull(json['view'], (it) => GameView.fromJson(it as Json, game)),
      legalActions: listOf(json['legal_actions'], (it) => GameAction.fromJson(it as Json, game)),
    );
  }

  final String id;
  final String game;
  final MatchStatus status;
  final int version;
  final MatchVisibility visibility;
  final String? joinCode;
  final String? joinUrl;
  final Player host;
  final int seatCount;
  final MatchSeating seating;
  final int rulesVersion;
  final DateTime createdAt;
  final DateTime? startedAt;
  final DateTime? endedAt;
  final DateTime updatedAt;
  final bool pausedByStaff;
  /// When a players' pause ends by itself.
  final DateTime? pausedUntil;
  final DateTime? nudgedAt;
  final GameOptions options;
  final Clock clock;
  final List<Seat> seats;
  final List<Player> invited;
  final int freeSeats;
  final String? rematch;
  final String? rematchOf;
  /// The match into which this lobby was merged.
  final String? successor;
  final int? you;
  final List<Question> waitingOn;
  final Fairness fairness;
  final bool rated;
  /// Once a rated match is over.
  final MatchRatingStatus? ratingStatus;
  /// When it rises, fetch the phrases again.
  final int phrasesHeard;
  final bool phrasesMuted;
  /// If set, players cannot pause it, or call it off alone.
  final String? league;
  final GameView? view;
  final List<GameAction> legalActions;

  Json toJson() => {
    'id': id,
    'game': game,
    'status': status,
    'version': version,
    'visibility': visibility,
    'join_code': joinCode,
    'join_url': joinUrl,
    'host': host,
    'seat_count': seatCount,
    'seating': seating,
    'rules_version': rulesVersion,
    'created_at': createdAt.toUtc().toIso8601String(),
    'started_at': startedAt?.toUtc().toIso8601String(),
    'ended_at': endedAt?.toUtc().toIso8601String(),
    'updated_at': updatedAt.toUtc().toIso8601String(),
    'paused_by_staff': pausedByStaff,
    'paused_until': pausedUntil?.toUtc().toIso8601String(),
    'nudged_at': nudgedAt?.toUtc().toIso8601String(),
    'options': options,
    'clock': clock,
    'seats': seats,
    'invited': invited,
    'free_seats': freeSeats,
    'rematch': rematch,
    'rematch_of': rematchOf,
    'successor': successor,
    'you': you,
    'waiting_on': waitingOn,
    'fairness': fairness,
    'rated': rated,
    'rating_status': ratingStatus,
    'phrases_heard': phrasesHeard,
    'phrases_muted': phrasesMuted,
    'league': league,
    'view': view,
    'legal_actions': legalActions,
  };
}

/// A match without its table. A seat is held for each of `invited`. A spectator sees no
/// `invited`, `join_code` or rematch, but a guardian who watches sees the first two as their
/// child does. `rematch` is set while you are seated or invited in it, and `rematch_of` if
/// you can open it.
final class MatchSummary {
  const MatchSummary({
    required this.id,
    required this.game,
    required this.status,
    required this.version,
    required this.visibility,
    this.joinCode,
    this.joinUrl,
    required this.host,
    required this.seatCount,
    required this.seating,
    required this.rulesVersion,
    required this.createdAt,
    this.startedAt,
    this.endedAt,
    required this.updatedAt,
    required this.pausedByStaff,
    this.pausedUntil,
    this.nudgedAt,
    required this.options,
    required this.clock,
    required this.seats,
    required this.invited,
    required this.freeSeats,
    this.rematch,
    this.rematchOf,
    this.successor,
    this.you,
    required this.waitingOn,
    required this.fairness,
    required this.rated,
    this.ratingStatus,
    required this.phrasesHeard,
    required this.phrasesMuted,
    this.league,
  });

  factory MatchSummary.fromJson(Json json) {
    final game = json['game'] as String;
    return MatchSummary(
      id: json['id'] as String,
      game: json['game'] as String,
      status: MatchStatus(json['status'] as String),
      version: json['version'] as int,
      visibility: MatchVisibility(json['visibility'] as String),
      joinCode: orNull(json['join_code'], (it) => it as String),
      joinUrl: orNull(json['join_url'], (it) => it as String),
      host: Player.fromJson(json['host'] as Json),
      seatCount: json['seat_count'] as int,
      seating: MatchSeating(json['seating'] as String),
      rulesVersion: json['rules_version'] as int,
      createdAt: DateTime.parse(json['created_at'] as String),
      startedAt: orNull(json['started_at'], (it) => DateTime.parse(it as String)),
      endedAt: orNull(json['ended_at'], (it) => DateTime.parse(it as String)),
      updatedAt: DateTime.parse(json['updated_at'] as String),
      pausedByStaff: json['paused_by_staff'] as bool,
      pausedUntil: orNull(json['paused_until'], (it) => DateTime.parse(it as String)),
      nudgedAt: orNull(json['nudged_at'], (it) => DateTime.parse(it as String)),
      options: GameOptions.fromJson(json['options'] as Json, game),
      clock: Clock.fromJson(json['clock'] as Json),
      seats: listOf(json['seats'], (it) => Seat.fromJson(it as Json)),
      invited: listOf(json['invited'], (it) => Player.fromJson(it as Json)),
      freeSeats: json['free_seats'] as int,
      rematch: orNull(json['rematch'], (it) => it as String),
      rematchOf: orNull(json['rematch_of'], (it) => it as String),
      successor: orNull(json['successor'], (it) => it as String),
      you: orNull(json['you'], (it) => it as int),
      waitingOn: listOf(json['waiting_on'], (it) => Question.fromJson(it as Json)),
      fairness: Fairness.fromJson(json['fairness'] as Json),
      rated: json['rated'] as bool,
      ratingStatus: orNull(json['rating_status'], (it) => MatchRatingStatus(it as String)),
      phrasesHeard: json['phrases_heard'] as int,
      phrasesMuted: json['phrases_muted'] as bool,
      league: orNull(json['league'], (it) => it as String),
    );
  }

  final String id;
  final String game;
  final MatchStatus status;
  final int version;
  final MatchVisibility visibility;
  final String? joinCode;
  final String? joinUrl;
  final Player host;
  final int seatCount;
  final MatchSeating seating;
  final int rulesVersion;
  final DateTime createdAt;
  final DateTime? startedAt;
  final DateTime? endedAt;
  final DateTime updatedAt;
  final bool pausedByStaff;
  /// When a players' pause ends by itself.
  final DateTime? pausedUntil;
  final DateTime? nudgedAt;
  final GameOptions options;
  final Clock clock;
  final List<Seat> seats;
  final List<Player> invited;
  final int freeSeats;
  final String? rematch;
  final String? rematchOf;
  /// The match into which this lobby was merged.
  final String? successor;
  final int? you;
  final List<Question> waitingOn;
  final Fairness fairness;
  final bool rated;
  /// Once a rated match is over.
  final MatchRatingStatus? ratingStatus;
  /// When it rises, fetch the phrases again.
  final int phrasesHeard;
  final bool phrasesMuted;
  /// If set, players cannot pause it, or call it off alone.
  final String? league;

  Json toJson() => {
    'id': id,
    'game': game,
    'status': status,
    'version': version,
    'visibility': visibility,
    'join_code': joinCode,
    'join_url': joinUrl,
    'host': host,
    'seat_count': seatCount,
    'seating': seating,
    'rules_version': rulesVersion,
    'created_at': createdAt.toUtc().toIso8601String(),
    'started_at': startedAt?.toUtc().toIso8601String(),
    'ended_at': endedAt?.toUtc().toIso8601String(),
    'updated_at': updatedAt.toUtc().toIso8601String(),
    'paused_by_staff': pausedByStaff,
    'paused_until': pausedUntil?.toUtc().toIso8601String(),
    'nudged_at': nudgedAt?.toUtc().toIso8601String(),
    'options': options,
    'clock': clock,
    'seats': seats,
    'invited': invited,
    'free_seats': freeSeats,
    'rematch': rematch,
    'rematch_of': rematchOf,
    'successor': successor,
    'you': you,
    'waiting_on': waitingOn,
    'fairness': fairness,
    'rated': rated,
    'rating_status': ratingStatus,
    'phrases_heard': phrasesHeard,
    'phrases_muted': phrasesMuted,
    'league': league,
  };
}

/// A log entry. What the caller may not see is null until the match is over.
final class Move {
  const Move({
    required this.number,
    this.seat,
    required this.by,
    required this.action,
    required this.events,
    required this.at,
    this.replay,
  });

  factory Move.fromJson(Json json, String game) {
    return Move(
      number: json['number'] as int,
      seat: orNull(json['seat'], (it) => it as int),
      by: MoveBy(json['by'] as String),
      action: LoggedAction.fromJson(json['action'] as Json, game),
      events: listOf(json['events'], (it) => GameEvent.fromJson(it as Json, game)),
      at: DateTime.parse(json['at'] as String),
      replay: orNull(json['replay'], (it) => listOf(it, (it) => Frame.fromJson(it as Json, game))),
    );
  }

  final int number;
  final int? seat;
  final MoveBy by;
  final LoggedAction action;
  final List<GameEvent> events;
  final DateTime at;
  /// Only where it is asked for.
  final List<Frame>? replay;

  Json toJson() => {
    'number': number,
    'seat': seat,
    'by': by,
    'action': action,
    'events': events,
    'at': at.toUtc().toIso8601String(),
    if (replay != null) 'replay': replay,
  };
}

/// The match afterwards, and the first page of its log after the version that you sent.
final class MoveResult {
  const MoveResult({
    required this.match,
    required this.moves,
  });

  factory MoveResult.fromJson(Json json) {
    final game = (json['match'] as Json)['game'] as String;
    return MoveResult(
      match: GameMatch.fromJson(json['match'] as Json),
      moves: listOf(json['moves'], (it) => Move.fromJson(it as Json, game)),
    );
  }

  final GameMatch match;
  final List<Move> moves;

  Json toJson() => {
    'match': match,
    'moves': moves,
  };
}

/// A username has at most 40 characters and no @. `email` is sent a link to verify it.
final class NewAccount {
  const NewAccount({
    required this.username,
    required this.password,
    this.email,
  });

  factory NewAccount.fromJson(Json json) {
    return NewAccount(
      username: json['username'] as String,
      password: json['password'] as String,
      email: orNull(json['email'], (it) => it as String),
    );
  }

  final String username;
  final String password;
  final String? email;

  Json toJson() => {
    'username': username,
    'password': password,
    if (email != null) 'email': email,
  };
}

final class NewBots {
  const NewBots({
    this.botLevel,
  });

  factory NewBots.fromJson(Json json) {
    return NewBots(
      botLevel: orNull(json['bot_level'], (it) => SeatBotLevel(it as String)),
    );
  }

  /// By default, `"normal"`.
  final SeatBotLevel? botLevel;

  Json toJson() => {
    if (botLevel != null) 'bot_level': botLevel,
  };
}

/// Strangers never see a nickname. It has at most 40 characters, and is filtered.
final class NewChild {
  const NewChild({
    required this.nickname,
    this.deviceName,
    this.password,
  });

  factory NewChild.fromJson(Json json) {
    return NewChild(
      nickname: json['nickname'] as String,
      deviceName: orNull(json['device_name'], (it) => it as String),
      password: orNull(json['password'], (it) => it as String),
    );
  }

  final String nickname;
  final String? deviceName;
  /// Without it, the token ends when you change yours or sign out everywhere.
  final String? password;

  Json toJson() => {
    'nickname': nickname,
    if (deviceName != null) 'device_name': deviceName,
    if (password != null) 'password': password,
  };
}

/// `value` is JSON of any type, of up to 16 KB and 15 levels.
final class NewDataValue {
  const NewDataValue({
    required this.valueValue,
  });

  factory NewDataValue.fromJson(Json json) {
    return NewDataValue(
      valueValue: json['value'],
    );
  }

  final Object? valueValue;

  Json toJson() => {
    'value': valueValue,
  };
}

final class NewDevice {
  const NewDevice({
    this.deviceName,
    this.password,
  });

  factory NewDevice.fromJson(Json json) {
    return NewDevice(
      deviceName: orNull(json['device_name'], (it) => it as String),
      password: orNull(json['password'], (it) => it as String),
    );
  }

  final String? deviceName;
  /// Without it, the token ends when you change yours or sign out everywhere.
  final String? password;

  Json toJson() => {
    if (deviceName != null) 'device_name': deviceName,
    if (password != null) 'password': password,
  };
}

final class NewGuest {
  const NewGuest({
    this.deviceName,
  });

  factory NewGuest.fromJson(Json json) {
    return NewGuest(
      deviceName: orNull(json['device_name'], (it) => it as String),
    );
  }

  final String? deviceName;

  Json toJson() => {
    if (deviceName != null) 'device_name': deviceName,
  };
}

final class NewInvitations {
  const NewInvitations({
    required this.invite,
  });

  factory NewInvitations.fromJson(Json json) {
    return NewInvitations(
      invite: listOf(json['invite'], (it) => it as String),
    );
  }

  /// Usernames or ids. A seat is held for each.
  final List<String> invite;

  Json toJson() => {
    'invite': invite,
  };
}

/// Its matches have two seats, and no vacations whatever the `clock` says.
final class NewLeague {
  const NewLeague({
    required this.club,
    required this.game,
    required this.endsAt,
    this.options,
    this.clock,
  });

  factory NewLeague.fromJson(Json json) {
    final game = json['game'] as String;
    return NewLeague(
      club: json['club'] as String,
      game: json['game'] as String,
      endsAt: DateTime.parse(json['ends_at'] as String),
      options: orNull(json['options'], (it) => GameOptions.fromJson(it as Json, game)),
      clock: orNull(json['clock'], (it) => ClockSettings.fromJson(it as Json)),
    );
  }

  final String club;
  final String game;
  /// At most a year away.
  final DateTime endsAt;
  final GameOptions? options;
  final ClockSettings? clock;

  Json toJson() => {
    'club': club,
    'game': game,
    'ends_at': endsAt.toUtc().toIso8601String(),
    if (options != null) 'options': options,
    if (clock != null) 'clock': clock,
  };
}

/// `/games` gives each game's slug, seat counts and options.
final class NewMatch {
  const NewMatch({
    required this.game,
    required this.seatCount,
    this.options,
    this.clock,
    this.visibility,
    this.seating,
    this.bots,
    this.invite,
    this.rated,
    this.botLevel,
  });

  factory NewMatch.fromJson(Json json) {
    final game = json['game'] as String;
    return NewMatch(
      game: json['game'] as String,
      seatCount: json['seat_count'] as int,
      options: orNull(json['options'], (it) => GameOptions.fromJson(it as Json, game)),
      clock: orNull(json['clock'], (it) => ClockSettings.fromJson(it as Json)),
      visibility: orNull(json['visibility'], (it) => MatchVisibility(it as String)),
      seating: orNull(json['seating'], (it) => MatchSeating(it as String)),
      bots: orNull(json['bots'], (it) => it as int),
      invite: orNull(json['invite'], (it) => listOf(it, (it) => it as String)),
      rated: orNull(json['rated'], (it) => it as bool),
      botLevel: orNull(json['bot_level'], (it) => SeatBotLevel(it as String)),
    );
  }

  final String game;
  final int seatCount;
  final GameOptions? options;
  final ClockSettings? clock;
  /// By default, `"private"`.
  final MatchVisibility? visibility;
  /// By default, `"random"`.
  final MatchSeating? seating;
  /// How many of the seats bots take. By default, `0`.
  final int? bots;
  /// Usernames or ids. A seat is held for each.
  final List<String>? invite;
  /// It needs standard options, and no bot or child. By default, `false`.
  final bool? rated;
  /// By default, `"normal"`.
  final SeatBotLevel? botLevel;

  Json toJson() => {
    'game': game,
    'seat_count': seatCount,
    if (options != null) 'options': options,
    if (clock != null) 'clock': clock,
    if (visibility != null) 'visibility': visibility,
    if (seating != null) 'seating': seating,
    if (bots != null) 'bots': bots,
    if (invite != null) 'invite': invite,
    if (rated != null) 'rated': rated,
    if (botLevel != null) 'bot_level': botLevel,
  };
}

/// `version` is the one that the player was looking at; `action`, one of `legal_actions`.
final class NewMove {
  const NewMove({
    required this.version,
    required this.action,
  });

  factory NewMove.fromJson(Json json, String game) {
    return NewMove(
      version: json['version'] as int,
      action: GameAction.fromJson(json['action'] as Json, game),
    );
  }

  final int version;
  final GameAction action;

  Json toJson() => {
    'version': version,
    'action': action,
  };
}

final class NewPhrase {
  const NewPhrase({
    required this.phrase,
  });

  factory NewPhrase.fromJson(Json json) {
    return NewPhrase(
      phrase: PhrasePhrase(json['phrase'] as String),
    );
  }

  final PhrasePhrase phrase;

  Json toJson() => {
    'phrase': phrase,
  };
}

/// Each turn is an action, and then its fallbacks. No turns clears the plan. With the
/// `version` that the player was looking at, sending it again cannot play it again.
final class NewPlan {
  const NewPlan({
    required this.turns,
    this.version,
  });

  factory NewPlan.fromJson(Json json, String game) {
    return NewPlan(
      turns: listOf(json['turns'], (it) => listOf(it, (it) => GameAction.fromJson(it as Json, game))),
      version: orNull(json['version'], (it) => it as int),
    );
  }

  final List<List<GameAction>> turns;
  final int? version;

  Json toJson() => {
    'turns': turns,
    if (version != null) 'version': version,
  };
}

/// `match` tells staff where to look.
final class NewReport {
  const NewReport({
    required this.reason,
    this.match,
  });

  factory NewReport.fromJson(Json json) {
    return NewReport(
      reason: NewReportReason(json['reason'] as String),
      match: orNull(json['match'], (it) => it as String),
    );
  }

  final NewReportReason reason;
  final String? match;

  Json toJson() => {
    'reason': reason,
    if (match != null) 'match': match,
  };
}

final class NewVacation {
  const NewVacation({
    required this.until,
  });

  factory NewVacation.fromJson(Json json) {
    return NewVacation(
      until: DateTime.parse(json['until'] as String),
    );
  }

  final DateTime until;

  Json toJson() => {
    'until': until.toUtc().toIso8601String(),
  };
}

/// `text` is in your language. To word it yourself, `message` says which text it is.
final class Notice {
  const Notice({
    required this.id,
    required this.kind,
    this.match,
    required this.text,
    required this.createdAt,
    required this.read,
    this.message,
    required this.params,
  });

  factory Notice.fromJson(Json json) {
    return Notice(
      id: json['id'] as String,
      kind: NoticeKind(json['kind'] as String),
      match: orNull(json['match'], (it) => it as String),
      text: json['text'] as String,
      createdAt: DateTime.parse(json['created_at'] as String),
      read: json['read'] as bool,
      message: orNull(json['message'], (it) => it as String),
      params: json['params'] as Json,
    );
  }

  final String id;
  final NoticeKind kind;
  final String? match;
  final String text;
  final DateTime createdAt;
  final bool read;
  final String? message;
  /// What the text names. People are ids.
  final Json params;

  Json toJson() => {
    'id': id,
    'kind': kind,
    'match': match,
    'text': text,
    'created_at': createdAt.toUtc().toIso8601String(),
    'read': read,
    'message': message,
    'params': params,
  };
}

/// Who runs the server, and where players find help, the terms and the privacy policy.
final class Operator {
  const Operator({
    required this.name,
    this.supportEmail,
    this.termsUrl,
    this.privacyUrl,
  });

  factory Operator.fromJson(Json json) {
    return Operator(
      name: json['name'] as String,
      supportEmail: orNull(json['support_email'], (it) => it as String),
      termsUrl: orNull(json['terms_url'], (it) => it as String),
      privacyUrl: orNull(json['privacy_url'], (it) => it as String),
    );
  }

  final String name;
  final String? supportEmail;
  final String? termsUrl;
  final String? privacyUrl;

  Json toJson() => {
    'name': name,
    'support_email': supportEmail,
    'terms_url': termsUrl,
    'privacy_url': privacyUrl,
  };
}

/// With your latest match together.
final class Opponent {
  const Opponent({
    required this.player,
    required this.match,
    required this.game,
    required this.startedAt,
  });

  factory Opponent.fromJson(Json json) {
    return Opponent(
      player: Player.fromJson(json['player'] as Json),
      match: json['match'] as String,
      game: json['game'] as String,
      startedAt: DateTime.parse(json['started_at'] as String),
    );
  }

  final Player player;
  final String match;
  final String game;
  final DateTime startedAt;

  Json toJson() => {
    'player': player,
    'match': match,
    'game': game,
    'started_at': startedAt.toUtc().toIso8601String(),
  };
}

final class OptionalFriendName {
  const OptionalFriendName({
    this.name,
  });

  factory OptionalFriendName.fromJson(Json json) {
    return OptionalFriendName(
      name: orNull(json['name'], (it) => it as String),
    );
  }

  final String? name;

  Json toJson() => {
    if (name != null) 'name': name,
  };
}

/// `live` has those that wait on you first, by deadline. `recent` are the last 10 to end.
final class Overview {
  const Overview({
    required this.me,
    required this.invitations,
    required this.live,
    required this.recent,
  });

  factory Overview.fromJson(Json json) {
    return Overview(
      me: Player.fromJson(json['me'] as Json),
      invitations: listOf(json['invitations'], (it) => Invitation.fromJson(it as Json)),
      live: listOf(json['live'], (it) => MatchSummary.fromJson(it as Json)),
      recent: listOf(json['recent'], (it) => MatchSummary.fromJson(it as Json)),
    );
  }

  final Player me;
  final List<Invitation> invitations;
  final List<MatchSummary> live;
  final List<MatchSummary> recent;

  Json toJson() => {
    'me': me,
    'invitations': invitations,
    'live': live,
    'recent': recent,
  };
}

/// `place` is null if you are not on this leaderboard. One far down is `approximate`.
final class OwnStanding {
  const OwnStanding({
    this.place,
    required this.approximate,
    required this.rating,
  });

  factory OwnStanding.fromJson(Json json) {
    return OwnStanding(
      place: orNull(json['place'], (it) => it as int),
      approximate: json['approximate'] as bool,
      rating: Rating.fromJson(json['rating'] as Json),
    );
  }

  final int? place;
  final bool approximate;
  final Rating rating;

  Json toJson() => {
    'place': place,
    'approximate': approximate,
    'rating': rating,
  };
}

/// Medians of simulated matches, in which each person opens the app once a day. A wait is one
/// for a different person.
final class Pace {
  const Pace({
    required this.seatCount,
    required this.waits,
    required this.days,
  });

  factory Pace.fromJson(Json json) {
    return Pace(
      seatCount: json['seat_count'] as int,
      waits: json['waits'] as int,
      days: json['days'] as int,
    );
  }

  final int seatCount;
  final int waits;
  final int days;

  Json toJson() => {
    'seat_count': seatCount,
    'waits': waits,
    'days': days,
  };
}

/// `password` is the present one.
final class PasswordChange {
  const PasswordChange({
    required this.password,
    required this.newPassword,
  });

  factory PasswordChange.fromJson(Json json) {
    return PasswordChange(
      password: json['password'] as String,
      newPassword: json['new_password'] as String,
    );
  }

  final String password;
  final String newPassword;

  Json toJson() => {
    'password': password,
    'new_password': newPassword,
  };
}

final class PasswordReset {
  const PasswordReset({
    required this.token,
    required this.password,
    this.deviceName,
  });

  factory PasswordReset.fromJson(Json json) {
    return PasswordReset(
      token: json['token'] as String,
      password: json['password'] as String,
      deviceName: orNull(json['device_name'], (it) => it as String),
    );
  }

  /// The link from the mail, or its last part.
  final String token;
  final String password;
  final String? deviceName;

  Json toJson() => {
    'token': token,
    'password': password,
    if (deviceName != null) 'device_name': deviceName,
  };
}

final class Phrase {
  const Phrase({
    required this.player,
    required this.phrase,
    required this.text,
    required this.at,
  });

  factory Phrase.fromJson(Json json) {
    return Phrase(
      player: Player.fromJson(json['player'] as Json),
      phrase: PhrasePhrase(json['phrase'] as String),
      text: json['text'] as String,
      at: DateTime.parse(json['at'] as String),
    );
  }

  final Player player;
  final PhrasePhrase phrase;
  final String text;
  final DateTime at;

  Json toJson() => {
    'player': player,
    'phrase': phrase,
    'text': text,
    'at': at.toUtc().toIso8601String(),
  };
}

final class PhraseChoice {
  const PhraseChoice({
    required this.phrase,
    required this.text,
  });

  factory PhraseChoice.fromJson(Json json) {
    return PhraseChoice(
      phrase: PhrasePhrase(json['phrase'] as String),
      text: json['text'] as String,
    );
  }

  final PhrasePhrase phrase;
  final String text;

  Json toJson() => {
    'phrase': phrase,
    'text': text,
  };
}

/// `choices` are all that can be said.
final class PhrasePage {
  const PhrasePage({
    required this.results,
    this.next,
    required this.choices,
  });

  factory PhrasePage.fromJson(Json json) {
    return PhrasePage(
      results: listOf(json['results'], (it) => Phrase.fromJson(it as Json)),
      next: orNull(json['next'], (it) => it as String),
      choices: listOf(json['choices'], (it) => PhraseChoice.fromJson(it as Json)),
    );
  }

  final List<Phrase> results;
  /// The next page's URL.
  final String? next;
  final List<PhraseChoice> choices;

  Json toJson() => {
    'results': results,
    'next': next,
    'choices': choices,
  };
}

/// `turns` are those still to be played. `choices` are what you could plan at this `version`.
/// `dropped` says why a turn could not be played, until you move, set a plan or dismiss it.
final class Plan {
  const Plan({
    required this.version,
    required this.turns,
    required this.choices,
    this.dropped,
  });

  factory Plan.fromJson(Json json, String game) {
    return Plan(
      version: json['version'] as int,
      turns: listOf(json['turns'], (it) => listOf(it, (it) => GameAction.fromJson(it as Json, game))),
      choices: listOf(json['choices'], (it) => GameAction.fromJson(it as Json, game)),
      dropped: orNull(json['dropped'], (it) => DroppedPlan.fromJson(it as Json, game)),
    );
  }

  final int version;
  final List<List<GameAction>> turns;
  final List<GameAction> choices;
  final DroppedPlan? dropped;

  Json toJson() => {
    'version': version,
    'turns': turns,
    'choices': choices,
    'dropped': dropped,
  };
}

/// Show the `nickname` if there is one, or else the `username`. Both depend on who is
/// looking. A `deleted` account leaves an anonymous player.
final class Player {
  const Player({
    required this.id,
    required this.username,
    required this.bot,
    required this.deleted,
    this.nickname,
    this.avatar,
  });

  factory Player.fromJson(Json json) {
    return Player(
      id: json['id'] as String,
      username: json['username'] as String,
      bot: json['bot'] as bool,
      deleted: json['deleted'] as bool,
      nickname: orNull(json['nickname'], (it) => it as String),
      avatar: orNull(json['avatar'], (it) => it as String),
    );
  }

  final String id;
  final String username;
  final bool bot;
  final bool deleted;
  /// A child's, if you may see it.
  final String? nickname;
  final String? avatar;

  Json toJson() => {
    'id': id,
    'username': username,
    'bot': bot,
    'deleted': deleted,
    'nickname': nickname,
    'avatar': avatar,
  };
}

final class Preferences {
  const Preferences({
    required this.timeZone,
    this.quietHours,
    required this.reminders,
    required this.channels,
    required this.email,
    this.digestAt,
    required this.invitesFrom,
    this.locale,
    required this.onLeaderboards,
    required this.hearPhrases,
  });

  factory Preferences.fromJson(Json json) {
    return Preferences(
      timeZone: json['time_zone'] as String,
      quietHours: orNull(json['quiet_hours'], (it) => QuietHours.fromJson(it as Json)),
      reminders: listOf(json['reminders'], (it) => it as int),
      channels: mapOf(json['channels'], (it) => listOf(it, (it) => PreferencesChannels(it as String))),
      email: json['email'] as bool,
      digestAt: orNull(json['digest_at'], (it) => it as String),
      invitesFrom: PreferencesInvitesFrom(json['invites_from'] as String),
      locale: orNull(json['locale'], (it) => it as String),
      onLeaderboards: json['on_leaderboards'] as bool,
      hearPhrases: json['hear_phrases'] as bool,
    );
  }

  /// By default, `"UTC"`.
  final String timeZone;
  final QuietHours? quietHours;
  /// Percentages of a turn's time. By default, `[50,90]`.
  final List<int> reminders;
  /// How each kind goes out, beyond the inbox.
  final Map<String, List<PreferencesChannels>> channels;
  /// False stops all mail, as unsubscribing does. By default, `true`.
  final bool email;
  /// When to mail a daily list of matches waiting on you.
  final String? digestAt;
  /// `friends` includes family. By default, `"anyone"`.
  final PreferencesInvitesFrom invitesFrom;
  /// A BCP 47 tag. If null, `Accept-Language` decides.
  final String? locale;
  /// False takes you off the public ones. By default, `true`.
  final bool onLeaderboards;
  /// False mutes every table. By default, `true`.
  final bool hearPhrases;

  Json toJson() => {
    'time_zone': timeZone,
    'quiet_hours': quietHours,
    'reminders': reminders,
    'channels': channels,
    'email': email,
    'digest_at': digestAt,
    'invites_from': invitesFrom,
    'locale': locale,
    'on_leaderboards': onLeaderboards,
    'hear_phrases': hearPhrases,
  };
}

/// Send `options` with a new match. `pace` assumes that everybody sets these `orders`.
final class Preset {
  const Preset({
    required this.slug,
    required this.name,
    required this.options,
    required this.orders,
    required this.pace,
  });

  factory Preset.fromJson(Json json, String game) {
    return Preset(
      slug: json['slug'] as String,
      name: json['name'] as String,
      options: GameOptions.fromJson(json['options'] as Json, game),
      orders: GameOrders.fromJson(json['orders'] as Json, game),
      pace: listOf(json['pace'], (it) => Pace.fromJson(it as Json)),
    );
  }

  final String slug;
  final String name;
  final GameOptions options;
  final GameOrders orders;
  final List<Pace> pace;

  Json toJson() => {
    'slug': slug,
    'name': name,
    'options': options,
    'orders': orders,
    'pace': pace,
  };
}

/// An RFC 9457 problem. `errors` comes with `invalid`, and `reason` with `illegal_action`. A
/// `forbidden` may have a `reason` too: `sign_in_again`, or `missing_friendship` with
/// `players`. So may `wrong_credentials`: `account_closed`. The server API has a few of its
/// own.
final class ProblemDetails {
  const ProblemDetails({
    required this.type,
    required this.title,
    required this.status,
    required this.code,
    required this.detail,
    this.errors,
    this.reason,
    this.players,
    this.requestId,
  });

  factory ProblemDetails.fromJson(Json json) {
    return ProblemDetails(
      type: json['type'] as String,
      title: json['title'] as String,
      status: json['status'] as int,
      code: json['code'] as String,
      detail: json['detail'] as String,
      errors: orNull(json['errors'], (it) => listOf(it, (it) => FieldError.fromJson(it as Json))),
      reason: orNull(json['reason'], (it) => it as String),
      players: orNull(json['players'], (it) => listOf(it, (it) => it as String)),
      requestId: orNull(json['request_id'], (it) => it as String),
    );
  }

  final String type;
  final String title;
  final int status;
  final String code;
  final String detail;
  final List<FieldError>? errors;
  final String? reason;
  /// Whom it is about.
  final List<String>? players;
  /// Finds it in the server's log.
  final String? requestId;

  Json toJson() => {
    'type': type,
    'title': title,
    'status': status,
    'code': code,
    'detail': detail,
    if (errors != null) 'errors': errors,
    if (reason != null) 'reason': reason,
    if (players != null) 'players': players,
    if (requestId != null) 'request_id': requestId,
  };
}

/// The pace is from the last 100 moves of the last 10 matches with people, or else null.
/// `blocked` says whether you have blocked them.
final class Profile {
  const Profile({
    required this.player,
    required this.games,
    this.medianMoveSeconds,
    this.timeoutShare,
    required this.turnsCounted,
    required this.blocked,
    required this.againstYou,
  });

  factory Profile.fromJson(Json json) {
    return Profile(
      player: Player.fromJson(json['player'] as Json),
      games: listOf(json['games'], (it) => GameRecord.fromJson(it as Json)),
      medianMoveSeconds: orNull(json['median_move_seconds'], (it) => it as num),
      timeoutShare: orNull(json['timeout_share'], (it) => it as num),
      turnsCounted: json['turns_counted'] as int,
      blocked: json['blocked'] as bool,
      againstYou: HeadToHead.fromJson(json['against_you'] as Json),
    );
  }

  final Player player;
  final List<GameRecord> games;
  final num? medianMoveSeconds;
  final num? timeoutShare;
  final int turnsCounted;
  final bool blocked;
  /// Over all games.
  final HeadToHead againstYou;

  Json toJson() => {
    'player': player,
    'games': games,
    'median_move_seconds': medianMoveSeconds,
    'timeout_share': timeoutShare,
    'turns_counted': turnsCounted,
    'blocked': blocked,
    'against_you': againstYou,
  };
}

/// FCM takes `token` or `fid`, an installation id. APNs takes `token`, in hex.
final class PushAddress {
  const PushAddress({
    required this.provider,
    this.token,
    this.fid,
    this.environment,
  });

  factory PushAddress.fromJson(Json json) {
    return PushAddress(
      provider: PushAddressProvider(json['provider'] as String),
      token: orNull(json['token'], (it) => it as String),
      fid: orNull(json['fid'], (it) => it as String),
      environment: orNull(json['environment'], (it) => PushAddressEnvironment(it as String)),
    );
  }

  final PushAddressProvider provider;
  final String? token;
  final String? fid;
  /// For APNs. The default is `production`.
  final PushAddressEnvironment? environment;

  Json toJson() => {
    'provider': provider,
    if (token != null) 'token': token,
    if (fid != null) 'fid': fid,
    if (environment != null) 'environment': environment,
  };
}

/// A waited-on seat. `since` is the move that asked it. While its clock is stopped,
/// `deadline` is null and `seconds_left` is not. Both include the reserve, which drains from
/// `bank_from`. That is null with no reserve, or a stopped clock.
final class Question {
  const Question({
    required this.seat,
    required this.since,
    this.deadline,
    this.secondsLeft,
    this.bankFrom,
  });

  factory Question.fromJson(Json json) {
    return Question(
      seat: json['seat'] as int,
      since: json['since'] as int,
      deadline: orNull(json['deadline'], (it) => DateTime.parse(it as String)),
      secondsLeft: orNull(json['seconds_left'], (it) => it as num),
      bankFrom: orNull(json['bank_from'], (it) => DateTime.parse(it as String)),
    );
  }

  final int seat;
  final int since;
  final DateTime? deadline;
  final num? secondsLeft;
  final DateTime? bankFrom;

  Json toJson() => {
    'seat': seat,
    'since': since,
    'deadline': deadline?.toUtc().toIso8601String(),
    'seconds_left': secondsLeft,
    'bank_from': bankFrom?.toUtc().toIso8601String(),
  };
}

/// You are seated only on these terms. Whatever is left out has its usual value.
final class QuickMatch {
  const QuickMatch({
    required this.game,
    required this.seatCount,
    this.clock,
    this.rated,
    this.options,
    this.preset,
  });

  factory QuickMatch.fromJson(Json json) {
    final game = json['game'] as String;
    return QuickMatch(
      game: json['game'] as String,
      seatCount: json['seat_count'] as int,
      clock: orNull(json['clock'], (it) => ClockSettings.fromJson(it as Json)),
      rated: orNull(json['rated'], (it) => it as bool),
      options: orNull(json['options'], (it) => GameOptions.fromJson(it as Json, game)),
      preset: orNull(json['preset'], (it) => it as String),
    );
  }

  final String game;
  final int seatCount;
  final ClockSettings? clock;
  /// By default, `false`.
  final bool? rated;
  final GameOptions? options;
  final String? preset;

  Json toJson() => {
    'game': game,
    'seat_count': seatCount,
    if (clock != null) 'clock': clock,
    if (rated != null) 'rated': rated,
    if (options != null) 'options': options,
    if (preset != null) 'preset': preset,
  };
}

/// Local times, at most 12 hours apart. They may span midnight.
final class QuietHours {
  const QuietHours({
    required this.start,
    required this.end,
  });

  factory QuietHours.fromJson(Json json) {
    return QuietHours(
      start: json['start'] as String,
      end: json['end'] as String,
    );
  }

  final String start;
  final String end;

  Json toJson() => {
    'start': start,
    'end': end,
  };
}

/// It is `provisional` until enough `matches` have been played out for it to mean something.
final class Rating {
  const Rating({
    required this.valueValue,
    required this.provisional,
    required this.matches,
  });

  factory Rating.fromJson(Json json) {
    return Rating(
      valueValue: json['value'] as int,
      provisional: json['provisional'] as bool,
      matches: json['matches'] as int,
    );
  }

  final int valueValue;
  final bool provisional;
  final int matches;

  Json toJson() => {
    'value': valueValue,
    'provisional': provisional,
    'matches': matches,
  };
}

final class RatingChange {
  const RatingChange({
    required this.before,
    required this.after,
  });

  factory RatingChange.fromJson(Json json) {
    return RatingChange(
      before: json['before'] as int,
      after: json['after'] as int,
    );
  }

  final int before;
  final int after;

  Json toJson() => {
    'before': before,
    'after': after,
  };
}

/// With no `ids`, all are marked.
final class ReadNotifications {
  const ReadNotifications({
    this.ids,
  });

  factory ReadNotifications.fromJson(Json json) {
    return ReadNotifications(
      ids: orNull(json['ids'], (it) => listOf(it, (it) => it as String)),
    );
  }

  final List<String>? ids;

  Json toJson() => {
    if (ids != null) 'ids': ids,
  };
}

/// Matches with another person, that finished or that the player left before they were
/// aborted. A shared first place is a win. Matches with bots alone are only in
/// `against_bots`. A match that staff voided is left out.
final class GameRecord {
  const GameRecord({
    required this.game,
    required this.played,
    required this.won,
    required this.againstBots,
    this.rating,
    required this.againstYou,
  });

  factory GameRecord.fromJson(Json json) {
    return GameRecord(
      game: json['game'] as String,
      played: json['played'] as int,
      won: json['won'] as int,
      againstBots: Tally.fromJson(json['against_bots'] as Json),
      rating: orNull(json['rating'], (it) => Rating.fromJson(it as Json)),
      againstYou: HeadToHead.fromJson(json['against_you'] as Json),
    );
  }

  final String game;
  final int played;
  final int won;
  final Tally againstBots;
  final Rating? rating;
  final HeadToHead againstYou;

  Json toJson() => {
    'game': game,
    'played': played,
    'won': won,
    'against_bots': againstBots,
    'rating': rating,
    'against_you': againstYou,
  };
}

/// A username has at most 40 characters and no @. `email` is sent a link to verify it.
final class Registration {
  const Registration({
    required this.username,
    required this.password,
    this.email,
    this.deviceName,
  });

  factory Registration.fromJson(Json json) {
    return Registration(
      username: json['username'] as String,
      password: json['password'] as String,
      email: orNull(json['email'], (it) => it as String),
      deviceName: orNull(json['device_name'], (it) => it as String),
    );
  }

  final String username;
  final String password;
  final String? email;
  final String? deviceName;

  Json toJson() => {
    'username': username,
    'password': password,
    if (email != null) 'email': email,
    if (deviceName != null) 'device_name': deviceName,
  };
}

/// A higher `value` is better. The game's `score_names` has a label for each `name`.
final class ScorePart {
  const ScorePart({
    required this.name,
    required this.valueValue,
  });

  factory ScorePart.fromJson(Json json) {
    return ScorePart(
      name: json['name'] as String,
      valueValue: json['value'] as int,
    );
  }

  final String name;
  final int valueValue;

  Json toJson() => {
    'name': name,
    'value': valueValue,
  };
}

/// `timeouts` counts those in a row. Spectators are not told of a vacation. `bank_seconds` is
/// what is left of its reserve. It does not count down: take off any time that has passed
/// since its `bank_from` in `waiting_on`.
final class Seat {
  const Seat({
    required this.seat,
    required this.player,
    required this.status,
    required this.timeouts,
    required this.bankSeconds,
    this.rank,
    required this.hasMoved,
    required this.wantsPause,
    required this.wantsCallOff,
    this.vacationUntil,
    this.ratingChange,
    this.score,
    this.botLevel,
  });

  factory Seat.fromJson(Json json) {
    return Seat(
      seat: json['seat'] as int,
      player: Player.fromJson(json['player'] as Json),
      status: SeatStatus(json['status'] as String),
      timeouts: json['timeouts'] as int,
      bankSeconds: json['bank_seconds'] as int,
      rank: orNull(json['rank'], (it) => it as int),
      hasMoved: json['has_moved'] as bool,
      wantsPause: json['wants_pause'] as bool,
      wantsCallOff: json['wants_call_off'] as bool,
      vacationUntil: orNull(json['vacation_until'], (it) => DateTime.parse(it as String)),
      ratingChange: orNull(json['rating_change'], (it) => RatingChange.fromJson(it as Json)),
      score: orNull(json['score'], (it) => listOf(it, (it) => ScorePart.fromJson(it as Json))),
      botLevel: orNull(json['bot_level'], (it) => SeatBotLevel(it as String)),
    );
  }

  final int seat;
  final Player player;
  final SeatStatus status;
  final int timeouts;
  final int bankSeconds;
  final int? rank;
  /// Until each person has, anybody can call off.
  final bool hasMoved;
  final bool wantsPause;
  final bool wantsCallOff;
  final DateTime? vacationUntil;
  final RatingChange? ratingChange;
  /// Most important first. Null before the deal, and once the seat is out.
  final List<ScorePart>? score;
  /// Null for a person.
  final SeatBotLevel? botLevel;

  Json toJson() => {
    'seat': seat,
    'player': player,
    'status': status,
    'timeouts': timeouts,
    'bank_seconds': bankSeconds,
    'rank': rank,
    'has_moved': hasMoved,
    'wants_pause': wantsPause,
    'wants_call_off': wantsCallOff,
    'vacation_until': vacationUntil?.toUtc().toIso8601String(),
    'rating_change': ratingChange,
    'score': score,
    'bot_level': botLevel,
  };
}

/// An app that is older than its platform's in `min_client_versions` should ask to be
/// updated. `min_client_version` is for other platforms. An app whose user has not accepted
/// `terms_version` should show them the terms.
final class Server {
  const Server({
    required this.version,
    required this.time,
    this.minClientVersion,
    this.termsVersion,
    required this.signInWith,
    required this.languages,
    required this.operator,
    required this.pushBy,
    required this.sendsMail,
    required this.publicPlay,
    required this.minClientVersions,
    required this.avatars,
    this.announcement,
  });

  factory Server.fromJson(Json json) {
    return Server(
      version: json['version'] as String,
      time: DateTime.parse(json['time'] as String),
      minClientVersion: orNull(json['min_client_version'], (it) => it as String),
      termsVersion: orNull(json['terms_version'], (it) => it as String),
      signInWith: listOf(json['sign_in_with'], (it) => it as String),
      languages: listOf(json['languages'], (it) => it as String),
      operator: Operator.fromJson(json['operator'] as Json),
      pushBy: listOf(json['push_by'], (it) => it as String),
      sendsMail: json['sends_mail'] as bool,
      publicPlay: ServerPublicPlay(json['public_play'] as String),
      minClientVersions: ClientVersions.fromJson(json['min_client_versions'] as Json),
      avatars: listOf(json['avatars'], (it) => it as String),
      announcement: orNull(json['announcement'], (it) => Announcement.fromJson(it as Json)),
    );
  }

  final String version;
  final DateTime time;
  final String? minClientVersion;
  final String? termsVersion;
  final List<String> signInWith;
  final List<String> languages;
  final Operator operator;
  /// The providers that are set up.
  final List<String> pushBy;
  /// If not, no address can be verified and no password reset.
  final bool sendsMail;
  /// Who may play strangers.
  final ServerPublicPlay publicPlay;
  final ClientVersions minClientVersions;
  /// What a player may choose.
  final List<String> avatars;
  final Announcement? announcement;

  Json toJson() => {
    'version': version,
    'time': time.toUtc().toIso8601String(),
    'min_client_version': minClientVersion,
    'terms_version': termsVersion,
    'sign_in_with': signInWith,
    'languages': languages,
    'operator': operator,
    'push_by': pushBy,
    'sends_mail': sendsMail,
    'public_play': publicPlay,
    'min_client_versions': minClientVersions,
    'avatars': avatars,
    'announcement': announcement,
  };
}

/// The server keeps only a hash of the token.
final class Session {
  const Session({
    required this.token,
    required this.user,
  });

  factory Session.fromJson(Json json) {
    return Session(
      token: json['token'] as String,
      user: User.fromJson(json['user'] as Json),
    );
  }

  final String token;
  final User user;

  Json toJson() => {
    'token': token,
    'user': user,
  };
}

/// `orders` are your default orders, by game.
final class Settings {
  const Settings({
    required this.user,
    required this.preferences,
    required this.vacation,
    required this.orders,
  });

  factory Settings.fromJson(Json json) {
    return Settings(
      user: User.fromJson(json['user'] as Json),
      preferences: Preferences.fromJson(json['preferences'] as Json),
      vacation: Vacation.fromJson(json['vacation'] as Json),
      orders: json['orders'] as Json,
    );
  }

  final User user;
  final Preferences preferences;
  final Vacation vacation;
  final Json orders;

  Json toJson() => {
    'user': user,
    'preferences': preferences,
    'vacation': vacation,
    'orders': orders,
  };
}

final class Standing {
  const Standing({
    required this.place,
    required this.player,
    required this.rating,
  });

  factory Standing.fromJson(Json json) {
    return Standing(
      place: json['place'] as int,
      player: Player.fromJson(json['player'] as Json),
      rating: Rating.fromJson(json['rating'] as Json),
    );
  }

  final int place;
  final Player player;
  final Rating rating;

  Json toJson() => {
    'place': place,
    'player': player,
    'rating': rating,
  };
}

/// `action` is one of your `legal_actions`.
final class Suggestion {
  const Suggestion({
    required this.action,
  });

  factory Suggestion.fromJson(Json json, String game) {
    return Suggestion(
      action: GameAction.fromJson(json['action'] as Json, game),
    );
  }

  final GameAction action;

  Json toJson() => {
    'action': action,
  };
}

/// `matches` are the open, active and paused ones that you have not left, newest first.
/// `badge` is the number for the app's icon: `my_turn` and `invitations` together.
final class Summary {
  const Summary({
    required this.myTurn,
    required this.unread,
    required this.invitations,
    required this.matches,
    required this.badge,
  });

  factory Summary.fromJson(Json json) {
    return Summary(
      myTurn: json['my_turn'] as int,
      unread: json['unread'] as int,
      invitations: json['invitations'] as int,
      matches: listOf(json['matches'], (it) => LiveMatch.fromJson(it as Json)),
      badge: json['badge'] as int,
    );
  }

  final int myTurn;
  final int unread;
  final int invitations;
  final List<LiveMatch> matches;
  final int badge;

  Json toJson() => {
    'my_turn': myTurn,
    'unread': unread,
    'invitations': invitations,
    'matches': matches,
    'badge': badge,
  };
}

final class Tally {
  const Tally({
    required this.played,
    required this.won,
  });

  factory Tally.fromJson(Json json) {
    return Tally(
      played: json['played'] as int,
      won: json['won'] as int,
    );
  }

  final int played;
  final int won;

  Json toJson() => {
    'played': played,
    'won': won,
  };
}

/// `version` is the `terms_version` of `/meta`, as it was when the user was shown them.
final class Terms {
  const Terms({
    required this.version,
  });

  factory Terms.fromJson(Json json) {
    return Terms(
      version: json['version'] as String,
    );
  }

  final String version;

  Json toJson() => {
    'version': version,
  };
}

/// A code is read whatever its case, spaces or dashes.
final class Transfer {
  const Transfer({
    required this.code,
    this.deviceName,
  });

  factory Transfer.fromJson(Json json) {
    return Transfer(
      code: json['code'] as String,
      deviceName: orNull(json['device_name'], (it) => it as String),
    );
  }

  final String code;
  final String? deviceName;

  Json toJson() => {
    'code': code,
    if (deviceName != null) 'device_name': deviceName,
  };
}

final class TransferCode {
  const TransferCode({
    required this.code,
    required this.expiresAt,
  });

  factory TransferCode.fromJson(Json json) {
    return TransferCode(
      code: json['code'] as String,
      expiresAt: DateTime.parse(json['expires_at'] as String),
    );
  }

  final String code;
  final DateTime expiresAt;

  Json toJson() => {
    'code': code,
    'expires_at': expiresAt.toUtc().toIso8601String(),
  };
}

/// `moves` are the latest 100 at most, each with its `replay`.
final class Updates {
  const Updates({
    required this.match,
    required this.moves,
  });

  factory Updates.fromJson(Json json) {
    final game = (json['match'] as Json)['game'] as String;
    return Updates(
      match: GameMatch.fromJson(json['match'] as Json),
      moves: listOf(json['moves'], (it) => Move.fromJson(it as Json, game)),
    );
  }

  final GameMatch match;
  final List<Move> moves;

  Json toJson() => {
    'match': match,
    'moves': moves,
  };
}

/// `email` is the address given last. Mail goes to `verified_email`, the last one proven.
/// Other people see you as `shown_as`. `name_problem` says why, if that is not your
/// `username`.
final class User {
  const User({
    required this.id,
    required this.username,
    this.email,
    required this.createdAt,
    required this.guest,
    required this.emailVerified,
    this.verifiedEmail,
    required this.shownAs,
    this.nameProblem,
    required this.nameLocked,
    this.guardian,
    this.nickname,
    this.termsVersion,
    this.termsAcceptedAt,
    required this.hasPassword,
    required this.quietHoursLocked,
    this.avatar,
  });

  factory User.fromJson(Json json) {
    return User(
      id: json['id'] as String,
      username: json['username'] as String,
      email: orNull(json['email'], (it) => it as String),
      createdAt: DateTime.parse(json['created_at'] as String),
      guest: json['guest'] as bool,
      emailVerified: json['email_verified'] as bool,
      verifiedEmail: orNull(json['verified_email'], (it) => it as String),
      shownAs: json['shown_as'] as String,
      nameProblem: orNull(json['name_problem'], (it) => UserNameProblem(it as String)),
      nameLocked: json['name_locked'] as bool,
      guardian: orNull(json['guardian'], (it) => it as String),
      nickname: orNull(json['nickname'], (it) => it as String),
      termsVersion: orNull(json['terms_version'], (it) => it as String),
      termsAcceptedAt: orNull(json['terms_accepted_at'], (it) => DateTime.parse(it as String)),
      hasPassword: json['has_password'] as bool,
      quietHoursLocked: json['quiet_hours_locked'] as bool,
      avatar: orNull(json['avatar'], (it) => it as String),
    );
  }

  final String id;
  final String username;
  final String? email;
  final DateTime createdAt;
  final bool guest;
  final bool emailVerified;
  final String? verifiedEmail;
  final String shownAs;
  final UserNameProblem? nameProblem;
  /// Staff chose the name, and you cannot change it.
  final bool nameLocked;
  /// A child's first guardian.
  final String? guardian;
  final String? nickname;
  /// The last accepted, by you or a guardian.
  final String? termsVersion;
  final DateTime? termsAcceptedAt;
  final bool hasPassword;
  /// A guardian set them, so you cannot change them or your time zone.
  final bool quietHoursLocked;
  final String? avatar;

  Json toJson() => {
    'id': id,
    'username': username,
    'email': email,
    'created_at': createdAt.toUtc().toIso8601String(),
    'guest': guest,
    'email_verified': emailVerified,
    'verified_email': verifiedEmail,
    'shown_as': shownAs,
    'name_problem': nameProblem,
    'name_locked': nameLocked,
    'guardian': guardian,
    'nickname': nickname,
    'terms_version': termsVersion,
    'terms_accepted_at': termsAcceptedAt?.toUtc().toIso8601String(),
    'has_password': hasPassword,
    'quiet_hours_locked': quietHoursLocked,
    'avatar': avatar,
  };
}

/// A new `email` is sent a link to verify it. Null removes the address, or the avatar. Any
/// change of address needs the `password`, if the account has one.
final class UserChanges {
  const UserChanges({
    this.username,
    this.email,
    this.password,
    this.avatar,
  });

  factory UserChanges.fromJson(Json json) {
    return UserChanges(
      username: orNull(json['username'], (it) => it as String),
      email: json.containsKey('email') ? Change(orNull(json['email'], (it) => it as String)) : null,
      password: json.containsKey('password') ? Change(orNull(json['password'], (it) => it as String)) : null,
      avatar: json.containsKey('avatar') ? Change(orNull(json['avatar'], (it) => it as String)) : null,
    );
  }

  final String? username;
  final Change<String>? email;
  final Change<String>? password;
  final Change<String>? avatar;

  Json toJson() => {
    if (username != null) 'username': username,
    if (email != null) 'email': email?.value,
    if (password != null) 'password': password?.value,
    if (avatar != null) 'avatar': avatar?.value,
  };
}

/// `until` is null when you are not away. `seconds_left` is the rest of your allowance.
final class Vacation {
  const Vacation({
    this.until,
    required this.secondsLeft,
  });

  factory Vacation.fromJson(Json json) {
    return Vacation(
      until: orNull(json['until'], (it) => DateTime.parse(it as String)),
      secondsLeft: json['seconds_left'] as int,
    );
  }

  final DateTime? until;
  final int secondsLeft;

  Json toJson() => {
    'until': until?.toUtc().toIso8601String(),
    'seconds_left': secondsLeft,
  };
}

/// `password` is needed unless the bearer token is that of the link's account.
final class Verification {
  const Verification({
    required this.token,
    this.password,
  });

  factory Verification.fromJson(Json json) {
    return Verification(
      token: json['token'] as String,
      password: orNull(json['password'], (it) => it as String),
    );
  }

  /// The link from the mail, or its last part.
  final String token;
  final String? password;

  Json toJson() => {
    'token': token,
    if (password != null) 'password': password,
  };
}

/// The deal: always move 1.
final class ServerStart implements LoggedAction {
  const ServerStart({
    this.received = const {},
  });

  factory ServerStart.fromJson(Json json) {
    return ServerStart(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'start',
  };
}

/// The seat's time ran out, and the game carries on without its choice.
final class ServerTimeout implements LoggedAction {
  const ServerTimeout({
    this.received = const {},
  });

  factory ServerTimeout.fromJson(Json json) {
    return ServerTimeout(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'timeout',
  };
}

/// The seat leaves by its own choice.
final class ServerResign implements LoggedAction {
  const ServerResign({
    this.received = const {},
  });

  factory ServerResign.fromJson(Json json) {
    return ServerResign(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'resign',
  };
}

/// The seat is made to leave.
final class ServerForfeit implements LoggedAction {
  const ServerForfeit({
    this.received = const {},
  });

  factory ServerForfeit.fromJson(Json json) {
    return ServerForfeit(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'forfeit',
  };
}

/// The match ends where it stands, and the seats rank by their scores.
final class ServerDecideByScore implements LoggedAction {
  const ServerDecideByScore({
    this.received = const {},
  });

  factory ServerDecideByScore.fromJson(Json json) {
    return ServerDecideByScore(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'decide_by_score',
  };
}

/// The match ends with no ranks.
final class ServerAbort implements LoggedAction {
  const ServerAbort({
    this.received = const {},
  });

  factory ServerAbort.fromJson(Json json) {
    return ServerAbort(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'abort',
  };
}

/// The first event of every log, with all that is needed to lay out an empty table.
final class ServerMatchStarted implements GameEvent {
  const ServerMatchStarted({
    required this.rulesVersion,
    required this.seatCount,
    required this.options,
    required this.commitment,
    this.received = const {},
  });

  factory ServerMatchStarted.fromJson(Json json) {
    return ServerMatchStarted(
      rulesVersion: json['rules_version'] as int,
      seatCount: json['seat_count'] as int,
      options: json['options'] as Json,
      commitment: json['commitment'] as String,
      received: json,
    );
  }

  final int rulesVersion;
  final int seatCount;
  final Json options;
  final String commitment;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'match_started',
    'rules_version': rulesVersion,
    'seat_count': seatCount,
    'options': options,
    'commitment': commitment,
  };
}

/// The match's shuffle with this number was made. A later event holds its result.
final class ServerShuffled implements GameEvent {
  const ServerShuffled({
    required this.number,
    this.received = const {},
  });

  factory ServerShuffled.fromJson(Json json) {
    return ServerShuffled(
      number: json['number'] as int,
      received: json,
    );
  }

  final int number;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'shuffled',
    'number': number,
  };
}

/// The match's roll with this number was made. Rolls and shuffles are numbered together.
final class ServerRolledFromSeed implements GameEvent {
  const ServerRolledFromSeed({
    required this.number,
    this.received = const {},
  });

  factory ServerRolledFromSeed.fromJson(Json json) {
    return ServerRolledFromSeed(
      number: json['number'] as int,
      received: json,
    );
  }

  final int number;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'rolled_from_seed',
    'number': number,
  };
}

/// A seat is out of the match.
final class ServerSeatLeft implements GameEvent {
  const ServerSeatLeft({
    required this.seat,
    required this.how,
    this.received = const {},
  });

  factory ServerSeatLeft.fromJson(Json json) {
    return ServerSeatLeft(
      seat: json['seat'] as int,
      how: ServerSeatLeftHow(json['how'] as String),
      received: json,
    );
  }

  final int seat;
  final ServerSeatLeftHow how;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'seat_left',
    'seat': seat,
    'how': how,
  };
}

/// The match now waits on `seats`. Those in `asked` were given a new question.
final class ServerWaiting implements GameEvent {
  const ServerWaiting({
    required this.seats,
    required this.asked,
    this.received = const {},
  });

  factory ServerWaiting.fromJson(Json json) {
    return ServerWaiting(
      seats: listOf(json['seats'], (it) => it as int),
      asked: listOf(json['asked'], (it) => it as int),
      received: json,
    );
  }

  final List<int> seats;
  final List<int> asked;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'waiting',
    'seats': seats,
    'asked': asked,
  };
}

/// The match is over, with each seat's rank in seat order.
final class ServerMatchFinished implements GameEvent {
  const ServerMatchFinished({
    required this.ranks,
    this.received = const {},
  });

  factory ServerMatchFinished.fromJson(Json json) {
    return ServerMatchFinished(
      ranks: listOf(json['ranks'], (it) => it as int),
      received: json,
    );
  }

  final List<int> ranks;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'match_finished',
    'ranks': ranks,
  };
}

/// The match is over, with no ranks.
final class ServerMatchAborted implements GameEvent {
  const ServerMatchAborted({
    this.received = const {},
  });

  factory ServerMatchAborted.fromJson(Json json) {
    return ServerMatchAborted(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'match_aborted',
  };
}

final class AnimalManiacsOptions implements GameOptions {
  const AnimalManiacsOptions({
    this.firstSeat,
    this.tripletsToWin,
    this.turnsEach,
    this.received = const {},
  });

  factory AnimalManiacsOptions.fromJson(Json json) {
    return AnimalManiacsOptions(
      firstSeat: orNull(json['first_seat'], (it) => it as int),
      tripletsToWin: orNull(json['triplets_to_win'], (it) => it as int),
      turnsEach: orNull(json['turns_each'], (it) => it as int),
      received: json,
    );
  }

  /// The seat that plays first. By default, `0`.
  final int? firstSeat;
  /// If unset, 1 for two or three seats, and 2 for more.
  final int? tripletsToWin;
  /// Turns that each seat gets before the zoos close. By default, `30`.
  final int? turnsEach;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    if (firstSeat != null) 'first_seat': firstSeat,
    if (tripletsToWin != null) 'triplets_to_win': tripletsToWin,
    if (turnsEach != null) 'turns_each': turnsEach,
  };
}

final class AnimalManiacsOrders implements GameOrders {
  const AnimalManiacsOrders({
    this.defend,
    this.defendAnimals,
    this.received = const {},
  });

  factory AnimalManiacsOrders.fromJson(Json json) {
    return AnimalManiacsOrders(
      defend: orNull(json['defend'], (it) => AnimalManiacsOrdersDefend(it as String)),
      defendAnimals: orNull(json['defend_animals'], (it) => mapOf(it, (it) => AnimalManiacsOrdersDefendAnimals(it as String))),
      received: json,
    );
  }

  /// The card to defend an animal with. By default, `"ask"`.
  final AnimalManiacsOrdersDefend? defend;
  /// Overrides `defend` for these species.
  final Map<String, AnimalManiacsOrdersDefendAnimals>? defendAnimals;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    if (defend != null) 'defend': defend,
    if (defendAnimals != null) 'defend_animals': defendAnimals,
  };
}

final class AnimalManiacsView implements GameView {
  const AnimalManiacsView({
    required this.phase,
    this.turn,
    this.borrow,
    required this.wild,
    required this.bowl,
    required this.deck,
    required this.discardPile,
    this.hand,
    required this.zoos,
    this.received = const {},
  });

  factory AnimalManiacsView.fromJson(Json json) {
    return AnimalManiacsView(
      phase: AnimalManiacsViewPhase(json['phase'] as String),
      turn: orNull(json['turn'], (it) => it as int),
      borrow: orNull(json['borrow'], (it) => AnimalManiacsBorrowView.fromJson(it as Json)),
      wild: listOf(json['wild'], (it) => AnimalManiacsAnimal(it as String)),
      bowl: json['bowl'] as int,
      deck: json['deck'] as int,
      discardPile: listOf(json['discard_pile'], (it) => it as int),
      hand: orNull(json['hand'], (it) => listOf(it, (it) => it as int)),
      zoos: listOf(json['zoos'], (it) => AnimalManiacsZooView.fromJson(it as Json)),
      received: json,
    );
  }

  final AnimalManiacsViewPhase phase;
  final int? turn;
  final AnimalManiacsBorrowView? borrow;
  final List<AnimalManiacsAnimal> wild;
  final int bowl;
  final int deck;
  final List<int> discardPile;
  final List<int>? hand;
  final List<AnimalManiacsZooView> zoos;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'animal-maniacs',
    'phase': phase,
    'turn': turn,
    'borrow': borrow,
    'wild': wild,
    'bowl': bowl,
    'deck': deck,
    'discard_pile': discardPile,
    'hand': hand,
    'zoos': zoos,
  };
}

/// `card` is null for all but the borrower.
final class AnimalManiacsBorrowView {
  const AnimalManiacsBorrowView({
    required this.borrower,
    required this.defender,
    required this.animal,
    this.card,
  });

  factory AnimalManiacsBorrowView.fromJson(Json json) {
    return AnimalManiacsBorrowView(
      borrower: json['borrower'] as int,
      defender: json['defender'] as int,
      animal: AnimalManiacsAnimal(json['animal'] as String),
      card: orNull(json['card'], (it) => it as int),
    );
  }

  final int borrower;
  final int defender;
  final AnimalManiacsAnimal animal;
  final int? card;

  Json toJson() => {
    'borrower': borrower,
    'defender': defender,
    'animal': animal,
    'card': card,
  };
}

final class AnimalManiacsZooView {
  const AnimalManiacsZooView({
    required this.seat,
    required this.animals,
    required this.cards,
    required this.turnsLeft,
  });

  factory AnimalManiacsZooView.fromJson(Json json) {
    return AnimalManiacsZooView(
      seat: json['seat'] as int,
      animals: listOf(json['animals'], (it) => AnimalManiacsAnimal(it as String)),
      cards: json['cards'] as int,
      turnsLeft: json['turns_left'] as int,
    );
  }

  final int seat;
  final List<AnimalManiacsAnimal> animals;
  final int cards;
  final int turnsLeft;

  Json toJson() => {
    'seat': seat,
    'animals': animals,
    'cards': cards,
    'turns_left': turnsLeft,
  };
}

/// Play a card for an animal in the wild, against the top card of the deck.
final class AnimalManiacsCapture implements GameAction {
  const AnimalManiacsCapture({
    required this.animal,
    required this.card,
    this.received = const {},
  });

  factory AnimalManiacsCapture.fromJson(Json json) {
    return AnimalManiacsCapture(
      animal: AnimalManiacsAnimal(json['animal'] as String),
      card: json['card'] as int,
      received: json,
    );
  }

  final AnimalManiacsAnimal animal;
  final int card;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'capture',
    'animal': animal,
    'card': card,
  };
}

/// Play a card face down for an animal in another seat's zoo.
final class AnimalManiacsBorrow implements GameAction {
  const AnimalManiacsBorrow({
    required this.seat,
    required this.animal,
    required this.card,
    this.received = const {},
  });

  factory AnimalManiacsBorrow.fromJson(Json json) {
    return AnimalManiacsBorrow(
      seat: json['seat'] as int,
      animal: AnimalManiacsAnimal(json['animal'] as String),
      card: json['card'] as int,
      received: json,
    );
  }

  final int seat;
  final AnimalManiacsAnimal animal;
  final int card;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'borrow',
    'seat': seat,
    'animal': animal,
    'card': card,
  };
}

/// Answer a borrow with a card.
final class AnimalManiacsDefend implements GameAction {
  const AnimalManiacsDefend({
    required this.card,
    this.received = const {},
  });

  factory AnimalManiacsDefend.fromJson(Json json) {
    return AnimalManiacsDefend(
      card: json['card'] as int,
      received: json,
    );
  }

  final int card;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'defend',
    'card': card,
  };
}

/// The wild and each zoo, in seat order, got their first animals.
final class AnimalManiacsAnimalsDealt implements GameEvent {
  const AnimalManiacsAnimalsDealt({
    required this.wild,
    required this.zoos,
    this.bowl,
    this.received = const {},
  });

  factory AnimalManiacsAnimalsDealt.fromJson(Json json) {
    return AnimalManiacsAnimalsDealt(
      wild: listOf(json['wild'], (it) => AnimalManiacsAnimal(it as String)),
      zoos: listOf(json['zoos'], (it) => listOf(it, (it) => AnimalManiacsAnimal(it as String))),
      bowl: orNull(json['bowl'], (it) => listOf(it, (it) => AnimalManiacsAnimal(it as String))),
      received: json,
    );
  }

  final List<AnimalManiacsAnimal> wild;
  final List<List<AnimalManiacsAnimal>> zoos;
  /// Null until the match is over.
  final List<AnimalManiacsAnimal>? bowl;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'animals_dealt',
    'wild': wild,
    'zoos': zoos,
    'bowl': bowl,
  };
}

/// There is a new deck: at the deal, or made from the discard pile.
final class AnimalManiacsDeckShuffled implements GameEvent {
  const AnimalManiacsDeckShuffled({
    this.deck,
    this.received = const {},
  });

  factory AnimalManiacsDeckShuffled.fromJson(Json json) {
    return AnimalManiacsDeckShuffled(
      deck: orNull(json['deck'], (it) => listOf(it, (it) => it as int)),
      received: json,
    );
  }

  /// Null until the match is over.
  final List<int>? deck;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'deck_shuffled',
    'deck': deck,
  };
}

/// Cards went from the top of the deck to a hand. They are listed ascending.
final class AnimalManiacsCardsDealt implements GameEvent {
  const AnimalManiacsCardsDealt({
    required this.seat,
    required this.count,
    this.cards,
    this.received = const {},
  });

  factory AnimalManiacsCardsDealt.fromJson(Json json) {
    return AnimalManiacsCardsDealt(
      seat: json['seat'] as int,
      count: json['count'] as int,
      cards: orNull(json['cards'], (it) => listOf(it, (it) => it as int)),
      received: json,
    );
  }

  final int seat;
  final int count;
  /// Null for all but its own seat until the match is over.
  final List<int>? cards;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'cards_dealt',
    'seat': seat,
    'count': count,
    'cards': cards,
  };
}

/// The turn came to this seat.
final class AnimalManiacsTurnPassed implements GameEvent {
  const AnimalManiacsTurnPassed({
    required this.seat,
    this.received = const {},
  });

  factory AnimalManiacsTurnPassed.fromJson(Json json) {
    return AnimalManiacsTurnPassed(
      seat: json['seat'] as int,
      received: json,
    );
  }

  final int seat;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'turn_passed',
    'seat': seat,
  };
}

/// The seat spent one of its turns.
final class AnimalManiacsTurnUsed implements GameEvent {
  const AnimalManiacsTurnUsed({
    required this.seat,
    required this.turnsLeft,
    this.received = const {},
  });

  factory AnimalManiacsTurnUsed.fromJson(Json json) {
    return AnimalManiacsTurnUsed(
      seat: json['seat'] as int,
      turnsLeft: json['turns_left'] as int,
      received: json,
    );
  }

  final int seat;
  final int turnsLeft;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'turn_used',
    'seat': seat,
    'turns_left': turnsLeft,
  };
}

/// The seat's card met the animal's card from the deck. Both were discarded, in that order.
final class AnimalManiacsCaptureTried implements GameEvent {
  const AnimalManiacsCaptureTried({
    required this.seat,
    required this.animal,
    required this.card,
    required this.animalCard,
    required this.won,
    this.received = const {},
  });

  factory AnimalManiacsCaptureTried.fromJson(Json json) {
    return AnimalManiacsCaptureTried(
      seat: json['seat'] as int,
      animal: AnimalManiacsAnimal(json['animal'] as String),
      card: json['card'] as int,
      animalCard: json['animal_card'] as int,
      won: json['won'] as bool,
      received: json,
    );
  }

  final int seat;
  final AnimalManiacsAnimal animal;
  final int card;
  final int animalCard;
  final bool won;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'capture_tried',
    'seat': seat,
    'animal': animal,
    'card': card,
    'animal_card': animalCard,
    'won': won,
  };
}

/// The top animal of the bowl joined the wild.
final class AnimalManiacsAnimalReleased implements GameEvent {
  const AnimalManiacsAnimalReleased({
    required this.animal,
    this.received = const {},
  });

  factory AnimalManiacsAnimalReleased.fromJson(Json json) {
    return AnimalManiacsAnimalReleased(
      animal: AnimalManiacsAnimal(json['animal'] as String),
      received: json,
    );
  }

  final AnimalManiacsAnimal animal;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'animal_released',
    'animal': animal,
  };
}

/// The seat played a card face down for one of the defender's animals.
final class AnimalManiacsBorrowStarted implements GameEvent {
  const AnimalManiacsBorrowStarted({
    required this.seat,
    required this.defender,
    required this.animal,
    this.card,
    this.received = const {},
  });

  factory AnimalManiacsBorrowStarted.fromJson(Json json) {
    return AnimalManiacsBorrowStarted(
      seat: json['seat'] as int,
      defender: json['defender'] as int,
      animal: AnimalManiacsAnimal(json['animal'] as String),
      card: orNull(json['card'], (it) => it as int),
      received: json,
    );
  }

  final int seat;
  final int defender;
  final AnimalManiacsAnimal animal;
  /// Null for all but its own seat until the match is over.
  final int? card;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'borrow_started',
    'seat': seat,
    'defender': defender,
    'animal': animal,
    'card': card,
  };
}

/// The borrower's card met the defender's. Both were discarded, in that order.
final class AnimalManiacsBorrowSettled implements GameEvent {
  const AnimalManiacsBorrowSettled({
    required this.seat,
    required this.defender,
    required this.animal,
    required this.card,
    required this.defenderCard,
    required this.won,
    this.received = const {},
  });

  factory AnimalManiacsBorrowSettled.fromJson(Json json) {
    return AnimalManiacsBorrowSettled(
      seat: json['seat'] as int,
      defender: json['defender'] as int,
      animal: AnimalManiacsAnimal(json['animal'] as String),
      card: json['card'] as int,
      defenderCard: json['defender_card'] as int,
      won: json['won'] as bool,
      received: json,
    );
  }

  final int seat;
  final int defender;
  final AnimalManiacsAnimal animal;
  final int card;
  final int defenderCard;
  final bool won;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'borrow_settled',
    'seat': seat,
    'defender': defender,
    'animal': animal,
    'card': card,
    'defender_card': defenderCard,
    'won': won,
  };
}

/// One side left, and the face-down card went back to the borrower's hand.
final class AnimalManiacsBorrowCalledOff implements GameEvent {
  const AnimalManiacsBorrowCalledOff({
    required this.seat,
    this.card,
    this.received = const {},
  });

  factory AnimalManiacsBorrowCalledOff.fromJson(Json json) {
    return AnimalManiacsBorrowCalledOff(
      seat: json['seat'] as int,
      card: orNull(json['card'], (it) => it as int),
      received: json,
    );
  }

  final int seat;
  /// Null for all but its own seat until the match is over.
  final int? card;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'borrow_called_off',
    'seat': seat,
    'card': card,
  };
}

/// A leaver's hand was shuffled into the deck, and its animals into the bowl.
final class AnimalManiacsZooReturned implements GameEvent {
  const AnimalManiacsZooReturned({
    required this.seat,
    this.deck,
    this.bowl,
    this.received = const {},
  });

  factory AnimalManiacsZooReturned.fromJson(Json json) {
    return AnimalManiacsZooReturned(
      seat: json['seat'] as int,
      deck: orNull(json['deck'], (it) => listOf(it, (it) => it as int)),
      bowl: orNull(json['bowl'], (it) => listOf(it, (it) => AnimalManiacsAnimal(it as String))),
      received: json,
    );
  }

  final int seat;
  /// Null until the match is over.
  final List<int>? deck;
  /// Null until the match is over.
  final List<AnimalManiacsAnimal>? bowl;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'zoo_returned',
    'seat': seat,
    'deck': deck,
    'bowl': bowl,
  };
}

/// The turn came to a seat with none left, so the zoos are ranked as they stand.
final class AnimalManiacsZoosClosed implements GameEvent {
  const AnimalManiacsZoosClosed({
    this.received = const {},
  });

  factory AnimalManiacsZoosClosed.fromJson(Json json) {
    return AnimalManiacsZoosClosed(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'zoos_closed',
  };
}

/// Play a card for an animal in the wild, against the top card of the deck.
final class AnimalManiacsLoggedCapture implements LoggedAction {
  const AnimalManiacsLoggedCapture({
    required this.animal,
    required this.card,
    this.received = const {},
  });

  factory AnimalManiacsLoggedCapture.fromJson(Json json) {
    return AnimalManiacsLoggedCapture(
      animal: AnimalManiacsAnimal(json['animal'] as String),
      card: json['card'] as int,
      received: json,
    );
  }

  final AnimalManiacsAnimal animal;
  final int card;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'capture',
    'animal': animal,
    'card': card,
  };
}

/// Play a card face down for an animal in another seat's zoo.
final class AnimalManiacsLoggedBorrow implements LoggedAction {
  const AnimalManiacsLoggedBorrow({
    required this.seat,
    required this.animal,
    this.card,
    this.received = const {},
  });

  factory AnimalManiacsLoggedBorrow.fromJson(Json json) {
    return AnimalManiacsLoggedBorrow(
      seat: json['seat'] as int,
      animal: AnimalManiacsAnimal(json['animal'] as String),
      card: orNull(json['card'], (it) => it as int),
      received: json,
    );
  }

  final int seat;
  final AnimalManiacsAnimal animal;
  /// Null for all but its own seat until the match is over.
  final int? card;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'borrow',
    'seat': seat,
    'animal': animal,
    'card': card,
  };
}

/// Answer a borrow with a card.
final class AnimalManiacsLoggedDefend implements LoggedAction {
  const AnimalManiacsLoggedDefend({
    required this.card,
    this.received = const {},
  });

  factory AnimalManiacsLoggedDefend.fromJson(Json json) {
    return AnimalManiacsLoggedDefend(
      card: json['card'] as int,
      received: json,
    );
  }

  final int card;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'defend',
    'card': card,
  };
}

final class TooManyMonkeysOptions implements GameOptions {
  const TooManyMonkeysOptions({
    this.firstSeat,
    this.rowSize,
    this.direction,
    this.wildWinsGame,
    this.received = const {},
  });

  factory TooManyMonkeysOptions.fromJson(Json json) {
    return TooManyMonkeysOptions(
      firstSeat: orNull(json['first_seat'], (it) => it as int),
      rowSize: orNull(json['row_size'], (it) => it as int),
      direction: orNull(json['direction'], (it) => TooManyMonkeysOptionsDirection(it as String)),
      wildWinsGame: orNull(json['wild_wins_game'], (it) => it as bool),
      received: json,
    );
  }

  /// The seat that plays first. By default, `0`.
  final int? firstSeat;
  /// Cards in each row at the start. By default, `6`.
  final int? rowSize;
  /// The way the turn travels. By default, `"clockwise"`.
  final TooManyMonkeysOptionsDirection? direction;
  /// Whether a wild monkey may fill a one-card row. By default, `false`.
  final bool? wildWinsGame;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    if (firstSeat != null) 'first_seat': firstSeat,
    if (rowSize != null) 'row_size': rowSize,
    if (direction != null) 'direction': direction,
    if (wildWinsGame != null) 'wild_wins_game': wildWinsGame,
  };
}

final class TooManyMonkeysOrders implements GameOrders {
  const TooManyMonkeysOrders({
    this.draw,
    this.swapWild,
    this.placeWild,
    this.rummage,
    this.giveSkip,
    this.disturb,
    this.received = const {},
  });

  factory TooManyMonkeysOrders.fromJson(Json json) {
    return TooManyMonkeysOrders(
      draw: orNull(json['draw'], (it) => TooManyMonkeysOrdersDraw(it as String)),
      swapWild: orNull(json['swap_wild'], (it) => TooManyMonkeysOrdersSwapWild(it as String)),
      placeWild: orNull(json['place_wild'], (it) => TooManyMonkeysOrdersPlaceWild(it as String)),
      rummage: orNull(json['rummage'], (it) => TooManyMonkeysOrdersRummage(it as String)),
      giveSkip: orNull(json['give_skip'], (it) => TooManyMonkeysOrdersGiveSkip(it as String)),
      disturb: orNull(json['disturb'], (it) => TooManyMonkeysOrdersDisturb(it as String)),
      received: json,
    );
  }

  /// `when_forced` draws from the pile when the discard cannot be taken. `always` also takes a
  /// discard that can be. By default, `"ask"`.
  final TooManyMonkeysOrdersDraw? draw;
  /// Whether to swap a number for its wild. By default, `"ask"`.
  final TooManyMonkeysOrdersSwapWild? swapWild;
  /// `auto` puts a wild on the rarest number. By default, `"ask"`.
  final TooManyMonkeysOrdersPlaceWild? placeWild;
  /// `auto` has the raccoon fetch the rarest number. By default, `"ask"`.
  final TooManyMonkeysOrdersRummage? rummage;
  /// `leader` gives a Skip to whoever is ahead. By default, `"ask"`.
  final TooManyMonkeysOrdersGiveSkip? giveSkip;
  /// `leader` plays Do Not Disturb on whoever is ahead. By default, `"ask"`.
  final TooManyMonkeysOrdersDisturb? disturb;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    if (draw != null) 'draw': draw,
    if (swapWild != null) 'swap_wild': swapWild,
    if (placeWild != null) 'place_wild': placeWild,
    if (rummage != null) 'rummage': rummage,
    if (giveSkip != null) 'give_skip': giveSkip,
    if (disturb != null) 'disturb': disturb,
  };
}

final class TooManyMonkeysView implements GameView {
  const TooManyMonkeysView({
    required this.round,
    required this.phase,
    this.turn,
    this.held,
    required this.drawPile,
    required this.discardPile,
    required this.rows,
    this.received = const {},
  });

  factory TooManyMonkeysView.fromJson(Json json) {
    return TooManyMonkeysView(
      round: json['round'] as int,
      phase: TooManyMonkeysViewPhase(json['phase'] as String),
      turn: orNull(json['turn'], (it) => it as int),
      held: orNull(json['held'], (it) => TooManyMonkeysCard(it as String)),
      drawPile: json['draw_pile'] as int,
      discardPile: listOf(json['discard_pile'], (it) => TooManyMonkeysCard(it as String)),
      rows: listOf(json['rows'], (it) => TooManyMonkeysRowView.fromJson(it as Json)),
      received: json,
    );
  }

  final int round;
  final TooManyMonkeysViewPhase phase;
  final int? turn;
  final TooManyMonkeysCard? held;
  final int drawPile;
  final List<TooManyMonkeysCard> discardPile;
  final List<TooManyMonkeysRowView> rows;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'too-many-monkeys',
    'round': round,
    'phase': phase,
    'turn': turn,
    'held': held,
    'draw_pile': drawPile,
    'discard_pile': discardPile,
    'rows': rows,
  };
}

final class TooManyMonkeysRowView {
  const TooManyMonkeysRowView({
    required this.seat,
    required this.skip,
    required this.slots,
  });

  factory TooManyMonkeysRowView.fromJson(Json json) {
    return TooManyMonkeysRowView(
      seat: json['seat'] as int,
      skip: json['skip'] as bool,
      slots: listOf(json['slots'], (it) => TooManyMonkeysSlotView.fromJson(it as Json)),
    );
  }

  final int seat;
  final bool skip;
  final List<TooManyMonkeysSlotView> slots;

  Json toJson() => {
    'seat': seat,
    'skip': skip,
    'slots': slots,
  };
}

/// `card` is null until somebody has seen it.
final class TooManyMonkeysSlotView {
  const TooManyMonkeysSlotView({
    required this.faceUp,
    this.card,
  });

  factory TooManyMonkeysSlotView.fromJson(Json json) {
    return TooManyMonkeysSlotView(
      faceUp: json['face_up'] as bool,
      card: orNull(json['card'], (it) => TooManyMonkeysCard(it as String)),
    );
  }

  final bool faceUp;
  final TooManyMonkeysCard? card;

  Json toJson() => {
    'face_up': faceUp,
    'card': card,
  };
}

/// Begin the turn with the top card of the draw pile or of the discard pile.
final class TooManyMonkeysDraw implements GameAction {
  const TooManyMonkeysDraw({
    required this.source,
    this.received = const {},
  });

  factory TooManyMonkeysDraw.fromJson(Json json) {
    return TooManyMonkeysDraw(
      source: TooManyMonkeysSource(json['source'] as String),
      received: json,
    );
  }

  final TooManyMonkeysSource source;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'draw',
    'source': source,
  };
}

/// Put the held number in its position, and pick up the wild that stood in for it.
final class TooManyMonkeysSwapWild implements GameAction {
  const TooManyMonkeysSwapWild({
    this.received = const {},
  });

  factory TooManyMonkeysSwapWild.fromJson(Json json) {
    return TooManyMonkeysSwapWild(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'swap_wild',
  };
}

/// Leave the wild where it is, and discard the held number.
final class TooManyMonkeysKeepWild implements GameAction {
  const TooManyMonkeysKeepWild({
    this.received = const {},
  });

  factory TooManyMonkeysKeepWild.fromJson(Json json) {
    return TooManyMonkeysKeepWild(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'keep_wild',
  };
}

/// Put the held wild in a face-down position.
final class TooManyMonkeysPlaceWild implements GameAction {
  const TooManyMonkeysPlaceWild({
    required this.position,
    this.received = const {},
  });

  factory TooManyMonkeysPlaceWild.fromJson(Json json) {
    return TooManyMonkeysPlaceWild(
      position: json['position'] as int,
      received: json,
    );
  }

  final int position;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'place_wild',
    'position': position,
  };
}

/// Have the raccoon fetch a number from the discard pile.
final class TooManyMonkeysRummage implements GameAction {
  const TooManyMonkeysRummage({
    required this.number,
    this.received = const {},
  });

  factory TooManyMonkeysRummage.fromJson(Json json) {
    return TooManyMonkeysRummage(
      number: json['number'] as int,
      received: json,
    );
  }

  final int number;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'rummage',
    'number': number,
  };
}

/// Turn one of an opponent's face-up cards face down.
final class TooManyMonkeysDisturb implements GameAction {
  const TooManyMonkeysDisturb({
    required this.seat,
    required this.position,
    this.received = const {},
  });

  factory TooManyMonkeysDisturb.fromJson(Json json) {
    return TooManyMonkeysDisturb(
      seat: json['seat'] as int,
      position: json['position'] as int,
      received: json,
    );
  }

  final int seat;
  final int position;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'disturb',
    'seat': seat,
    'position': position,
  };
}

/// Make an opponent miss their next turn.
final class TooManyMonkeysGiveSkip implements GameAction {
  const TooManyMonkeysGiveSkip({
    required this.seat,
    this.received = const {},
  });

  factory TooManyMonkeysGiveSkip.fromJson(Json json) {
    return TooManyMonkeysGiveSkip(
      seat: json['seat'] as int,
      received: json,
    );
  }

  final int seat;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'give_skip',
    'seat': seat,
  };
}

/// All the cards were gathered and dealt again.
final class TooManyMonkeysRoundDealt implements GameEvent {
  const TooManyMonkeysRoundDealt({
    required this.round,
    required this.rowSizes,
    this.rows,
    this.drawPile,
    this.received = const {},
  });

  factory TooManyMonkeysRoundDealt.fromJson(Json json) {
    return TooManyMonkeysRoundDealt(
      round: json['round'] as int,
      rowSizes: listOf(json['row_sizes'], (it) => it as int),
      rows: orNull(json['rows'], (it) => listOf(it, (it) => listOf(it, (it) => TooManyMonkeysCard(it as String)))),
      drawPile: orNull(json['draw_pile'], (it) => listOf(it, (it) => TooManyMonkeysCard(it as String))),
      received: json,
    );
  }

  final int round;
  final List<int> rowSizes;
  /// Null until the match is over.
  final List<List<TooManyMonkeysCard>>? rows;
  /// Null until the match is over.
  final List<TooManyMonkeysCard>? drawPile;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'round_dealt',
    'round': round,
    'row_sizes': rowSizes,
    'rows': rows,
    'draw_pile': drawPile,
  };
}

/// The turn came to a seat, which is to draw.
final class TooManyMonkeysTurnStarted implements GameEvent {
  const TooManyMonkeysTurnStarted({
    required this.seat,
    this.received = const {},
  });

  factory TooManyMonkeysTurnStarted.fromJson(Json json) {
    return TooManyMonkeysTurnStarted(
      seat: json['seat'] as int,
      received: json,
    );
  }

  final int seat;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'turn_started',
    'seat': seat,
  };
}

/// The chain stopped for a decision.
final class TooManyMonkeysChoiceOffered implements GameEvent {
  const TooManyMonkeysChoiceOffered({
    required this.seat,
    required this.phase,
    this.received = const {},
  });

  factory TooManyMonkeysChoiceOffered.fromJson(Json json) {
    return TooManyMonkeysChoiceOffered(
      seat: json['seat'] as int,
      phase: TooManyMonkeysChoiceOfferedPhase(json['phase'] as String),
      received: json,
    );
  }

  final int seat;
  final TooManyMonkeysChoiceOfferedPhase phase;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'choice_offered',
    'seat': seat,
    'phase': phase,
  };
}

/// The discard pile became the new draw pile.
final class TooManyMonkeysPileReshuffled implements GameEvent {
  const TooManyMonkeysPileReshuffled({
    this.drawPile,
    this.received = const {},
  });

  factory TooManyMonkeysPileReshuffled.fromJson(Json json) {
    return TooManyMonkeysPileReshuffled(
      drawPile: orNull(json['draw_pile'], (it) => listOf(it, (it) => TooManyMonkeysCard(it as String))),
      received: json,
    );
  }

  /// Null until the match is over.
  final List<TooManyMonkeysCard>? drawPile;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'pile_reshuffled',
    'draw_pile': drawPile,
  };
}

/// The seat now holds the top card of one of the piles.
final class TooManyMonkeysCardDrawn implements GameEvent {
  const TooManyMonkeysCardDrawn({
    required this.seat,
    required this.source,
    required this.card,
    this.received = const {},
  });

  factory TooManyMonkeysCardDrawn.fromJson(Json json) {
    return TooManyMonkeysCardDrawn(
      seat: json['seat'] as int,
      source: TooManyMonkeysSource(json['source'] as String),
      card: TooManyMonkeysCard(json['card'] as String),
      received: json,
    );
  }

  final int seat;
  final TooManyMonkeysSource source;
  final TooManyMonkeysCard card;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'card_drawn',
    'seat': seat,
    'source': source,
    'card': card,
  };
}

/// The seat now holds the card at this index of the discard pile, counted from the bottom.
final class TooManyMonkeysCardRummaged implements GameEvent {
  const TooManyMonkeysCardRummaged({
    required this.seat,
    required this.index,
    required this.card,
    this.received = const {},
  });

  factory TooManyMonkeysCardRummaged.fromJson(Json json) {
    return TooManyMonkeysCardRummaged(
      seat: json['seat'] as int,
      index: json['index'] as int,
      card: TooManyMonkeysCard(json['card'] as String),
      received: json,
    );
  }

  final int seat;
  final int index;
  final TooManyMonkeysCard card;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'card_rummaged',
    'seat': seat,
    'index': index,
    'card': card,
  };
}

/// The held card went face up into the row, and the seat picked up what lay there.
final class TooManyMonkeysCardPlaced implements GameEvent {
  const TooManyMonkeysCardPlaced({
    required this.seat,
    required this.position,
    required this.card,
    required this.pickedUp,
    this.received = const {},
  });

  factory TooManyMonkeysCardPlaced.fromJson(Json json) {
    return TooManyMonkeysCardPlaced(
      seat: json['seat'] as int,
      position: json['position'] as int,
      card: TooManyMonkeysCard(json['card'] as String),
      pickedUp: TooManyMonkeysCard(json['picked_up'] as String),
      received: json,
    );
  }

  final int seat;
  final int position;
  final TooManyMonkeysCard card;
  final TooManyMonkeysCard pickedUp;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'card_placed',
    'seat': seat,
    'position': position,
    'card': card,
    'picked_up': pickedUp,
  };
}

/// The held card went on the discard pile.
final class TooManyMonkeysCardDiscarded implements GameEvent {
  const TooManyMonkeysCardDiscarded({
    required this.seat,
    required this.card,
    this.received = const {},
  });

  factory TooManyMonkeysCardDiscarded.fromJson(Json json) {
    return TooManyMonkeysCardDiscarded(
      seat: json['seat'] as int,
      card: TooManyMonkeysCard(json['card'] as String),
      received: json,
    );
  }

  final int seat;
  final TooManyMonkeysCard card;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'card_discarded',
    'seat': seat,
    'card': card,
  };
}

/// Do Not Disturb turned a card in this seat's row face down.
final class TooManyMonkeysCardTurnedDown implements GameEvent {
  const TooManyMonkeysCardTurnedDown({
    required this.seat,
    required this.position,
    this.received = const {},
  });

  factory TooManyMonkeysCardTurnedDown.fromJson(Json json) {
    return TooManyMonkeysCardTurnedDown(
      seat: json['seat'] as int,
      position: json['position'] as int,
      received: json,
    );
  }

  final int seat;
  final int position;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'card_turned_down',
    'seat': seat,
    'position': position,
  };
}

/// The held Skip went in front of this seat.
final class TooManyMonkeysSkipGiven implements GameEvent {
  const TooManyMonkeysSkipGiven({
    required this.seat,
    this.received = const {},
  });

  factory TooManyMonkeysSkipGiven.fromJson(Json json) {
    return TooManyMonkeysSkipGiven(
      seat: json['seat'] as int,
      received: json,
    );
  }

  final int seat;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'skip_given',
    'seat': seat,
  };
}

/// The Skip in front of this seat went on the discard pile: it missed a turn, or left.
final class TooManyMonkeysSkipDiscarded implements GameEvent {
  const TooManyMonkeysSkipDiscarded({
    required this.seat,
    this.received = const {},
  });

  factory TooManyMonkeysSkipDiscarded.fromJson(Json json) {
    return TooManyMonkeysSkipDiscarded(
      seat: json['seat'] as int,
      received: json,
    );
  }

  final int seat;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'skip_discarded',
    'seat': seat,
  };
}

/// The seat's row is all face up, and has `row_size` cards from now on. 0 wins the match.
final class TooManyMonkeysRoundWon implements GameEvent {
  const TooManyMonkeysRoundWon({
    required this.seat,
    required this.rowSize,
    this.received = const {},
  });

  factory TooManyMonkeysRoundWon.fromJson(Json json) {
    return TooManyMonkeysRoundWon(
      seat: json['seat'] as int,
      rowSize: json['row_size'] as int,
      received: json,
    );
  }

  final int seat;
  final int rowSize;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'round_won',
    'seat': seat,
    'row_size': rowSize,
  };
}

/// The round ran through the draw pile too often, and ends with no winner.
final class TooManyMonkeysRoundStalled implements GameEvent {
  const TooManyMonkeysRoundStalled({
    this.received = const {},
  });

  factory TooManyMonkeysRoundStalled.fromJson(Json json) {
    return TooManyMonkeysRoundStalled(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'round_stalled',
  };
}

/// A leaver's row was shuffled into the draw pile.
final class TooManyMonkeysRowReturned implements GameEvent {
  const TooManyMonkeysRowReturned({
    required this.seat,
    this.drawPile,
    this.received = const {},
  });

  factory TooManyMonkeysRowReturned.fromJson(Json json) {
    return TooManyMonkeysRowReturned(
      seat: json['seat'] as int,
      drawPile: orNull(json['draw_pile'], (it) => listOf(it, (it) => TooManyMonkeysCard(it as String))),
      received: json,
    );
  }

  final int seat;
  /// Null until the match is over.
  final List<TooManyMonkeysCard>? drawPile;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'row_returned',
    'seat': seat,
    'draw_pile': drawPile,
  };
}

/// Begin the turn with the top card of the draw pile or of the discard pile.
final class TooManyMonkeysLoggedDraw implements LoggedAction {
  const TooManyMonkeysLoggedDraw({
    required this.source,
    this.received = const {},
  });

  factory TooManyMonkeysLoggedDraw.fromJson(Json json) {
    return TooManyMonkeysLoggedDraw(
      source: TooManyMonkeysSource(json['source'] as String),
      received: json,
    );
  }

  final TooManyMonkeysSource source;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'draw',
    'source': source,
  };
}

/// Put the held number in its position, and pick up the wild that stood in for it.
final class TooManyMonkeysLoggedSwapWild implements LoggedAction {
  const TooManyMonkeysLoggedSwapWild({
    this.received = const {},
  });

  factory TooManyMonkeysLoggedSwapWild.fromJson(Json json) {
    return TooManyMonkeysLoggedSwapWild(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'swap_wild',
  };
}

/// Leave the wild where it is, and discard the held number.
final class TooManyMonkeysLoggedKeepWild implements LoggedAction {
  const TooManyMonkeysLoggedKeepWild({
    this.received = const {},
  });

  factory TooManyMonkeysLoggedKeepWild.fromJson(Json json) {
    return TooManyMonkeysLoggedKeepWild(
      received: json,
    );
  }

  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'keep_wild',
  };
}

/// Put the held wild in a face-down position.
final class TooManyMonkeysLoggedPlaceWild implements LoggedAction {
  const TooManyMonkeysLoggedPlaceWild({
    required this.position,
    this.received = const {},
  });

  factory TooManyMonkeysLoggedPlaceWild.fromJson(Json json) {
    return TooManyMonkeysLoggedPlaceWild(
      position: json['position'] as int,
      received: json,
    );
  }

  final int position;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'place_wild',
    'position': position,
  };
}

/// Have the raccoon fetch a number from the discard pile.
final class TooManyMonkeysLoggedRummage implements LoggedAction {
  const TooManyMonkeysLoggedRummage({
    required this.number,
    this.received = const {},
  });

  factory TooManyMonkeysLoggedRummage.fromJson(Json json) {
    return TooManyMonkeysLoggedRummage(
      number: json['number'] as int,
      received: json,
    );
  }

  final int number;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'rummage',
    'number': number,
  };
}

/// Turn one of an opponent's face-up cards face down.
final class TooManyMonkeysLoggedDisturb implements LoggedAction {
  const TooManyMonkeysLoggedDisturb({
    required this.seat,
    required this.position,
    this.received = const {},
  });

  factory TooManyMonkeysLoggedDisturb.fromJson(Json json) {
    return TooManyMonkeysLoggedDisturb(
      seat: json['seat'] as int,
      position: json['position'] as int,
      received: json,
    );
  }

  final int seat;
  final int position;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'disturb',
    'seat': seat,
    'position': position,
  };
}

/// Make an opponent miss their next turn.
final class TooManyMonkeysLoggedGiveSkip implements LoggedAction {
  const TooManyMonkeysLoggedGiveSkip({
    required this.seat,
    this.received = const {},
  });

  factory TooManyMonkeysLoggedGiveSkip.fromJson(Json json) {
    return TooManyMonkeysLoggedGiveSkip(
      seat: json['seat'] as int,
      received: json,
    );
  }

  final int seat;
  @override
  final Json received;

  @override
  Json toJson() => {
    ...received,
    'type': 'give_skip',
    'seat': seat,
  };
}

final class PreferencesChanges {
  const PreferencesChanges({
    this.timeZone,
    this.quietHours,
    this.reminders,
    this.channels,
    this.email,
    this.digestAt,
    this.invitesFrom,
    this.locale,
    this.onLeaderboards,
    this.hearPhrases,
  });

  factory PreferencesChanges.fromJson(Json json) {
    return PreferencesChanges(
      timeZone: orNull(json['time_zone'], (it) => it as String),
      quietHours: json.containsKey('quiet_hours') ? Change(orNull(json['quiet_hours'], (it) => QuietHours.fromJson(it as Json))) : null,
      reminders: orNull(json['reminders'], (it) => listOf(it, (it) => it as int)),
      channels: orNull(json['channels'], (it) => mapOf(it, (it) => listOf(it, (it) => PreferencesChannels(it as String)))),
      email: orNull(json['email'], (it) => it as bool),
      digestAt: json.containsKey('digest_at') ? Change(orNull(json['digest_at'], (it) => it as String)) : null,
      invitesFrom: orNull(json['invites_from'], (it) => PreferencesInvitesFrom(it as String)),
      locale: json.containsKey('locale') ? Change(orNull(json['locale'], (it) => it as String)) : null,
      onLeaderboards: orNull(json['on_leaderboards'], (it) => it as bool),
      hearPhrases: orNull(json['hear_phrases'], (it) => it as bool),
    );
  }

  /// By default, `"UTC"`.
  final String? timeZone;
  final Change<QuietHours>? quietHours;
  /// Percentages of a turn's time. By default, `[50,90]`.
  final List<int>? reminders;
  /// How each kind goes out, beyond the inbox.
  final Map<String, List<PreferencesChannels>>? channels;
  /// False stops all mail, as unsubscribing does. By default, `true`.
  final bool? email;
  /// When to mail a daily list of matches waiting on you.
  final Change<String>? digestAt;
  /// `friends` includes family. By default, `"anyone"`.
  final PreferencesInvitesFrom? invitesFrom;
  /// A BCP 47 tag. If null, `Accept-Language` decides.
  final Change<String>? locale;
  /// False takes you off the public ones. By default, `true`.
  final bool? onLeaderboards;
  /// False mutes every table. By default, `true`.
  final bool? hearPhrases;

  Json toJson() => {
    if (timeZone != null) 'time_zone': timeZone,
    if (quietHours != null) 'quiet_hours': quietHours?.value,
    if (reminders != null) 'reminders': reminders,
    if (channels != null) 'channels': channels,
    if (email != null) 'email': email,
    if (digestAt != null) 'digest_at': digestAt?.value,
    if (invitesFrom != null) 'invites_from': invitesFrom,
    if (locale != null) 'locale': locale?.value,
    if (onLeaderboards != null) 'on_leaderboards': onLeaderboards,
    if (hearPhrases != null) 'hear_phrases': hearPhrases,
  };
}
