"""What holds for every request: middleware and lanes."""
