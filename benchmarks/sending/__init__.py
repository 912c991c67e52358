"""How sending copes with a backlog, a slow provider, and one account that has too much."""
