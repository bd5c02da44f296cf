"""Chooses a game's layouts: those of its package in `ui/_games`, or those of its file's arrangement."""
