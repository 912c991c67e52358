"""Guardians and their children. All of a family share a `family_id`, and are locked together."""
