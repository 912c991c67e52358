"""Small JSON values that an app keeps for its player, such as a tutorial's progress."""
