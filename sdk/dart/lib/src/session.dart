import 'errors.dart';
import 'store.dart';
import 'waiting.dart';

/// It is `ended` from when the server refuses the token until the next sign-in or sign-out, even after a restart.
enum SessionState { none, active, ended }

/// Keeps the token, so that the app's latest wish stands in whatever order the answers come.
final class SessionKeeper {
  SessionKeeper(this._store, this._onChange);

  final Store _store;
  final void Function() _onChange;
  final _mutex = Mutex();
  var _lastTicket = 0;
  var _ticketInForce = 0;
  ({String token, Problem problem})? _ending;

  Future<String?> token() => _mutex.run(() => _read('token'));

  Future<SessionState> state() => _mutex.run(() async {
    if (await _read('token') != null) return SessionState.active;
    return await _read('ended') != null ? SessionState.ended : SessionState.none;
  });

  /// A sign-in takes one as it begins.
  int newTicket() => ++_lastTicket;

  Future<void> setToken(String? token, int ticket) => _mutex.run(() async {
    if (ticket < _ticketInForce) throw Superseded('A later sign-in or sign-out took its place.');
    await _replace(token);
    _ticketInForce = ticket;
  });

  /// Forgets the token, and keeps it among those that the server has yet to end.
  Future<void> logOut() {
    final ticket = newTicket();
    return _mutex.run(() async {
      if (await _read('token') case final token?) await _write('logouts', [...await _logOuts(), token].join(' '));
      await _replace(null);
      _ticketInForce = ticket;
    });
  }

  Future<List<String>> unsentLogOuts() => _mutex.run(_logOuts);

  Future<void> noteLogOutSent(String token) =>
      _mutex.run(() async => _write('logouts', (await _logOuts()).where((each) => each != token).join(' ')));

  /// Unless somebody else has signed in since.
  Future<void> forget(String? token) => _mutex.run(() async {
    if ([token, null].contains(await _read('token'))) await _replace(null);
  });

  /// The server has refused this token. Says whether that ended the session.
  Future<bool> end(String token, Problem problem) => _mutex.run(() async {
    if (token != await _read('token')) return false;
    await _write('ended', 'true');
    await _write('token', null);
    _ending = (token: token, problem: problem);
    _onChange();
    return true;
  });

  /// Why this is no longer the token.
  TurnpostException whyGone(String? token) => switch (_ending) {
    final ending? when ending.token == token => ending.problem,
    _ => Superseded('The account has changed.'),
  };

  /// The username of a sign-up that has had no answer.
  Future<String?> unansweredSignUp() => _mutex.run(() => _read('sign_up'));

  Future<void> setUnansweredSignUp(String? username) => _mutex.run(() => _write('sign_up', username));

  Future<void> _replace(String? token) async {
    await _write('token', token);
    _onChange();
    // It comes last, or a failed write would make the next launch look like the first.
    if (await _read('ended') != null) await _write('ended', null);
  }

  Future<List<String>> _logOuts() async => (await _read('logouts'))?.split(' ') ?? [];

  Future<String?> _read(String key) async => switch (await _store.read(key)) {
    '' => null,
    final value => value,
  };

  Future<void> _write(String key, String? value) => _store.write(key, value ?? '');
}
