"""The bots. normal.py has the random and the normal one, and the rest is the expert."""
