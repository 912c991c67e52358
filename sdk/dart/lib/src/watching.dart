import 'dart:async';
import 'dart:convert';

import 'connection.dart';
import 'errors.dart';
import 'generated/calls.dart';
import 'rounds.dart';
import 'waiting.dart';
import 'wire.dart';

const _pollWhileLive = Duration(seconds: 30);
const _longestSilence = Duration(seconds: 45);

/// While it is `offline`, what the app shows may be out of date.
enum WatchStatus { live, polling, offline }

/// Fetches whenever there may be news, for the account that is signed in at the start.
///
/// An answer is news if its [essence] differs. With a [match], news of other matches is passed over.
Stream<T> follow<T extends Object>(
  Shared shared, {
  required Future<T> Function(Calls calls, T? last) fetch,
  required Object Function(T) essence,
  required void Function(WatchStatus)? onStatus,
  String? match,
}) => inRounds(shared, (out) {
  final timing = shared.timing;
  ({String? token})? owner;
  T? last;
  String? shown;
  WatchStatus? status;

  void report(WatchStatus now) {
    if (now != status) onStatus?.call(status = now);
  }

  Future<String?> ownersToken() async {
    final token = await shared.session.token().catchError((Object cause) => throw NoAnswer(cause));
    final expected = (owner ??= (token: token)).token;
    return token == expected ? token : throw shared.session.whyGone(expected);
  }

  return (round) async {
    final hints = _Hints(shared, match, round);
    for (var failures = 0; !round.isRaised;) {
      final T answer;
      try {
        final token = await ownersToken();
        answer = await fetch(Calls(Connection.pinned(shared, round, token)), last);
        await ownersToken();
        hints.listen(token);
      } on Cancelled {
        return;
      } on TurnpostException catch (error) {
        if (!error.isTemporary) rethrow;
        report(WatchStatus.offline);
        await sleep(timing.waitAfter(error, failures++, timing.pollEvery), [round]);
        continue;
      }
      if (round.isRaised) return;
      failures = 0;
      report(hints.isLive ? WatchStatus.live : WatchStatus.polling);
      final now = jsonEncode(essence(last = answer));
      if (now != shown) out.add(answer);
      shown = now;
      await hints.news.wait(hints.isLive && timing.pollEvery < _pollWhileLive ? _pollWhileLive : timing.pollEvery, round);
    }
  };
});

/// Holds `/me/events` open, and opens it again when it ends.
final class _Hints {
  _Hints(this._shared, this._match, this._closed);

  final Shared _shared;
  final String? _match;
  final Stop _closed;
  final news = Alarm();
  var isLive = false;

  Future<void>? _listening;
  Duration? _retry;
  var _event = '';

  /// Begins, unless it has.
  void listen(String? token) => _listening ??= _keepListening(token);

  Future<void> _keepListening(String? token) async {
    for (var failures = 0; !_closed.isRaised; failures++) {
      final ended = Stop([_closed]);
      final lines = _shared.wire
          .lines(Call('GET', '/me/events', query: {'watch': _match}), token, ended)
          .timeout(_longestSilence)
          .listen(_hear, onError: (Object _) => ended.raise(), onDone: ended.raise);
      await ended.raised;
      lines.cancel().ignore();
      if (isLive) news.raise();
      if (isLive) failures = 0;
      isLive = false;
      await sleep(_retry ?? _shared.timing.waitAfter(null, 2 + failures), [_closed]);
      _retry = null;
    }
  }

  void _hear(String line) {
    final value = line.substring(line.indexOf(':') + 1).trim();
    if (int.tryParse(value) case final wait? when line.startsWith('retry:')) _retry = Duration(milliseconds: wait);
    if (line.startsWith('event:')) _event = value;
    if (!line.startsWith('data:')) return;
    if (_event == 'ready') isLive = true;
    final isOwn = _event == 'match' && parseObject(value)?['id'] == _match?.toLowerCase();
    if (_event == 'ready' || _match == null || isOwn) news.raise();
  }
}
