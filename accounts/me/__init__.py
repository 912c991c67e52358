"""A user's own account: its profile, export and erasure."""
