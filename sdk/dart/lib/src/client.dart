import 'connection.dart';
import 'errors.dart';
import 'generated/calls.dart';
import 'generated/models.dart';
import 'session.dart';
import 'store.dart';
import 'timing.dart';
import 'transport.dart';
import 'waiting.dart';
import 'watching.dart';
import 'wire.dart';

/// One account's connection to a server. Signing in stores the token, and later calls send it.
final class Turnpost extends Calls {
  /// [onSessionEnded] is called once when the server says that the stored token no longer works.
  ///
  /// A call takes at most [timeout], with all its retries, and the first retry waits about [retryWait].
  /// A watch that has no stream asks once in [pollEvery].
  Turnpost(
    String url, {
    required Transport transport,
    Store? tokens,
    String? language,
    void Function(Problem)? onSessionEnded,
    int retries = 5,
    Duration timeout = const Duration(seconds: 30),
    Duration retryWait = const Duration(milliseconds: 250),
    Duration pollEvery = const Duration(seconds: 3),
  }) : super(
         Connection(
           Shared(
             Wire(url, transport, language),
             tokens ?? MemoryStore(),
             Timing(retries, timeout, retryWait, pollEvery),
             onSessionEnded,
           ),
         ),
       );

  SessionKeeper get _session => connection.shared.session;

  Future<String?> token() => _session.token();

  /// For a token that did not come from signing in here, such as a child's.
  Future<void> setToken(String? token) => _session.setToken(token, _session.newTicket());

  /// Tells a first launch from a session that the server has ended. It makes no request.
  Future<SessionState> sessionState() => _session.state();

  /// The same calls, which fail with [Cancelled] once [cancelled] completes.
  Calls until(Future<void> cancelled) {
    final stop = Stop();
    cancelled.whenComplete(stop.raise).ignore();
    return Calls(Connection(connection.shared, stop));
  }

  /// Makes each watch and queue connect again at once. Call it when the app resumes, or the network changes.
  void refresh() => connection.shared
    ..endRounds()
    ..catchUp();

  /// The match now and after each change, with the moves that are new.
  ///
  /// The first has the moves [after] that number, or else those since your own last move.
  /// [onStatus] is called with the first status, and with each change.
  Stream<Updates> watch(String match, {int? after, void Function(WatchStatus)? onStatus}) => follow(
    connection.shared,
    match: match,
    fetch: (calls, last) => calls.getUpdates(match, after: last?.match.version ?? after),
    essence: (updates) => updates.match,
    onStatus: onStatus,
  );

  /// Your invitations and matches, now and after each change.
  Stream<Overview> watchHome({void Function(WatchStatus)? onStatus}) =>
      follow(connection.shared, fetch: (calls, _) => calls.getOverview(), essence: (all) => all, onStatus: onStatus);
}
