"""A party, its foes and its fights, for characters of any games."""
