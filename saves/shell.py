"""Words for a command that a player will type, and paths as a terminal drops them."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path


def quoted(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # Double quotes are the only ones that both cmd and PowerShell know.
    return word if re.fullmatch(r"[\w.:=/\\-]+", word) else '"' + word.replace('"', '""') + '"'


def typed_path(text: str) -> Path:
    """As it stands if that exists. A dragged file arrives quoted, escaped or as an address."""
    path = Path(os.path.expanduser(text))
    if os.path.lexists(path):
        return path
    word = text.strip()
    if sys.platform == "win32":
        word = word.removeprefix("& ").strip("'\"")
    else:
        with suppress(ValueError):
            (word,) = shlex.split(word)
    if address := re.match(r"(?is)file:(?://[^/]*)?(/.*)", word):
        from urllib.parse import unquote  # Rarely needed, and slow to import.

        local = unquote(address[1], errors="surrogateescape")
        return Path(re.sub(r"^/(?=[A-Za-z]:)", "", local) if sys.platform == "win32" else local)
    dropped = Path(os.path.expanduser(word))
    return dropped if os.path.lexists(dropped) or text[:1] in "'\"" else path
