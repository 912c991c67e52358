"""What the server says of itself and its operator, and its plain pages."""
