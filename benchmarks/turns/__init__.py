"""Whole turns: a player is told, looks at the match, and moves."""
