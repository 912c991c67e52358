// Does what the scenarios say. `../driving.py` describes the commands.
import 'dart:async';
import 'dart:convert';
import 'dart:io';

import 'package:turnpost/io.dart';
import 'package:turnpost/turnpost.dart';

typedef Say = void Function(String kind, Object? value);

final class BreakableStore implements Store {
  final _kept = MemoryStore();
  var failing = '';
  var times = 0;

  @override
  Future<String?> read(String key) => _check('read $key').then((_) => _kept.read(key));

  @override
  Future<void> write(String key, String value) => _check('write $key').then((_) => _kept.write(key, value));

  Future<void> _check(String use) async {
    if (use == failing && times-- > 0) throw StateError('The store is locked.');
  }
}

final stores = <Object?, BreakableStore>{};
final apps = <Object?, (Turnpost, MoveQueue, BreakableStore)>{};
final tasks = <Object?, Completer<void>>{};

void launch(Json it, Say say) {
  Duration duration(String name) => Duration(milliseconds: it[name] as int);
  final store = stores[it['store']] ??= BreakableStore();
  final turnpost = Turnpost(
    it['url'] as String,
    transport: IoTransport(it['ownClient'] == true ? (HttpClient()..userAgent = "the app's own") : null),
    tokens: store,
    onSessionEnded: (problem) => say('item', problem.code),
    retries: it['retries'] as int,
    timeout: duration('timeout'),
    retryWait: duration('retryWait'),
    pollEvery: duration('pollEvery'),
  );
  apps[it['id']] = (turnpost, MoveQueue(turnpost, store), store);
}

Future<Object?> perform(Json it, Future<void> cancelled, Say say) async {
  if (it['do'] == 'launch') launch(it, say);
  if (it['do'] == 'cancel' && !tasks[it['task']]!.isCompleted) tasks[it['task']]!.complete();
  if (it['app'] == null) return null;
  final (turnpost, queue, store) = apps[it['app']]!;
  final calls = turnpost.until(cancelled);
  void onStatus(WatchStatus status) => say('status', status.name);
  Future<void> tell(Stream<Object?> items) {
    final listening = items.listen((item) => say('item', item));
    return Future.any([listening.asFuture<void>(), cancelled]).whenComplete(listening.cancel);
  }

  switch (it['do']) {
    case 'startAsGuest':
      return calls.startAsGuest();
    case 'register':
      return calls.register(Registration.fromJson(it));
    case 'upgrade':
      return calls.upgrade(NewAccount.fromJson(it));
    case 'logIn':
      return calls.logIn(Credentials.fromJson(it));
    case 'logOut':
      await calls.logOut();
    case 'getMe':
      return calls.getMe();
    case 'replaceFriendCode':
      return calls.replaceFriendCode();
    case 'setOrders':
      final orders = AnimalManiacsOrders(defend: AnimalManiacsOrdersDefend(it['defend'] as String));
      return calls.setOrders(it['match'] as String, 'animal-maniacs', orders);
    case 'createData':
      return calls.setData('key', NewDataValue.fromJson(it), ifNoneMatch: '*');
    case 'deleteData':
      await calls.deleteData(it['key'] as String);
    case 'token':
      return turnpost.token();
    case 'setToken':
      await turnpost.setToken(it['token'] as String?);
    case 'sessionState':
      return (await turnpost.sessionState()).name;
    case 'refresh':
      turnpost.refresh();
    case 'breakStore':
      store
        ..failing = it['failing'] as String
        ..times = it['times'] as int;
    case 'add':
      final match = GameMatch.fromJson(it['match'] as Json);
      return queue.add(match, match.legalActions[it['action'] as int? ?? 0]);
    case 'pending':
      return [for (final move in await queue.pending()) move.match];
    case 'withdrawTwice':
      final move = (await queue.pending()).first;
      return [await queue.withdraw(move), await queue.withdraw(move)];
    case 'watch':
      final updates = turnpost.watch(it['match'] as String, after: it['after'] as int?, onStatus: onStatus);
      await tell(updates.map((it) => {'you': it.match.you, 'version': it.match.version, 'moves': [...it.moves.map((move) => move.number)]}));
    case 'watchHome':
      await tell(turnpost.watchHome(onStatus: onStatus).map((home) => home.live.length));
    case 'run':
      final outcomes = queue.run(onError: (error) => say('warning', describe(error)));
      await tell(outcomes.map((it) => {'kind': switch (it) { Played() => 'played', TooLate() => 'too_late', Refused() => 'refused' }, 'match': it.move.match}));
    case 'writeAtOnce':
      final [one, other] = [for (final _ in [1, 2]) FileStore(Directory(it['folder'] as String))];
      final values = (it['values'] as List<Object?>).cast<String>();
      await Future.wait([for (final value in values) ...[one.write('key', value), other.write('key', value)]]);
      return one.read('key');
    default:
      throw ArgumentError('No such command: ${it['do']}');
  }
  return null;
}

Json describe(Object error) => switch (error) {
  Problem(:final code) => {'type': 'Problem', 'code': code},
  NoAnswer(:final status, :final retryAfter) => {'type': 'NoAnswer', 'status': status, 'retryAfter': retryAfter?.inSeconds},
  _ => {'type': error is TurnpostException ? '${error.runtimeType}' : 'Other', 'message': '$error'},
};

Future<void> main() async {
  print(jsonEncode({'id': null}));
  await for (final line in stdin.transform(utf8.decoder).transform(const LineSplitter())) {
    final it = jsonDecode(line) as Json;
    void say(String kind, Object? value) => print(jsonEncode({'id': it['id'], kind: value}));
    final done = perform(it, (tasks[it['id']] = Completer()).future, say);
    unawaited(done.then((value) => say('value', value), onError: (Object error) => say('error', describe(error))));
  }
}
