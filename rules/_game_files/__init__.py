"""Turns the text of a game file into an ordinary `Game`. docs/fr/reference-des-jeux.md has the format."""
