"""Real servers to test and measure against. It is not part of the installed package."""
