"""The review of any game: its chances, its decisions and its luck."""
