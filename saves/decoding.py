"""From the bytes of a file to lines of JSON, whatever mail, chat or an editor did to them."""

import codecs
import json
import os
import re
from contextlib import suppress
from itertools import chain, filterfalse
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from core.errors import Refusal
from saves.unpacking import TooLarge, is_packed, unpacked

LARGEST_SAVE = 32 * 1024 * 1024
LONGEST_LINE = 64 * 1024
# Room for the largest box, with every letter of its texts written as an escape.
LONGEST_HEADER = 512 * 1024
MOST_LINES = 1_000_000
# Reading stops at a line of this many bytes, which is too long in any encoding.
_HOPELESS_LINE = 4 * LONGEST_HEADER
_CHUNK = 64 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# What gets put around a line: gaps, invisible marks, quote signs, code fences, an end-of-file sign.
_PADDING = " \t\xa0\ufeff\u200b>`\x1a"
_FENCE = re.compile(r"[\s>]*(```|~~~)\w*\s*")
_JSON = json.JSONDecoder()
_BETWEEN_VALUES = re.compile(r"[\s,\[\]]*")


class Lines(Struct):
    """The JSON texts of a file, each with the number of the line where it starts."""

    numbers: list[int]
    texts: list[str]
    # Whether a record can simply be added at the end of the file.
    plain: bool
    notes: list[str]


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_limited(path: Path, limit: int = LARGEST_SAVE, what: str = "save") -> bytes:
    if os.path.isdir(path):
        raise Refusal(f"{path} is a folder, not a {what}.")
    try:
        with path.open("rb") as file:
            _require_within(os.fstat(file.fileno()).st_size, str(path), limit, what)
            return read_stream(file, str(path), limit, what)
    except FileNotFoundError:
        raise Refusal(f"{path} does not exist: there is no such file.") from None
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {cause_of(error)}.") from None
    except ValueError:
        raise Refusal(f"{str(path)!r} cannot be the name of a file.") from None


def read_stream(file: BinaryIO, name: str, limit: int = LARGEST_SAVE, what: str = "save") -> bytes:
    chunks: list[bytes] = []
    size = line_length = 0
    while chunk := file.read(_CHUNK):
        chunks.append(chunk)
        size += len(chunk)
        _require_within(size, name, limit, what)
        line_end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r"))
        line_length = line_length + len(chunk) if line_end < 0 else len(chunk) - line_end
        if line_length > _HOPELESS_LINE and not _may_be_one_line(chunks[0]):
            line = 1 + max(sum(each.count(end) for each in chunks) for end in (b"\n", b"\r"))
            raise Refusal(f"{name} is not a {what}: line {line}: {too_long(line == 1)}.")
    return b"".join(chunks)


def _may_be_one_line(start: bytes) -> bool:
    """`jq -sc` puts a whole save on one line."""
    return is_packed(start) or bool(re.match(r'(?s)\s*\[\s*\{.*"jungletable"', decode_text(start)))


def too_long(is_header: bool) -> str:
    if is_header:
        return f"it is longer than the limit of {size_text(LONGEST_HEADER)} for a header"
    return f"it is longer than the limit of {size_text(LONGEST_LINE)} a line"


def _require_within(size: int, name: str, limit: int, what: str) -> None:
    if size > limit:
        raise Refusal(f"{name} is too large for a {what}: the limit is {size_text(limit)}.")


def size_text(size: int) -> str:
    return f"{size >> 20} MB" if size >= 1 << 20 else f"{size >> 10} KB"


def decode_text(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if data[:2].count(0) == 1:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        # One good multi-byte letter shows that this is UTF-8 with a fault, not Windows' "ANSI".
        is_utf8 = not data.decode(errors="ignore").isascii()
        return data.decode("utf-8" if is_utf8 else "cp1252", errors="replace")


def json_lines(data: bytes) -> Lines:
    text = _out_of_mail(_unpacked_text(data))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise TooLarge(f"it has more lines than the limit of {MOST_LINES:,}")
    lines = Lines([], [], plain=text.endswith("\n") and text.encode() == data, notes=[])
    # Not splitlines(), which would also end a line at U+2028 or U+0085 in a name.
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip(_PADDING)
        if len(line) != len(raw):
            lines.plain &= line == raw.strip()
        if line and (line[0] == "{" or not _FENCE.fullmatch(raw)):
            lines.numbers.append(number)
            lines.texts.append(line)
    _drop_greeting(lines)
    if lines.texts and (lines.texts[0] == "{" or lines.texts[0][0] == "["):
        _join_values(lines)
    _drop_signature(lines)
    return lines


def _unpacked_text(data: bytes) -> str:
    try:
        return decode_text(unpacked(data, LARGEST_SAVE))
    except TooLarge:
        raise TooLarge(f"unpacked, it passes the limit of {size_text(LARGEST_SAVE)}") from None


def _out_of_mail(text: str) -> str:
    """The save in a whole mail, where it is the encoded body or an attachment."""
    if text.startswith("{") or not re.search(r"(?im)^content-transfer-encoding:", text[:65536]):
        return text
    from email import message_from_bytes  # Rarely needed, and slow to import.

    try:
        parts = [part.get_payload(decode=True) for part in message_from_bytes(text.encode()).walk()]
    except RecursionError:
        return text
    attached = [part for part in parts if isinstance(part, bytes)]
    # Only one is unpacked, since each could take a while.
    packed = [part for part in attached if is_packed(part)][-1:]
    bodies = chain(map(decode_text, filterfalse(is_packed, attached)), map(_unpacked_text, packed))
    return next((body for body in bodies if '"jungletable"' in body), text)


def _drop_greeting(lines: Lines) -> None:
    texts = lines.texts
    header = next((i for i, text in enumerate(texts) if re.search(r'["“]jungletable["”]', text)), 0)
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


def _join_values(lines: Lines) -> None:
    """Undo `jq .` and `jq -s`, which spread a record over many lines or put all in a list."""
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
    lines.numbers, lines.texts, lines.plain = numbers, texts, False


def _end_of_record(text: str, start: int) -> int:
    """Or the end of the text, if no record begins at `start`."""
    # A short look first, since copying the longest for each record would be slow.
    for length in (2048, 2 * LONGEST_LINE, 2 * LONGEST_HEADER):
        with suppress(ValueError, RecursionError):
            value, end = _JSON.raw_decode(text[start : start + length])
            return start + end if isinstance(value, dict) and "type" in value else len(text)
    return len(text)


def _drop_signature(lines: Lines) -> None:
    texts, end = lines.texts, len(lines.texts)
    while end > 1 and not re.search(r'^\{|["”]:|[}\]]$|\0', texts[end - 1]):
        end -= 1
    if end < len(texts):
        lines.notes.append(f"The text from line {lines.numbers[end]} on is no record; passed over.")
        del lines.numbers[end:], texts[end:]
        lines.plain = False
