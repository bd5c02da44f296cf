"""Voyage au centre de la Terre, on screen and on paper."""
