/// Keeps a few strings: the session, and the queue of moves.
abstract interface class Store {
  Future<String?> read(String key);

  Future<void> write(String key, String value);
}

/// Forgets everything when the app stops.
final class MemoryStore implements Store {
  final _values = <String, String>{};

  @override
  Future<String?> read(String key) async => _values[key];

  @override
  Future<void> write(String key, String value) async => _values[key] = value;
}
