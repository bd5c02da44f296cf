"""Simulacres Aventures on screen and on paper."""
