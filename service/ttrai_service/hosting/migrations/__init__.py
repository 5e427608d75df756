"""The steps from an empty database to the present tables. A released step never changes."""
