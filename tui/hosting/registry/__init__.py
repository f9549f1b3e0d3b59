"""A server's players and tables in memory, and the rules for who gets in and sees what."""
