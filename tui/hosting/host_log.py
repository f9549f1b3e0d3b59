"""The host's log, which gets the whole of a refusal where a player gets it without paths."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.errors import Refusal

log = logging.getLogger("jungletable")


@contextmanager
def hiding_folder(folder: Path) -> Iterator[None]:
    """Players are told the cause, but not where the server keeps things."""
    try:
        yield
    except Refusal as refusal:
        if (inside := f"{folder}{os.sep}") not in str(refusal):
            raise
        log.error("%s", refusal)
        raise Refusal(str(refusal).replace(inside, "")) from None
