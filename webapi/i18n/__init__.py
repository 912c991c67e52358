"""Choosing a reader's language, and loading its translations."""
