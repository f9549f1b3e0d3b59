"""The host's log. It gets a refusal in full, where a player gets it without the server's paths."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.errors import Refusal

log = logging.getLogger("jungletable")


@contextmanager
def hiding_folder(folder: Path) -> Iterator[None]:
    """Takes the folder's path out of any refusal from the block, and logs the whole one."""
    try:
        yield
    except Refusal as refusal:
        inside = f"{folder}{os.sep}"
        if inside not in str(refusal):
            raise
        log.error("%s", refusal)
        raise Refusal(str(refusal).replace(inside, "")) from None
