"""One trainer for both games. Each game gives it a `Task` for each of its networks."""
