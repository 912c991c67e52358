import 'dart:math';

import 'errors.dart';
import 'waiting.dart';

/// How long to wait, and how often to try.
final class Timing {
  Timing(this.retries, this.timeout, this.retryWait, this.pollEvery) {
    for (final MapEntry(:key, :value) in {'timeout': timeout, 'retryWait': retryWait, 'pollEvery': pollEvery}.entries) {
      if (value <= Duration.zero) throw ArgumentError.value(value, key, 'It must be above zero');
    }
  }

  final int retries;
  final Duration timeout;
  final Duration retryWait;
  final Duration pollEvery;
  final _random = Random();

  /// What the answer asked for. Else it doubles up to [longest], and is random so that not all come back at once.
  Duration waitAfter(Object? error, int attempt, [Duration? longest]) {
    if (error case Problem(:final retryAfter?) || NoAnswer(:final retryAfter?)) return retryAfter;
    final doubled = retryWait * pow(2, min(attempt, 6));
    return shorter(doubled, longest ?? doubled) * (0.5 + _random.nextDouble());
  }
}
