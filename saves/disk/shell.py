"""Quotes words for a shell, and unquotes the paths of files that are dropped on a terminal."""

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
    """Returns the path that a player typed or dropped.

    A path that exists is taken as it stands. Otherwise the quotes, escapes or file:// address that
    a terminal gives a dragged file are undone.
    """
    path = Path(os.path.expanduser(text))
    if os.path.lexists(path):
        return path
    word = text.strip()
    if sys.platform == "win32":
        word = _unquoted_on_windows(word.removeprefix("& "))
    else:
        with suppress(ValueError):
            (word,) = shlex.split(word)
    if address := re.match(r"(?is)file:(?://([^/]*))?(/.*)", word):
        return _path_of_address(address[1] or "localhost", address[2])
    dropped = Path(os.path.expanduser(word))
    return dropped if os.path.lexists(dropped) or text[:1] in "'\"" else path


def _unquoted_on_windows(word: str) -> str:
    if re.fullmatch(r"(?s)'.*'", word):
        # PowerShell doubles an apostrophe inside its single quotes.
        return word[1:-1].replace("''", "'")
    return word.strip('"')


def _path_of_address(host: str, escaped: str) -> Path:
    """Returns the path of a file:// address. Only on Windows can its host be another machine."""
    from urllib.parse import unquote  # Rarely needed, and slow to import.

    path = unquote(escaped, errors="surrogateescape")
    if sys.platform != "win32":
        return Path(path)
    if host.lower() == "localhost":
        return Path(re.sub(r"^/(?=[A-Za-z]:)", "", path))
    # Some programs write file://C:/ with only two slashes.
    return Path(f"{host}{path}" if host.endswith(":") else f"//{host}{path}")
