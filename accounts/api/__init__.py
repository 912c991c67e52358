"""The routes for accounts. Each reads a request, calls a service and shows the result."""
