"""One judge for each game."""
