"""Every read. What leaves this package in one of its `shapes` is for a named viewer."""
