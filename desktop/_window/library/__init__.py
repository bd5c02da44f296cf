"""The library's index, its search and its panel."""
