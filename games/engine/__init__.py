"""The contract that a game implements, and the runner that plays it. Pure Python."""
