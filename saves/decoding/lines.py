"""Finds the lines of JSON in a file's bytes, whatever mail, chat or an editor did to them."""

import json
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from msgspec import Struct

from core.errors import Refusal
from saves.decoding.mime import TextPart, is_mail, parts_of
from saves.decoding.unpacking import TooLarge, is_packed, unpacked
from saves.disk.contents import decode_text, reading, require_within, size_text

LARGEST_SAVE = 32 * 1024 * 1024
LONGEST_LINE = 64 * 1024
# Room for the largest box, with every letter of its texts written as an escape.
LONGEST_HEADER = 512 * 1024
MOST_LINES = 1_000_000
# Reading stops at a line of this many bytes, which is too long in any encoding.
_HOPELESS_LINE = 4 * LONGEST_HEADER
_CHUNK = 64 * 1024

_OWN_START = b'{"type":"jungletable",'
# It begins with plain letters, which are much faster to search for than a choice of quotes.
_HEADER = re.compile(r'type["”]\s*:\s*["“]jungletable["”]')
_SEED_HASH = re.compile(r'"seed_hash"\s*:\s*"([^"]*)"')
_QUOTED = re.compile(r"[ \t]*>")
_MOST_SAVES_IN_A_MAIL = 100
# How likely a save in each kind of text is to be the one that was meant. A quoted save has 0.
_WEIGHTS = {"file": 1, "body": 1, "attachment": 2}
# Stripped from each line: gaps, invisible marks, quote signs, code fences, an end-of-file sign.
_PADDING = " \t\xa0\ufeff\u200b>`\x1a"
_FENCE = re.compile(r"[\s>]*(```|~~~)\w*\s*")
_JSON = json.JSONDecoder()
_BETWEEN_VALUES = re.compile(r"[\s,\[\]]*")


class JsonLines(Struct):
    """The JSON texts of a file, each with the number of the line where it starts."""

    numbers: list[int]
    texts: list[str]
    # Whether a record can simply be added at the end of the file.
    plain: bool
    notes: list[str]


def read_save_bytes(path: Path) -> bytes:
    with reading(path, LARGEST_SAVE, "save") as file:
        return read_stream(file, str(path))


def read_stream(file: BinaryIO, name: str) -> bytes:
    chunks: list[bytes] = []
    size = line_length = 0
    while chunk := file.read(_CHUNK):
        chunks.append(chunk)
        size += len(chunk)
        require_within(size, name, LARGEST_SAVE, "save")
        line_end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r"))
        line_length = line_length + len(chunk) if line_end < 0 else len(chunk) - line_end
        if line_length > _HOPELESS_LINE and not _may_be_one_line(chunks[0]):
            line = 1 + max(sum(each.count(end) for each in chunks) for end in (b"\n", b"\r"))
            raise Refusal(f"{name} is not a save: line {line}: {too_long(line == 1)}.")
    return b"".join(chunks)


def _may_be_one_line(start: bytes) -> bool:
    """Whether a file that begins so may have one huge line: it is packed, or from `jq -sc`."""
    signs = start.replace(b"\0", b"").decode("ascii", "ignore")
    return is_packed(start) or bool(re.match(r'(?s)\s*\[\s*\{.*"jungletable"', signs))


def too_long(is_header: bool) -> str:
    """Returns the reason for refusing a line that passes its limit."""
    if is_header:
        return f"it is longer than the limit of {size_text(LONGEST_HEADER)} for a header"
    return f"it is longer than the limit of {size_text(LONGEST_LINE)} a line"


class _FoundSave(NamedTuple):
    """One of the saves in a file. A mail can hold several."""

    lines: JsonLines
    weight: int
    seed_hash: str


def json_lines(data: bytes) -> JsonLines:
    try:
        parts = _parts(data)
    except TooLarge:
        raise TooLarge(f"unpacked, it passes the limit of {size_text(LARGEST_SAVE)}") from None
    found = [save for part in parts for save in _saves_in(part)]
    if len(found) > 1:
        lines = _newest(found)
        lines.notes.append(f"It holds {len(found)} saves, and the newest was taken.")
    else:
        lines = found[0].lines
    if len(found) > 1 or b"\r" in data or parts[0].text.encode() != data:
        lines.plain = False
    return lines


def _parts(data: bytes) -> list[TextPart]:
    """Returns the texts that may hold a save. There is always at least one."""
    if data.startswith(_OWN_START):
        with suppress(UnicodeDecodeError):
            # The header has the names, so a bad byte further on must not change how it is decoded.
            header, line_end, records = data.partition(b"\n")
            return [TextPart(header.decode() + (line_end + records).decode(errors="replace"))]
    data = unpacked(data, LARGEST_SAVE)
    if is_mail(data):
        parts = [part for part in parts_of(data, LARGEST_SAVE) if _HEADER.search(part.text)]
        if parts:
            return parts
    text = decode_text(data)
    # An editor may have saved the whole mail as UTF-16.
    if not is_mail(data) and is_mail(text[:65536].encode()):
        return _parts(text.encode())
    return [TextPart(text)]


def _saves_in(part: TextPart) -> list[_FoundSave]:
    """Splits a text into the saves that it holds.

    Only a mail, or a text with a quoted save, can hold several. In any other, a second header is
    left in place and later reported as damage.
    """
    text = part.text
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise TooLarge(f"it has more lines than the limit of {MOST_LINES:,}")
    headers = islice(_HEADER.finditer(text), _MOST_SAVES_IN_A_MAIL)
    starts = list(dict.fromkeys(text.rfind("\n", 0, header.start()) + 1 for header in headers))
    quoted = [bool(_QUOTED.match(text, start)) for start in starts]
    if len(starts) < 2 or (part.kind == "file" and not any(quoted)):
        starts = [0]
        quoted = [quoted[0] if quoted else False]
    found = []
    for start, end, is_quoted in zip(starts, [*starts[1:], len(text)], quoted, strict=True):
        lines = _lines_of(text[start:end], 1 + text.count("\n", 0, start))
        seed_hash = _SEED_HASH.search(lines.texts[0]) if lines.texts else None
        weight = 0 if is_quoted else _WEIGHTS[part.kind]
        found.append(_FoundSave(lines, weight, seed_hash[1] if seed_hash else ""))
    return found


def _newest(found: list[_FoundSave]) -> JsonLines:
    """Picks the save that was meant to be sent, or a longer one that has all of its records."""
    meant = max(found, key=lambda save: (save.weight, len(save.lines.texts)))
    records = meant.lines.texts[1:]
    newest = meant.lines
    for save in found:
        texts = save.lines.texts
        continues = save.seed_hash == meant.seed_hash and texts[1 : 1 + len(records)] == records
        if continues and len(texts) > len(newest.texts):
            newest = save.lines
    return newest


def _lines_of(text: str, first_number: int) -> JsonLines:
    lines = JsonLines([], [], plain=text.endswith("\n"), notes=[])
    # Not splitlines(), which would also end a line at U+2028 or U+0085 in a name.
    for number, raw in enumerate(text.split("\n"), first_number):
        line = raw.strip(_PADDING)
        if len(line) != len(raw) and line != raw.strip():
            lines.plain = False
        if line and (line[0] == "{" or not _FENCE.fullmatch(raw)):
            lines.numbers.append(number)
            lines.texts.append(line)
    _drop_greeting(lines)
    if lines.texts and (lines.texts[0] == "{" or lines.texts[0][0] == "["):
        _join_values(lines)
    _drop_signature(lines)
    return lines


def _drop_greeting(lines: JsonLines) -> None:
    """Removes any text before the header."""
    texts = lines.texts
    header = next((i for i, text in enumerate(texts) if _HEADER.search(text)), 0)
    if not texts or (header == 0 and texts[0].startswith(("{", "[{"))):
        return
    start = header
    if "{" not in texts[header]:
        # Indented JSON, which began some lines earlier.
        start = next((i for i in range(header) if texts[i] in ("{", "[")), header)
    elif not texts[header].startswith("[{"):
        texts[header] = texts[header][texts[header].index("{") :]
    del lines.numbers[:start], texts[:start]
    lines.plain = False


def _join_values(lines: JsonLines) -> None:
    """Puts each record on one line again, after `jq .` has indented it or `jq -s` has listed it."""
    text = "\n".join(lines.texts)
    numbers: list[int] = []
    texts: list[str] = []
    index = end = 0
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        start = gap.end()
        index += text.count("\n", end, start)
        numbers.append(lines.numbers[index])
        end = _end_of_record(text, start) if len(texts) < MOST_LINES else len(text)
        index += text.count("\n", start, end)
        texts.append(text[start:end].replace("\n", ""))
    lines.numbers = numbers
    lines.texts = texts
    lines.plain = False


def _end_of_record(text: str, start: int) -> int:
    """Returns where the record at `start` ends, or the end of the text if no record is there."""
    # A short slice is tried first, since copying the longest for each record would be slow.
    for length in (2048, 2 * LONGEST_LINE, 2 * LONGEST_HEADER):
        with suppress(ValueError, RecursionError):
            value, end = _JSON.raw_decode(text[start : start + length])
            return start + end if isinstance(value, dict) and "type" in value else len(text)
    return len(text)


def _drop_signature(lines: JsonLines) -> None:
    """Removes any text after the last record, and notes that it did."""
    texts = lines.texts
    end = len(texts)
    while end > 1 and not re.search(r'^\{|["”]:|\}$|\0', texts[end - 1]):
        end -= 1
    if end < len(texts):
        lines.notes.append(f"The text from line {lines.numbers[end]} on is no record; passed over.")
        del lines.numbers[end:], texts[end:]
        lines.plain = False
