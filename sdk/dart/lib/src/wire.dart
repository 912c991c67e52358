import 'dart:convert';

import 'connection.dart';
import 'errors.dart';
import 'generated/models.dart';
import 'json.dart';
import 'transport.dart';
import 'waiting.dart';

/// Makes single requests, with ETags, and tells Turnpost's answers from those of anything in between.
final class Wire {
  Wire(String url, this._transport, this._language) : _base = '${url.replaceFirst(RegExp(r'/+$'), '')}/api/v1';

  static const _answersKept = 100;

  final String _base;
  final Transport _transport;
  final String? _language;

  // The server confirms an ETag only to the viewer whom it was given to.
  final _answers = <Uri, ApiResponse>{};

  Future<Json> send(Call call, String? token, Stop stop) async {
    final url = _url(call);
    final held = call.method == 'GET' ? _answers[url] : null;
    final ApiResponse response;
    try {
      response = await _transport.send(_request(call, token, stop, held?.headers['etag']));
    } on Exception catch (cause) {
      throw NoAnswer(cause);
    }
    if (held != null && response.status == 304) return _read(held);
    final json = _read(response);
    if (call.method == 'GET' && response.headers.containsKey('etag')) {
      _answers
        ..remove(url)
        ..[url] = response;
      if (_answers.length > _answersKept) _answers.remove(_answers.keys.first);
    }
    return json;
  }

  Stream<String> lines(Call call, String? token, Stop stop) => _transport.lines(_request(call, token, stop));

  Uri _url(Call call) {
    final query = {
      for (final MapEntry(:key, :value) in call.query.entries)
        if (value != null) key: '$value',
    };
    return Uri.parse('$_base${call.path}').replace(queryParameters: query.isEmpty ? null : query);
  }

  ApiRequest _request(Call call, String? token, Stop stop, [String? etag]) {
    final headers = {
      'If-None-Match': etag,
      ...call.headers,
      'Authorization': token == null ? null : 'Bearer $token',
      'Accept-Language': _language,
      'Idempotency-Key': call.idempotencyKey,
      'Content-Type': call.body == null ? null : 'application/json',
    };
    final given = {
      for (final MapEntry(:key, :value) in headers.entries)
        if (value != null) key: value,
    };
    return ApiRequest(call.method, _url(call), given, call.body == null ? null : jsonEncode(call.body), stop.raised);
  }
}

/// Every answer of Turnpost's has an `X-Request-ID`, and every body is a JSON object.
Json _read(ApiResponse response) {
  final ApiResponse(:status, :headers, :body) = response;
  final json = !headers.containsKey('x-request-id') ? null : parseObject(status == 204 ? '{}' : body);
  if (json != null && status < 300) return json;
  if (json case {'code': String(), 'detail': String(), 'status': final int said} when said == status) {
    throw Problem(ProblemDetails.fromJson(json), retryAfter: _retryAfter(headers));
  }
  throw NoAnswer('Something in between answered $status.', status: status, retryAfter: _retryAfter(headers));
}

Json? parseObject(String text) {
  try {
    return switch (jsonDecode(text)) {
      final Json json => json,
      _ => null,
    };
  } on FormatException {
    return null;
  }
}

/// A proxy may give a date. It is compared with the answer's own, since a phone's clock can be wrong.
Duration? _retryAfter(Map<String, String> headers) {
  final seconds = int.tryParse(headers['retry-after'] ?? '');
  final now = _parseDate(headers['date']) ?? DateTime.now();
  final wait = seconds != null ? Duration(seconds: seconds) : _parseDate(headers['retry-after'])?.difference(now);
  return wait != null && wait > Duration.zero ? wait : null;
}

/// The web has no `HttpDate`.
DateTime? _parseDate(String? text) {
  const months = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
  if (text?.split(' ') case [_, final day, final name, final year, final time, 'GMT'] when months.contains(name)) {
    final month = '${months.indexOf(name) + 1}'.padLeft(2, '0');
    return DateTime.tryParse('$year-$month-$day ${time}Z');
  }
  return null;
}
