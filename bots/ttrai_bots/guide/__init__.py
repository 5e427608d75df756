"""A strategy guide to a map, measured by playing the same deals with each choice forced."""
