"""Signed-in devices: their tokens, and who is calling."""
