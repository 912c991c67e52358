"""Friendships, requests for them, and blocks."""
