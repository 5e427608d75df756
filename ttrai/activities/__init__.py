"""The board without the game: a race, and three activities for one player."""
