import 'dart:io';

import 'package:turnpost/io.dart';
import 'package:turnpost/turnpost.dart';

/// Plays one seat to the end. Gives the last match, and all the moves that were shown.
Future<(GameMatch, List<Move>)> play(Turnpost player, String id) async {
  final queue = MoveQueue(player, MemoryStore());
  final sending = queue.run().listen((outcome) => outcome as Played);
  final shown = <Move>[];
  await for (final Updates(:match, :moves) in player.watch(id, after: 0)) {
    shown.addAll(moves);
    if (match.status == MatchStatus.finished) {
      await sending.cancel();
      return (match, shown);
    }
    if (match.legalActions case [final action, ...]) {
      await Future.wait([queue.add(match, action), queue.add(match, match.legalActions.last)]);
    }
  }
  throw StateError('The stream ended.');
}

Future<bool> isInvited(Turnpost host, Turnpost friend) async {
  final invite = [(await friend.getMe()).id];
  await for (final home in friend.watchHome()) {
    if (home.invitations.isNotEmpty) return true;
    await host.createMatch(NewMatch(game: 'animal-maniacs', seatCount: 2, invite: invite));
  }
  return false;
}

Future<League> startLeague(Turnpost leader, Turnpost member) async {
  await leader.register(Registration(username: 'dev', password: 'a long league table'));
  final club = await leader.createClub(ClubNaming(name: 'Class 3B'));
  await member.joinClub(JoinClub(code: club.code!));
  await leader.admitMember(club.id, (await member.getMe()).id);
  final endsAt = DateTime.now().add(const Duration(days: 30));
  final league = await leader.createLeague(NewLeague(club: club.id, game: 'animal-maniacs', endsAt: endsAt));
  for (final player in [leader, member]) {
    await player.enterLeague(league.id);
  }
  await leader.startLeague(league.id);
  return member.getLeague(league.id);
}

Future<void> main(List<String> arguments) async {
  final [url, folder] = arguments;
  final transport = IoTransport();
  final ada = Turnpost(url, transport: transport, tokens: FileStore(Directory(folder)));
  final ben = Turnpost(url, transport: transport);
  final cleo = Turnpost(url, transport: transport, language: 'de');
  for (final player in [ada, ben, cleo]) {
    await player.startAsGuest();
  }

  for (final game in (await ada.listGames()).results) {
    final options = game.presets.singleWhere((preset) => preset.slug == 'short').options;
    final lobby = await ada.createMatch(NewMatch(game: game.slug, seatCount: 2, options: options));
    await ben.joinByCode(JoinCode(code: lobby.joinCode!));
    final [(match, moves), _] = await Future.wait([play(ada, lobby.id), play(ben, lobby.id)]);
    final table = switch (match.view) {
      AnimalManiacsView(:final zoos) => 'zoos ${zoos.length}',
      TooManyMonkeysView(:final rows) => 'rows ${rows.length}',
      UnknownGameView() || null => 'unknown',
    };
    final isWhole = moves.length == match.version && moves.indexed.every((it) => it.$2.number == it.$1 + 1);
    final event = moves.first.events.whereType<UnknownGameEvent>().single.received;
    print('${match.game}: ${match.status}, ${match.seating}, $table, '
        '${isWhole ? 'every move once' : 'gaps'}, ${event['type']} ${event['colour']}');
  }
  print('matches, a page each: ${await (await ada.listMatches(limit: 1)).all().length}');

  await ada.updatePreferences(PreferencesChanges(timeZone: 'Europe/Paris'));
  for (final hours in [QuietHours(start: '22:00', end: '07:00'), null]) {
    final now = await ada.updatePreferences(PreferencesChanges(quietHours: Change(hours)));
    print('preferences: ${now.timeZone}, quiet from ${now.quietHours?.start.substring(0, 5)}');
  }
  try {
    await ada.createMatch(NewMatch(game: 'animal-maniacs', seatCount: 99));
  } on Problem catch (problem) {
    if (problem.code == ProblemCode.invalid) print('problem: invalid ${problem.errors.single.field}');
  }
  try {
    await ada.replaceFriendCode();
  } on NoAnswer {
    print('not sent again: no answer');
  }
  print('invited: ${await isInvited(ada, ben)}');
  print('invited, by polling: ${await isInvited(ada, cleo)}');

  // With one triplet to win, the first move could end the match.
  const long = AnimalManiacsOptions(tripletsToWin: 3);
  const againstBot = NewMatch(game: 'animal-maniacs', seatCount: 2, options: long, bots: 1, seating: MatchSeating.joined);
  final before = MoveQueue(ada, FileStore(Directory(folder)));
  final (his, hers) = (await ben.createMatch(againstBot), await ada.createMatch(againstBot));
  await before.add(his, his.legalActions.first);
  await before.add(hers, hers.legalActions.first);
  await ada.makeMove(hers.id, NewMove(version: hers.version, action: hers.legalActions[1]));
  final store = FileStore(Directory(folder));
  final after = MoveQueue(Turnpost(url, transport: transport, tokens: store), store);
  final outcome = await after.run().first as TooLate;
  print('after a restart: too late, ${outcome.problem.code}; '
      'left for another account: ${(await after.pending()).length}');

  final league = await startLeague(Turnpost(url, transport: transport), ben);
  print('league: ${league.status}, places ${league.standings.map((row) => row.place).join(' ')}');

  print('unknown game: ${(GameView.fromJson({'type': 'chess'}, 'chess') as UnknownGameView).received['type']}');

  await cleo.revokeDevice((await cleo.listDevices()).results.single.id);
  await cleo.getMe().then((_) {}, onError: (Object _) {});
  print('a dead token is forgotten: ${await cleo.token() == null}');

  // A watch that ends before its stream opens must not use up the 20 that a user may have.
  for (var i = 0; i < 22; i++) {
    await ben.watchHome().first;
  }
  await Future<void>.delayed(const Duration(seconds: 1));
  final headers = {'Authorization': 'Bearer ${await ben.token()}'};
  final line = await transport.lines(ApiRequest('GET', Uri.parse('$url/api/v1/me/events'), headers)).first;
  if (line.contains('throttled')) throw StateError(line);
  transport.close();
}
