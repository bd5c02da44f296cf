"""Building a character step by step: one frame, which draws the steps that each game declares."""
