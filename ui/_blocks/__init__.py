"""The blocks that a sheet is laid out from on screen, each bound to a character."""
