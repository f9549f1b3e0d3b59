"""The panels of Jumanji."""
