"""Matches: the rules, the log, the clock and their API."""
