"""What a player of the board game asks about one position: the plan, the tickets and the rivals."""
