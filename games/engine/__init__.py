"""The contract that a game implements, and the runner that plays it. Pure Python.

A game may use what a module lists in `__all__`. The rest is the server's own, and may change.
"""
