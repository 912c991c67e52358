import 'dart:async';

import 'connection.dart';
import 'waiting.dart';

/// A stream that does rounds of work for each listener, until the listener leaves or a round throws.
Stream<T> inRounds<T>(Shared shared, Future<void> Function(Stop round) Function(EventSink<T> out) begin) =>
    Stream.multi((out) async {
      final (stop, work) = (Stop(), begin(out));
      out.onCancel = stop.raise;
      try {
        while (!stop.isRaised) {
          final round = shared.newRound(stop);
          await work(round).whenComplete(round.raise);
        }
      } catch (error, trace) {
        out.addError(error, trace);
        await out.close();
      }
    });
