"""Paints the players' screen."""
