"""Lines for standard output and standard error."""

import sys
from collections.abc import Iterable

from core.text import printable


def say(lines: Iterable[str]) -> None:
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))
    sys.stdout.flush()


def warn(*lines: str) -> None:
    sys.stderr.write("".join(f"jungletable: {printable(line)}\n" for line in lines))
