"""The notebook of a party or of a character."""
