"""An operator's own app: a player's first win in each game earns an achievement."""
