"""Kills parts of a running server under continuous play, and then checks every promise."""
