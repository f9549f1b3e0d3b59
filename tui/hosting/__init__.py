"""A server's players and tables, and their store. This knows neither SSH nor Textual."""
