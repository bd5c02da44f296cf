"""The contract of a game, and the engine that runs any game."""
