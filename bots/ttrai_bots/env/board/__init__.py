"""The board game's actions, observation, pictures and compiled batch."""
