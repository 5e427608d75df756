"""The pile game: a shedding game for the train cards alone."""
