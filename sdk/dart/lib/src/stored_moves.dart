import 'dart:convert';

import 'generated/models.dart';
import 'json.dart';
import 'store.dart';
import 'waiting.dart';

final class QueuedMove {
  QueuedMove._(this._json);

  final Json _json;

  String get match => _json['match'] as String;
  String get player => _json['player'] as String;
  int get version => _json['version'] as int;
  GameAction get action => GameAction.fromJson(_json['action'] as Json, _json['game'] as String);

  (String, String) get _seat => (match, player);

  Json toJson() => _json;

  @override
  bool operator ==(Object other) => other is QueuedMove && jsonEncode(other) == jsonEncode(this);

  @override
  int get hashCode => Object.hash(match, player, version);
}

/// A queue's moves. It remembers which have been answered, so that a failed write sends none again.
final class StoredMoves {
  StoredMoves(this._store);

  final Store _store;
  final _mutex = Mutex();

  /// Answered, but perhaps still in the store.
  final _answered = <QueuedMove>{};

  /// For each seat, the number of its last move that was played. A tap on an earlier table is a second tap.
  final _played = <(String, String), int>{};

  Future<List<QueuedMove>> all() => _mutex.run(_read);

  Future<bool> add(GameMatch match, String player, GameAction action) {
    final move = QueuedMove._({
      'match': match.id,
      'game': match.game,
      'player': player,
      'version': match.version,
      'action': action.toJson(),
    });
    bool isTwin(QueuedMove other) => other._seat == move._seat && other.version == move.version;
    return _edit((moves) => moves.any(isTwin) || _isOutdated(move) ? moves : [...moves, move]);
  }

  Future<bool> remove(QueuedMove move) => _edit((moves) => [...moves.where((each) => each != move)]);

  /// The store keeps it until [save], so it is reported again if the app dies first.
  void noteAnswered(QueuedMove move, MoveResult? result) {
    _answered.add(move);
    final own = result?.moves.where((each) => each.seat == result.match.you).firstOrNull;
    if (result != null) _played[move._seat] = own?.number ?? move.version + 1;
  }

  Future<void> save() async {
    if (_answered.isNotEmpty) await _edit((moves) => moves);
  }

  /// Says whether the change added or removed a move.
  Future<bool> _edit(List<QueuedMove> Function(List<QueuedMove>) change) => _mutex.run(() async {
    final answered = [..._answered];
    final before = await _read();
    final after = change(before);
    await _store.write('moves', jsonEncode(after));
    _answered.removeAll(answered);
    return after.length != before.length;
  });

  Future<List<QueuedMove>> _read() async {
    final moves = listOf(jsonDecode(await _store.read('moves') ?? '[]'), (it) => QueuedMove._(it as Json));
    return [...moves.where((move) => !_answered.contains(move) && !_isOutdated(move))];
  }

  bool _isOutdated(QueuedMove move) => move.version < (_played[move._seat] ?? 0);
}
