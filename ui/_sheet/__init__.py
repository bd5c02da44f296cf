"""The frame that every game's sheet shares: header, tabs, what is left to do, house rules."""
