"""What the trainer needs to learn the board game: self-play, and the losses of its networks."""
