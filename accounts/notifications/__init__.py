"""Reaching a person: their inbox, their preferences, and delivery by each channel."""
