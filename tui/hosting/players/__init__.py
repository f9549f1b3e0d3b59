"""What a player does to come in and to be known: visits, passes and linked keys."""
