"""Lines for standard output and standard error."""

import sys
from collections.abc import Iterable

from core.text import printable

_BAR = 30


def say(lines: Iterable[str]) -> None:
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))
    sys.stdout.flush()


def warn(*lines: str) -> None:
    sys.stderr.write("".join(f"jungletable: {printable(line)}\n" for line in lines))


def progress_bar(share: float, width: int, signs: str = "# ") -> str:
    """`signs` are the one for what is done, and the one for what is left."""
    return (signs[0] * int(width * share)).ljust(width, signs[1])


def show_progress(shares_done: Iterable[float], total: int = 100) -> None:
    """Works through them. A terminal sees a bar meanwhile."""
    shown = ""
    try:
        for share in shares_done:
            bar = f"\r[{progress_bar(share, _BAR)}] {round(share * total)}/{total}"
            if bar != shown and sys.stderr.isatty():
                sys.stderr.write(shown := bar)
                sys.stderr.flush()
    finally:
        sys.stderr.write(f"\r{' ' * len(shown)}\r" if shown else "")
