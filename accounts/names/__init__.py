"""Pure functions of names: how they are matched, checked and generated."""
