"""What the review needs: the chances to win, what a decision cost, and luck."""
