"""A history in words, for any game."""
