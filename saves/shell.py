"""Words for a command that a player will type or paste."""

import re
import shlex
import sys


def quoted(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # Double quotes are the only ones that both cmd and PowerShell know.
    return word if re.fullmatch(r"[\w.:=/\\-]+", word) else '"' + word.replace('"', '""') + '"'
