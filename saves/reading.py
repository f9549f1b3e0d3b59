"""Opening a save. Reading folds the recorded events; it never runs a rule and never writes."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from core.errors import Impossible, Refusal
from core.games import GAMES
from core.options import complete
from core.text import printable
from saves.boxes import explain
from saves.decoding import LONGEST_LINE, Lines, json_lines, read_limited, size_text
from saves.format import FORMAT, MAGIC, Header, header_type, record_type
from saves.save import Save, initial_state

_FAULTS = (msgspec.DecodeError, RecursionError, Refusal)
_TOO_LONG = f"it is longer than the limit of {size_text(LONGEST_LINE)} a line"


class _Label(msgspec.Struct):
    """As much of line 1 as every format will keep."""

    type: Any = None
    format: Any = None
    game: Any = None


def read_save(path: Path) -> Save:
    return parse_save(read_limited(path), str(path))


def parse_save(data: bytes, name: str) -> Save:
    """Damage after the set-up is no refusal: the save has the good part, and `damage` is set."""
    name = printable(name)
    try:
        lines = json_lines(data)
    except Refusal as refusal:
        raise Refusal(f"{name} is too large for a save: {refusal}.") from None
    header = _read_header(lines, name)
    decode = msgspec.json.Decoder(record_type(GAMES[header.game])).decode
    if len(lines.texts) < 2:
        raise Refusal(f"{name} is cut short after line {lines.numbers[0]}: it has no set-up.")
    try:
        save = Save(header, decode(_limited(lines.texts[1])))
    except _FAULTS as fault:
        raise Refusal(_damage(lines, 1, fault, name)) from None
    save.line_numbers, save.notes, save.plain = lines.numbers[1:], lines.notes, lines.plain

    index = 2
    try:
        for text in lines.texts[2:]:
            save.add(decode(_limited(text)))
            index += 1
    except _FAULTS as fault:
        save.plain = False
        if index == len(lines.texts) - 1 and _is_torn(lines.texts[index]):
            save.notes.append(
                f"The last line, line {lines.numbers[index]}, is cut short and was passed over. "
                f"The game stands at step {save.history.head.step}."
            )
        else:
            save.damage = _damage(lines, index, fault, name)
    return save


def _limited(text: str) -> str:
    if len(text) > LONGEST_LINE:
        raise Impossible(_TOO_LONG)
    return text


def _read_header(lines: Lines, name: str) -> Header[Any]:
    if not lines.texts:
        raise Refusal(f"{name} is not a save: it is empty.")
    text = lines.texts[0]
    not_a_save = f"{name} is not a save: it does not begin with a jungletable header."
    try:
        label = msgspec.json.decode(_limited(text), type=_Label)
    except _FAULTS as fault:
        meant_as_one = text.startswith("{") and MAGIC in text
        message = _damage(lines, 0, fault, name) if meant_as_one else not_a_save
        if len(text) > LONGEST_LINE and not meant_as_one:
            message = f"{name} is not a save: line {lines.numbers[0]}: {_TOO_LONG}."
        raise Refusal(message) from None
    if label.type != MAGIC:
        raise Refusal(not_a_save)
    if isinstance(label.format, int) and label.format > FORMAT:
        raise Refusal(
            f"{name} is in save format {label.format}, which is newer than this jungletable reads "
            f"({FORMAT}). Upgrade jungletable to open it."
        )
    try:
        if not isinstance(label.game, str) or label.game not in GAMES:
            raise Impossible(f"there is no game {label.game!r} here; an upgrade may bring it")
        header: Header[Any] = msgspec.json.decode(text, type=header_type(GAMES[label.game]))
        initial_state(header)
    except _FAULTS as fault:
        raise Refusal(_damage(lines, 0, fault, name)) from None
    # In the game's own order, whatever a JSON tool did to it.
    options = complete(GAMES[label.game].options, header.options, len(header.seats))
    return replace(header, options=options)


def _json_fault(text: str) -> str:
    try:
        msgspec.json.decode(text[: LONGEST_LINE + 1])
    except (msgspec.DecodeError, RecursionError) as fault:
        return str(fault)
    return ""


def _is_torn(text: str) -> bool:
    """Whether this is what a write that was interrupted leaves."""
    if len(text.strip("\0")) > LONGEST_LINE:
        return False
    return "\0" in text or (text[0] == "{" and "truncated" in _json_fault(text.rstrip("\ufffd")))


def _damage(lines: Lines, index: int, fault: Exception, name: str) -> str:
    text, following = lines.texts[index], lines.texts[index + 1 : index + 2]
    again = "Ask for the file as an attachment"
    if isinstance(fault, Refusal):
        cause = str(fault).rstrip(".")
    elif isinstance(fault, RecursionError) or text.count("[[[[[[[["):
        cause = "it is nested too deeply"
    elif "“" in text or "”" in text:
        cause = f"its quotes were turned into curly quotes. {again}"
    elif isinstance(fault, msgspec.ValidationError) and not _json_fault(text):
        cause = explain(fault)
    elif "truncated" not in _json_fault(text):
        cause = f"it is not a record ({_json_fault(text)})"
    elif following and _json_fault(following[0]):
        cause = f"long lines were wrapped, probably by mail or chat. {again}"
    else:
        cause = "it is cut short"
    return printable(f"{name}, line {lines.numbers[index]}: {cause[:300]}.")
