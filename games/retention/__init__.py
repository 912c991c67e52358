"""Erases accounts that are long unused, and deletes matches that are long over."""
