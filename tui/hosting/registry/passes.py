"""A pass: a secret that stands for a player, and is typed as the SSH user name."""

import re
import secrets
from hashlib import sha256

# No vowels, so no words, and nothing that can be misread. Twenty of these have 95 bits.
_LETTERS = "bcdfghjkmnpqrstvwxz23456789"
_LENGTH = 20
_PREFIX = "jt"


def new_pass() -> str:
    groups = ("".join(secrets.choice(_LETTERS) for _ in range(5)) for _ in range(_LENGTH // 5))
    return "-".join([_PREFIX, *groups])


def digest_of(typed: str) -> str:
    """Hashes a pass. A plain hash will do, since a pass is far too long to be guessed from it."""
    return sha256(_bare(typed).encode()).hexdigest()


def has_a_pass(text: str) -> bool:
    """Whether much of a pass is anywhere in the text, whatever stands between its letters."""
    runs = re.findall(f"{_PREFIX}[{_LETTERS}]{{10,}}|[{_LETTERS}]{{15,}}", _bare(text))
    # "Hmmmm" and "zzzzz" are no passes, however long.
    return any(len(set(run)) > 4 for run in runs)


def looks_like_a_pass(typed: str) -> bool:
    """Whether this is a pass, even mistyped or cut. It must not become a name or reach the log."""
    bare = _bare(typed)
    fitting = sum(letter in _LETTERS for letter in bare)
    least = 10 if bare.startswith(_PREFIX) else 16
    return has_a_pass(typed) or fitting >= max(least, 0.85 * len(bare))


def _bare(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed.lower())
