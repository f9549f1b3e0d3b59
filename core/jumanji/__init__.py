"""Jumanji. The numbers in comments (J4) are those of rules.md in this package."""
