"""How the server is put together: its subjects, and what an operator's own app may import."""
