"""The board game: maps, rules, positions and records."""
