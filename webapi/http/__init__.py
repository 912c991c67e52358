"""What holds for every request: middleware, compression and CORS."""
