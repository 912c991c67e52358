"""A player across matches: the home screen, profiles, friends, family, export and deletion.

It may import `play`, `lobby`, `clocks` and `matches`.
"""
