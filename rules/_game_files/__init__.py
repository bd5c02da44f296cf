"""Turns the text of a game file into an ordinary `Game`. docs/fr/ecrire-un-jeu.md describes the format."""
