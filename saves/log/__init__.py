"""One save: its format, and opening, playing in, verifying, comparing and exporting it."""
