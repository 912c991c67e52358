"""The HTTP plumbing that every app's API shares. It knows nothing of people or games."""
