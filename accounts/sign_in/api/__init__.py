"""The routes under `/auth`, and a user's linked identities."""
