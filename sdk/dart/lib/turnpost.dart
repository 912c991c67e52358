/// A client for Turnpost. It does not use `dart:io`; `package:turnpost/io.dart` has the parts that do.
library;

export 'src/client.dart';
export 'src/errors.dart';
export 'src/generated/calls.dart';
export 'src/generated/models.dart';
export 'src/json.dart' show Change, Json;
export 'src/listing.dart';
export 'src/move_queue.dart';
export 'src/session.dart' show SessionState;
export 'src/store.dart';
export 'src/stored_moves.dart' show QueuedMove;
export 'src/transport.dart';
export 'src/watching.dart' show WatchStatus;
