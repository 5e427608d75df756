"""A coach for the board game: progress over many games, and puzzles from their mistakes."""
