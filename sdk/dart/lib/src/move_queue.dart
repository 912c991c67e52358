import 'dart:async';

import 'client.dart';
import 'connection.dart';
import 'errors.dart';
import 'generated/calls.dart';
import 'generated/models.dart';
import 'rounds.dart';
import 'store.dart';
import 'stored_moves.dart';
import 'waiting.dart';

sealed class Outcome {
  Outcome(this.move);

  final QueuedMove move;
}

final class Played extends Outcome {
  Played(super.move, this.result);

  final MoveResult result;
}

/// The match had moved on: the clock ran out, say, or it was paused.
final class TooLate extends Outcome {
  TooLate(super.move, this.problem);

  final Problem problem;
}

final class Refused extends Outcome {
  Refused(super.move, this.problem);

  final Problem problem;
}

/// Keeps each move until the server has answered it. Have one queue for a store.
final class MoveQueue {
  MoveQueue(Turnpost turnpost, Store store) : _shared = turnpost.connection.shared, _moves = StoredMoves(store);

  static const _tooLate = [ProblemCode.notYourTurn, ProblemCode.staleVersion, ProblemCode.matchNotActive];
  static const _lookEvery = Duration(seconds: 5);

  final Shared _shared;
  final StoredMoves _moves;
  final _news = Alarm();
  ({String token, String player})? _signedIn;

  Future<List<QueuedMove>> pending() => _moves.all();

  /// It is stored when this returns. A second tap on the same table adds nothing, and gives false.
  Future<bool> add(GameMatch match, GameAction action) async {
    final seat = match.seats[match.you ?? (throw ArgumentError('You have no seat in this match.'))];
    return _moves.add(match, seat.player.id, action).whenComplete(_news.raise);
  }

  /// Stops sending one of [pending], and says whether it was still there. A try already made may have got through.
  Future<bool> withdraw(QueuedMove move) => _moves.remove(move).whenComplete(_news.raise);

  /// Sends the moves for as long as it is listened to, and says what became of each. No match waits for another.
  ///
  /// Another account's moves wait until it signs in again. So do those of a session that has ended.
  /// [onError] is called with each failure of the network, the server or a store. The queue tries again by itself.
  Stream<Outcome> run({void Function(Object error)? onError}) =>
      inRounds(_shared, (out) => (round) => _runRound(round, out, (error) => round.isRaised ? null : onError?.call(error)));

  Future<void> _runRound(Stop round, EventSink<Outcome> out, void Function(Object) onError) async {
    final busyMatches = <String>{};
    final resting = <QueuedMove>{};
    final failures = <QueuedMove, int>{};
    final outcomes = <Outcome>[];

    Future<void> attempt(Calls calls, QueuedMove move) async {
      busyMatches.add(move.match);
      try {
        outcomes.add(await _send(calls, move));
        failures.remove(move);
      } catch (error) {
        final before = failures[move] ?? 0;
        failures[move] = before + 1;
        resting.add(move);
        busyMatches.remove(move.match);
        _news.raise();
        onError(error);
        await sleep(_shared.timing.waitAfter(error, before), [round]);
        resting.remove(move);
      }
      _news.raise();
    }

    for (var ownFailures = 0; !round.isRaised;) {
      while (outcomes.isNotEmpty) {
        final outcome = outcomes.removeAt(0);
        _moves.noteAnswered(outcome.move, outcome is Played ? outcome.result : null);
        busyMatches.remove(outcome.move.match);
        out.add(outcome);
      }
      try {
        // It is awaited last, so that a full disk holds up no move.
        final saving = _moves.save()..ignore();
        for (final (calls, move) in await _firstOfEachMatch(round)) {
          if (!busyMatches.contains(move.match) && !resting.contains(move)) unawaited(attempt(calls, move));
        }
        await saving;
        ownFailures = 0;
        await _news.wait(_lookEvery, round);
      } catch (error) {
        onError(error);
        await _news.wait(_shared.timing.waitAfter(error, ownFailures++), round);
      }
    }
  }

  /// The signed-in account's moves that are next, with the calls that speak for it.
  Future<List<(Calls, QueuedMove)>> _firstOfEachMatch(Stop round) async {
    final token = (await pending()).isEmpty ? null : await _shared.session.token();
    if (token == null) return [];
    final calls = Calls(Connection.pinned(_shared, round, token));
    if (_signedIn?.token != token) _signedIn = (token: token, player: (await calls.getMe()).id);
    final matches = <String>{};
    return [
      for (final move in await pending())
        if (move.player == _signedIn?.player && matches.add(move.match)) (calls, move),
    ];
  }

  Future<Outcome> _send(Calls calls, QueuedMove move) async {
    try {
      return Played(move, await calls.makeMove(move.match, NewMove(version: move.version, action: move.action)));
    } on Problem catch (problem) {
      if (problem.isTemporary || isSignedOut(problem)) rethrow;
      return _tooLate.contains(problem.code) ? TooLate(move, problem) : Refused(move, problem);
    }
  }
}
