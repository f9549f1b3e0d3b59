"""The Latin letter on the key that gave another one."""

import unicodedata

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
# Russian, Ukrainian, Greek, Hebrew, Arabic and Korean. A dot is a key that gives no letter.
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",
    "...........і..............",
    ".ςερτυθιοπασδφγηξκλζχψωβνμ",
    "..קראטוןםפשדגכעיחלךזסבהנמצ",
    "ضصثقفغعهخحشسيبلاتنمئءؤر.ىة",
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
)
_ON_THE_SAME_KEY = {
    letter: latin
    for layout in _LAYOUTS
    for letter, latin in zip(layout, _LATIN, strict=True)
    if letter != "."
}


def latin_key(character: str) -> str:
    """Whatever Caps Lock and the layout did. One that is not known comes back in lower case."""
    lower = character.lower()
    return _ON_THE_SAME_KEY.get(lower) or unicodedata.normalize("NFKC", lower)
