"""Quêtes Arthuriennes on screen and on paper."""
