"""Bots and analysis for the board game."""
