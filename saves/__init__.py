"""The log on disk: its format, and reading, appending, listing, checking and sharing it."""

__all__: list[str] = []
