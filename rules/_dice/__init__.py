"""Dice: how they are written, how they are rolled, and their exact odds."""
