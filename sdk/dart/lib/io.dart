/// A transport and a store for everywhere but the web.
library;

import 'dart:convert';
import 'dart:io';

import 'src/connection.dart' show newKey;
import 'src/waiting.dart';
import 'turnpost.dart';

final class IoTransport implements Transport {
  /// Give a [client] of your own for pinned certificates, say, or a proxy.
  IoTransport([HttpClient? client]) : _client = client ?? (HttpClient()..connectionTimeout = const Duration(seconds: 10));

  final HttpClient _client;

  @override
  Future<ApiResponse> send(ApiRequest request) async {
    final response = await _open(request);
    final headers = <String, String>{};
    response.headers.forEach((name, values) => headers[name] = values.first);
    final bytes = <int>[];
    final reading = response.listen(bytes.addAll);
    request.abandoned?.whenComplete(reading.cancel).ignore();
    await reading.asFuture<void>();
    // A proxy's page may be in another encoding, and its status still matters.
    return ApiResponse(response.statusCode, headers, utf8.decode(bytes, allowMalformed: true));
  }

  @override
  Stream<String> lines(ApiRequest request) => Stream.multi((out) {
    // Only a listener can close a response, so it gets one even if ours has left by then.
    final reading = _open(request).then(
      (response) => response
          .transform(utf8.decoder)
          .transform(const LineSplitter())
          .listen(out.add, onError: out.addError, onDone: out.close),
    );
    reading.then((_) {}, onError: out.addError).ignore();
    out.onCancel = () => reading.then((lines) => lines.cancel()).ignore();
  });

  /// Lets a command-line program end at once.
  void close() => _client.close(force: true);

  Future<HttpClientResponse> _open(ApiRequest request) async {
    final out = await _client.openUrl(request.method, request.url);
    request.abandoned?.whenComplete(out.abort).ignore();
    final body = utf8.encode(request.body ?? '');
    request.headers.forEach(out.headers.set);
    out
      ..followRedirects = false
      ..contentLength = body.length
      ..add(body);
    return out.close();
  }
}

/// A file for each key. It does not encrypt, so on a phone keep tokens in the system's key store.
final class FileStore implements Store {
  FileStore(this.folder);

  final Directory folder;
  final _mutex = Mutex();

  @override
  Future<String?> read(String key) => _mutex.run(() async {
    final file = File('${folder.path}/$key');
    return await file.exists() ? file.readAsString() : null;
  });

  @override
  Future<void> write(String key, String value) => _mutex.run(() async {
    // Another store or isolate may be writing the same key.
    final draft = await File('${folder.path}/$key.${newKey()}').create(recursive: true);
    try {
      await draft.writeAsString(value, flush: true);
      await draft.rename('${folder.path}/$key');
    } on FileSystemException {
      draft.delete().ignore();
      rethrow;
    }
  });
}
