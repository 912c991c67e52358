"""Leagues: a club's season of one game, in groups where everybody plays everybody once."""
