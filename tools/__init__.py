"""Commands for the project's developers. Internal, and not installed."""
