"""What each move leads to."""
