"""What holds for every request: middleware, lanes, compression and CORS."""
