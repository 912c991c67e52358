"""The database backends, and what keeps a schema in step with the code."""
