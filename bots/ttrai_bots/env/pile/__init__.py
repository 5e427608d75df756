"""The pile game's actions, observation, pictures and compiled batch."""
