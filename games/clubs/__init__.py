"""Clubs: a class or a wider family. What one allows is in `accounts.contacts`."""
