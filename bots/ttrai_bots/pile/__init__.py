"""The bots of the pile game."""
