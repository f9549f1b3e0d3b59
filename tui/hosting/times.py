"""Lengths of time, as people type and read them."""

import re

from core.errors import Refusal
from core.text import counted

DAY = 24 * 60 * 60
_UNITS = {"day": DAY, "hour": 60 * 60, "minute": 60, "second": 1}
_LONGEST_CLOCK = 365 * DAY


def read_clock(typed: str) -> int:
    if found := re.fullmatch(r"([0-9]{1,9}) ?([a-z]+)", typed.strip().lower()):
        units = [seconds for unit, seconds in _UNITS.items() if f"{unit}s".startswith(found[2])]
        if units and 0 < (seconds := int(found[1]) * units[0]) <= _LONGEST_CLOCK:
            return seconds
    raise Refusal(f"{typed[:20]!r} is not a clock. Give a time such as 90s, 10m or 2d, up to 365d.")


def exactly(seconds: int) -> str:
    unit, size = next((unit, size) for unit, size in _UNITS.items() if seconds % size == 0)
    return counted(seconds // size, unit)


def roughly(seconds: float) -> str:
    fitting = ((unit, size) for unit, size in _UNITS.items() if seconds >= size)
    unit, size = next(fitting, ("second", 1))
    return counted(max(1, round(seconds / size)), unit)


def ago(seconds: float) -> str:
    return f"{roughly(seconds)} ago" if seconds >= 60 else "just now"
