"""Judging moves, in any game: advice on one position, and the review of a whole record."""
