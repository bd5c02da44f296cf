"""Frozen models with declared fields: their texts, paths, differences and merging."""
