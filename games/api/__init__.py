"""The routes for games and matches. Each reads a request, calls a service and shows the result."""
