"""One package a game: `screen.py` has its `SCREEN` layout, and `paper.py` its `PAPER` layout."""
