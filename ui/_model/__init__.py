"""Open documents, the undo stack, and the bindings that keep widgets up to date."""
