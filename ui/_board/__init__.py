"""The GM's board."""
