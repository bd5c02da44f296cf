"""The files that are open, and their saving."""
