"""Hosted games: their seats and secrets, their store, and the bots that move in them."""
