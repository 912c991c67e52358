final class ApiRequest {
  const ApiRequest(this.method, this.url, this.headers, [this.body, this.abandoned]);

  final String method;
  final Uri url;
  final Map<String, String> headers;
  final String? body;

  /// Completes once the SDK no longer wants the answer. If it has not come, close the connection.
  final Future<void>? abandoned;
}

final class ApiResponse {
  const ApiResponse(this.status, this.headers, this.body);

  final int status;

  /// All of them, with their names in lower case. Without `x-request-id`, it is not taken for Turnpost's.
  final Map<String, String> headers;
  final String body;
}

/// Carries requests. It must not repeat one, or follow a redirect.
abstract interface class Transport {
  /// Throws if no answer comes.
  Future<ApiResponse> send(ApiRequest request);

  /// The answer's lines, as they arrive. If this is empty, the SDK polls instead.
  Stream<String> lines(ApiRequest request);
}
