"""The API for a studio's own servers, which sign in its users and start their matches."""
