"""The games. Pure: no files, no clock, no terminal and no global random state."""

__all__: list[str] = []
