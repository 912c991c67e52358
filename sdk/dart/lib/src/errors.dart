import 'generated/models.dart';

sealed class TurnpostException implements Exception {
  /// Whether the same request may work later.
  bool get isTemporary;
}

/// The server refused. `detail` says why, in the player's language.
final class Problem implements TurnpostException {
  Problem(ProblemDetails details, {this.retryAfter})
    : status = details.status,
      code = ProblemCode(details.code),
      detail = details.detail,
      errors = details.errors ?? const [],
      reason = details.reason,
      requestId = details.requestId;

  final int status;
  final ProblemCode code;
  final String detail;

  /// With [ProblemCode.invalid], each field that is wrong.
  final List<FieldError> errors;

  /// With [ProblemCode.illegalAction], the game's own code.
  final String? reason;
  final String? requestId;
  final Duration? retryAfter;

  @override
  bool get isTemporary => status >= 500 || status == 408 || status == 429;

  @override
  String toString() => 'Problem ($code): $detail';
}

/// Nothing came back from Turnpost, so the request may or may not have been carried out.
final class NoAnswer implements TurnpostException {
  NoAnswer(this.cause, {this.status, this.retryAfter});

  final Object cause;

  /// If something in between answered, such as a proxy.
  final int? status;
  final Duration? retryAfter;

  @override
  bool get isTemporary => true;

  @override
  String toString() => 'NoAnswer: $cause';
}

/// Something that the app did later took its place: a newer change to the same thing, or a change of account.
final class Superseded implements TurnpostException {
  Superseded(this.message);

  final String message;

  @override
  bool get isTemporary => false;

  @override
  String toString() => 'Superseded: $message';
}

/// The app gave up on the call. The request may or may not have been carried out.
final class Cancelled implements TurnpostException {
  @override
  bool get isTemporary => false;

  @override
  String toString() => 'Cancelled';
}
