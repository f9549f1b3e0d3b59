"""The texts in a whole mail: its body and its attachments, each in its own character set."""

import codecs
import re
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, NamedTuple

from saves.decoding.unpacking import is_packed, unpacked
from saves.disk.contents import NotText, decode_text

if TYPE_CHECKING:
    from email.message import Message

# The most attachments that are unpacked, since each can take a while.
_MOST_PACKED = 4


class TextPart(NamedTuple):
    text: str
    kind: Literal["file", "body", "attachment"] = "file"


def is_mail(data: bytes) -> bool:
    if data.startswith(b"{"):
        return False
    return bool(re.search(rb"(?im)^content-(type|transfer-encoding):", data[:65536]))


def parts_of(mail: bytes, limit: int) -> list[TextPart]:
    """Returns a mail's texts. `limit` is the most bytes that an unpacked attachment may have."""
    from email import message_from_bytes  # Rarely needed, and slow to import.

    try:
        messages = list(message_from_bytes(mail.removeprefix(codecs.BOM_UTF8)).walk())
    except RecursionError:
        return []
    parts = []
    packed = []
    for message in messages:
        content = message.get_payload(decode=True)
        is_attached = bool(message.get_filename())
        # A body in HTML only repeats the plain one.
        is_html_body = message.get_content_type() == "text/html" and not is_attached
        if not isinstance(content, bytes) or is_html_body:
            continue
        if is_packed(content):
            packed.append(content)
            continue
        with suppress(NotText):
            parts.append(
                TextPart(_text_of(content, message), "attachment" if is_attached else "body")
            )
    for content in packed[-_MOST_PACKED:]:
        with suppress(NotText):
            parts.append(TextPart(decode_text(unpacked(content, limit)), "attachment"))
    return parts


def _text_of(content: bytes, message: "Message") -> str:
    with suppress(UnicodeDecodeError):
        # UTF-8 is tried first: mailers label an attachment with their own character set, but leave
        # its bytes as they are.
        if not content.isascii():
            return content.decode()
    with suppress(LookupError, ValueError):
        return content.decode(message.get_content_charset("unnamed"))
    return decode_text(content)
