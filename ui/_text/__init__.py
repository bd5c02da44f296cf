"""Turns sheets, parties and tables into text, and back. Nothing here needs Qt."""
