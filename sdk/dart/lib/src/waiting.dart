import 'dart:async';

import 'errors.dart';

/// Tells work to stop. It is raised with any of its parents. Raise it when you are done, so that they let it go.
final class Stop {
  Stop([Iterable<Stop?> parents = const []]) : _parents = [...parents.nonNulls] {
    for (final parent in _parents) {
      parent._children.add(this);
    }
    if (_parents.any((parent) => parent.isRaised)) raise();
  }

  final List<Stop> _parents;
  final _children = <Stop>{};
  final _raised = Completer<void>();

  bool get isRaised => _raised.isCompleted;

  Future<void> get raised => _raised.future;

  void raise() {
    if (isRaised) return;
    _raised.complete();
    for (final parent in _parents) {
      parent._children.remove(this);
    }
    for (final child in [..._children]) {
      child.raise();
    }
  }
}

Duration shorter(Duration one, Duration other) => one < other ? one : other;

/// It ends early if any of the [stops] is raised.
Future<void> sleep(Duration duration, List<Stop?> stops) {
  final woken = Stop(stops);
  return woken.raised.whenComplete(Timer(duration, woken.raise).cancel);
}

/// Gives up on the work when time runs out or [stop] is raised, even if the work takes no notice.
Future<T> within<T>(Duration limit, Stop? stop, Future<T> Function(Stop) work) async {
  Never fail() => throw (stop?.isRaised ?? false) ? Cancelled() : NoAnswer('No answer came in time.');
  if ((stop?.isRaised ?? false) || limit <= Duration.zero) fail();
  final over = Stop([stop]);
  try {
    return await Future.any([sleep(limit, [over]).then<T>((_) => fail()), work(over)]);
  } on NoAnswer {
    if (stop?.isRaised ?? false) fail();
    rethrow;
  } finally {
    over.raise();
  }
}

/// Wakes one waiter. If nobody is waiting, the next wait ends at once.
final class Alarm {
  var _raised = Stop();

  void raise() => _raised.raise();

  Future<void> wait(Duration longest, Stop stop) async {
    await sleep(longest, [stop, _raised]);
    if (_raised.isRaised) _raised = Stop();
  }
}

/// Runs tasks one at a time, in the order in which they came.
final class Mutex {
  Future<void> _last = Future.value();

  Future<T> run<T>(Future<T> Function() task) {
    final result = _last.then((_) => task());
    _last = result.then<void>((_) {}, onError: (Object _) {});
    return result;
  }
}
