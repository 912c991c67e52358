import 'dart:async';

import 'connection.dart';
import 'waiting.dart';

/// A call's place among the changes to its path.
final class Place {
  Place._(Iterable<Place> earlier) : isFirst = Future.wait([for (final each in earlier) each._left.future]);

  /// Completes when all earlier changes have ended.
  final Future<void> isFirst;

  /// Raised when a later change replaces the whole thing, so that a retry of this one could only undo it.
  final replaced = Stop();
  final _left = Completer<void>();

  void leave() => _left.complete();
}

/// Lines up the changes to each path, so that they reach the server in the order in which the app made them.
final class WriteOrder {
  final _paths = <Place, String>{};

  Place join(Call call) {
    if (call.method == 'GET' || call.method == 'POST') return Place._([]);
    _paths.removeWhere((place, _) => place._left.isCompleted);
    final earlier = [..._paths.keys.where((place) => _paths[place] == call.path)];
    if (call.method != 'PATCH') {
      for (final each in earlier) {
        each.replaced.raise();
      }
    }
    final place = Place._(earlier);
    _paths[place] = call.path;
    return place;
  }
}
