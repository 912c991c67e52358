"""People: users, their devices, and how to reach them. Knows nothing of games."""
