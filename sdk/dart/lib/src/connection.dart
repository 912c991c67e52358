import 'dart:convert';
import 'dart:math';

import 'errors.dart';
import 'generated/models.dart';
import 'json.dart';
import 'store.dart';
import 'transport.dart';

enum TokenUse { none, send, replace, forget }

final class Call {
  const Call(
    this.method,
    this.path, {
    this.query = const {},
    this.headers = const {},
    this.body,
    this.idempotencyKey,
    this.isSafeToRepeat = false,
    this.token = TokenUse.send,
  });

  final String method;
  final String path;
  final Map<String, Object?> query;
  final Map<String, String?> headers;
  final Object? body;
  final String? idempotencyKey;
  final bool isSafeToRepeat;
  final TokenUse token;
}

/// Sends calls, with the token, ETags and retries.
final class Connection {
  Connection(String url, this.transport, this.tokens, {required this.retries, this.language})
    : _base = '${url.replaceFirst(RegExp(r'/+$'), '')}/api/v1';

  static const _timeout = Duration(seconds: 30);
  static const _longestWait = Duration(seconds: 30);
  static const _answersKept = 100;

  final Transport transport;
  final Store tokens;
  final int retries;
  String? language;
  final String _base;

  // The server confirms an ETag only to the viewer whom it was given to.
  final _answers = <Uri, ApiResponse>{};

  Future<String?> token() async => switch (await tokens.read('token')) {
    '' => null,
    final token => token,
  };

  Future<void> setToken(String? token) => tokens.write('token', token ?? '');

  Future<Object?> send(Call call) async {
    final request = await this.request(call);
    for (var attempt = 0; ; attempt++) {
      try {
        final answer = await _sendOnce(request);
        if (call.token == TokenUse.replace) await setToken((answer as Json)['token'] as String);
        if (call.token == TokenUse.forget) await _forgetToken(request);
        return answer;
      } on TurnpostException catch (error) {
        if (isSignedOut(error)) await _forgetToken(request);
        final wasNotRun = error is Problem && error.status == 429;
        final isSafe = wasNotRun || (error.isTemporary && call.isSafeToRepeat);
        final wait = waitAfter(error, attempt);
        if (!isSafe || attempt >= retries || wait > _longestWait) rethrow;
        await Future<void>.delayed(wait);
      }
    }
  }

  /// Unless somebody has signed in since the request was made.
  Future<void> _forgetToken(ApiRequest request) async {
    if (request.headers['Authorization'] == 'Bearer ${await token()}') await setToken(null);
  }

  Future<ApiRequest> request(Call call) async {
    final query = {
      for (final MapEntry(:key, :value) in call.query.entries)
        if (value != null) key: '$value',
    };
    final token = call.token == TokenUse.none ? null : await this.token();
    return ApiRequest(
      call.method,
      Uri.parse('$_base${call.path}').replace(queryParameters: query.isEmpty ? null : query),
      {
        for (final MapEntry(:key, :value) in call.headers.entries)
          if (value != null) key: value,
        if (token != null) 'Authorization': 'Bearer $token',
        if (language case final language?) 'Accept-Language': language,
        if (call.idempotencyKey case final key?) 'Idempotency-Key': key,
        if (call.body != null) 'Content-Type': 'application/json',
      },
      call.body == null ? null : jsonEncode(call.body),
    );
  }

  Future<Object?> _sendOnce(ApiRequest request) async {
    final (response, json) = await _exchange(request);
    if (response.status < 300) return json;
    if (json case {'code': String(), 'detail': String()}) {
      final seconds = int.tryParse(response.headers['retry-after'] ?? '');
      final wait = seconds == null ? null : Duration(seconds: seconds);
      throw Problem(ProblemDetails.fromJson(json as Json), retryAfter: wait);
    }
    throw NoAnswer('Something in between answered ${response.status}.');
  }

  Future<(ApiResponse, Object?)> _exchange(ApiRequest request) async {
    final ApiRequest(:method, :url, :headers, :body) = request;
    final held = method == 'GET' ? _answers[url] : null;
    final conditional = {...headers, if (held?.headers['etag'] case final etag?) 'If-None-Match': etag};
    try {
      final sent = await transport.send(ApiRequest(method, url, conditional, body)).timeout(_timeout);
      final response = sent.status == 304 && held != null ? held : sent;
      final Object? json = response.status == 204 ? null : jsonDecode(response.body);
      if (method == 'GET' && response.status == 200 && response.headers.containsKey('etag')) {
        _answers
          ..remove(url)
          ..[url] = response;
        if (_answers.length > _answersKept) _answers.remove(_answers.keys.first);
      }
      return (response, json);
    } on Exception catch (cause) {
      throw NoAnswer(cause);
    }
  }
}

bool isSignedOut(TurnpostException error) => error is Problem && error.code == ProblemCode.unauthenticated;

final _random = Random.secure();

/// What the server asked for. Else it doubles, and is random so that not all come back at once.
Duration waitAfter(TurnpostException? error, int attempt) => switch (error) {
  Problem(:final retryAfter?) => retryAfter,
  _ => const Duration(milliseconds: 250) * (pow(2, min(attempt, 6)) * (0.5 + _random.nextDouble())),
};

/// A random UUID.
String newKey() => 'xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx'.replaceAllMapped(
  'x',
  (_) => _random.nextInt(16).toRadixString(16),
);
