"""Reads the settings from the environment. Each module here reads one group of them."""
