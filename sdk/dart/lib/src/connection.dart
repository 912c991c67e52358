import 'dart:async';
import 'dart:math';

import 'errors.dart';
import 'generated/models.dart';
import 'json.dart';
import 'session.dart';
import 'sign_up.dart';
import 'store.dart';
import 'timing.dart';
import 'waiting.dart';
import 'wire.dart';
import 'write_order.dart';

enum TokenUse { none, send, replace, forget }

final class Call {
  const Call(
    this.method,
    this.path, {
    this.query = const {},
    this.headers = const {},
    this.body,
    this.idempotencyKey,
    this.isSafeToRepeat = false,
    this.token = TokenUse.send,
  });

  final String method;
  final String path;
  final Map<String, Object?> query;
  final Map<String, String?> headers;
  final Object? body;
  final String? idempotencyKey;
  final bool isSafeToRepeat;
  final TokenUse token;
}

/// What all the calls of one `Turnpost` have in common.
final class Shared {
  Shared(this.wire, this._tokens, this.timing, this.onSessionEnded);

  final Wire wire;
  final Timing timing;
  final void Function(Problem)? onSessionEnded;
  final writes = WriteOrder();
  late final session = SessionKeeper(_tokens, endRounds);

  final Store _tokens;
  var _rounds = Stop();
  var _mayOweLogOuts = true;

  /// A watch or a queue works in rounds. A refresh or a new token ends the round, and all that it waits for.
  Stop newRound(Stop stop) => Stop([stop, _rounds]);

  void endRounds() {
    final ending = _rounds;
    _rounds = Stop();
    ending.raise();
  }

  /// Tells the server of each sign-out that it has not heard of. What fails is left for [catchUp].
  Future<void> sendLogOuts([Stop? stop]) async {
    _mayOweLogOuts = false;
    try {
      for (final token in await session.unsentLogOuts()) {
        try {
          await within(timing.timeout, stop, (over) => wire.send(logOut, token, over));
        } on Problem catch (problem) {
          if (problem.isTemporary) rethrow;
        }
        await session.noteLogOutSent(token);
      }
    } catch (_) {
      _mayOweLogOuts = true;
    }
  }

  void catchUp() {
    if (_mayOweLogOuts) unawaited(sendLogOuts());
  }
}

/// Sends calls, with the token and retries.
final class Connection {
  Connection(this.shared, [this._stop]) : _retries = shared.timing.retries, _token = (() => shared.session.token());

  /// For a watch or a queue, which keeps to one token and has its own way to try again.
  Connection.pinned(this.shared, Stop this._stop, String? token) : _retries = 0, _token = (() async => token);

  final Shared shared;
  final Stop? _stop;
  final int _retries;
  final Future<String?> Function() _token;

  Future<Object?> send(Call call) async {
    final session = shared.session;
    // A URL drops such a part, so deleting one thing would delete all, or the account.
    if (call.path.contains(RegExp(r'/\.{0,2}(/|$)'))) throw ArgumentError('An id or a key is empty, "." or ".." in ${call.path}');
    if (call.path == logOut.path) {
      await session.logOut();
      await shared.sendLogOuts(_stop);
      return null;
    }
    final (ticket, place) = (session.newTicket(), shared.writes.join(call));
    String? token;
    try {
      if (call.token != TokenUse.none) token = await _token();
      final answer = await _keepTrying(call, token, place);
      if (call.token == TokenUse.replace) await session.setToken(answer['token'] as String, ticket);
      if (call.token == TokenUse.forget) await session.forget(token);
      shared.catchUp();
      return answer;
    } on Problem catch (problem) {
      if (token != null && isSignedOut(problem) && await session.end(token, problem)) shared.onSessionEnded?.call(problem);
      rethrow;
    } finally {
      place.leave();
    }
  }

  Future<Json> _keepTrying(Call call, String? token, Place place) async {
    final timing = shared.timing;
    final isSafe = call.isSafeToRepeat || signUps.containsKey(call.path);
    // A dead connection is silent, so half of the time is kept for a new one.
    final longestTry = isSafe && _retries > 0 ? timing.timeout ~/ 2 : timing.timeout;
    final clock = Stopwatch()..start();
    await within(timing.timeout, _stop, (_) => place.isFirst);
    for (var attempt = 0; ; attempt++) {
      try {
        return await within(shorter(longestTry, timing.timeout - clock.elapsed), _stop, (over) => _try(call, token, over));
      } on TurnpostException catch (error) {
        final wasNotRun = switch (error) {
          Problem(status: 429) || NoAnswer(status: 429) => true,
          _ => false,
        };
        if (!error.isTemporary || !(isSafe || wasNotRun)) rethrow;
        final wait = timing.waitAfter(error, attempt);
        if (attempt >= _retries || clock.elapsed + wait >= timing.timeout) rethrow;
        await sleep(wait, [_stop, place.replaced]);
        if (place.replaced.isRaised) throw Superseded('A later change took its place.');
      }
    }
  }

  Future<Json> _try(Call call, String? token, Stop stop) async {
    Future<Json> send(Call call, String? token) => shared.wire.send(call, token, stop);
    final answer = await (signUps[call.path]?.call(send, call, token, shared.session) ?? send(call, token));
    if (answer case {'token': String(isNotEmpty: true), 'user': Json()}) return answer;
    if (call.token == TokenUse.replace) throw NoAnswer('Something in between answered, with no session.');
    return answer;
  }
}

bool isSignedOut(Problem problem) => problem.code == ProblemCode.unauthenticated;

final _random = Random.secure();

/// A random UUID.
String newKey() => 'xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx'.replaceAllMapped(
  'x',
  (_) => _random.nextInt(16).toRadixString(16),
);
