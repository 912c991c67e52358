"""Reaching a person: the outbox, their inbox, and delivery by each channel."""
