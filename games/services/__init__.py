"""Every write to a match. Each is one transaction, under the match's lock."""
