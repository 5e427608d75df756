"""Self-play training. Only this package needs the `train` extra."""
