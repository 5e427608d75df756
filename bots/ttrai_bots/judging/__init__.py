"""The review of a whole record, in any game."""
