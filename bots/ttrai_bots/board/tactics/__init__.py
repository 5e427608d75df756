"""Compiled reckoning about a game: distances, ticket plans, payments and what rivals are after."""
