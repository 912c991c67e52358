"""Reaching a person: the outbox, and delivery from it."""
