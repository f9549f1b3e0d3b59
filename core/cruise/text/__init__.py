"""The cruise in words."""
