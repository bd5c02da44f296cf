"""The theme and the small widgets, which know nothing of characters."""
