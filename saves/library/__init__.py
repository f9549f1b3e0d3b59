"""A player's own saves: the folder, its list, whose games they are, and their results."""
