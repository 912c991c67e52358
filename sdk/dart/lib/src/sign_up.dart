// Makes `register` and `upgrade` safe to repeat. If an earlier try got through, the server refuses
// the next. The password then proves that the account is the one that was asked for.

import 'connection.dart';
import 'errors.dart';
import 'generated/models.dart';
import 'json.dart';
import 'session.dart';

/// Makes one request.
typedef Send = Future<Json> Function(Call call, String? token);

const logOut = Call('POST', '/auth/logout');

const signUps = {'/auth/register': _register, '/auth/upgrade': _upgrade};

Future<Json> _register(Send send, Call call, String? token, SessionKeeper session) async {
  final Registration(:username, :password, :deviceName) = call.body as Registration;
  // Without this, each try for a name that is taken would count as a failed login to a stranger's account.
  final mayExist = await session.unansweredSignUp() == username;
  await session.setUnansweredSignUp(username);
  Json answer;
  try {
    answer = await send(call, token);
  } on Problem catch (problem) {
    if (problem.isTemporary) rethrow;
    if (!mayExist) await session.setUnansweredSignUp(null);
    if (!mayExist || !problem.errors.any((error) => error.field == 'username')) rethrow;
    answer = await _logIn(send, Credentials(username: username, password: password, deviceName: deviceName), problem);
  }
  await session.setUnansweredSignUp(null);
  return answer;
}

Future<Json> _upgrade(Send send, Call call, String? token, SessionKeeper _) async {
  try {
    return await send(call, token);
  } on Problem catch (problem) {
    if (problem.code != ProblemCode.notAGuest) rethrow;
    final NewAccount(:username, :password) = call.body as NewAccount;
    final proof = Session.fromJson(await _logIn(send, Credentials(username: username, password: password), problem));
    // The device keeps its token, which its push address belongs to.
    await send(logOut, proof.token);
    final user = await send(const Call('GET', '/me'), token);
    if (user['id'] != proof.user.id) rethrow;
    return {'token': token, 'user': user};
  }
}

Future<Json> _logIn(Send send, Credentials credentials, Problem refusal) async {
  try {
    return await send(Call('POST', '/auth/login', body: credentials), null);
  } on Problem catch (problem) {
    throw problem.isTemporary ? problem : refusal;
  }
}
