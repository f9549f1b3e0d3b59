"""The page itself: the frames, the log and the save in one file that loads no other."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

import msgspec

from core.errors import Refusal
from core.narration import narrator, summing_up
from core.text import listed
from saves.decoding.unpacking import as_link
from saves.log.parsing import parse_save
from saves.log.save import Save
from saves.log.verifying import verified
from tui.web.frames import Frames
from tui.web.graph import graph_of

_COLOURS = ("page", "text", "dim", "gold", "bar", "slate", "seat1", "seat2", "seat3", "seat4")


def web_page(export: bytes, viewer: int) -> bytes:
    """The page as HTML. It is made from the export alone, so it can reveal no more than that."""
    save = parse_save(export, "The export")
    frames = Frames(save, viewer)
    script = _part("page.js")
    turns = [position.state.turn for position in save.history.line()]
    has_graph = save.history.head.state.over and save.game.judge and _verifies(export)
    graph, chances = graph_of(save) if has_graph else ("", [])
    game = {
        "chances": chances,
        "steps": len(turns) - 1,
        "turnStarts": [n for n in range(1, len(turns)) if turns[n] != turns[n - 1]],
        "layouts": msgspec.to_builtins(frames.layouts),
        "rows": frames.rows,
    }
    colours = ";".join(f"--{name}:{frames.palette.rgb[name]}" for name in _COLOURS)
    page = Template(_part("page.html")).substitute(
        title=escape(f"{save.game.title}: {listed(save.names)}"),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        style=f":root{{{colours}}}\n{_part('page.css')}{frames.css}",
        graph=graph,
        log="\n".join(_log(save, viewer)),
        link=as_link(export),
        file_name=re.sub(r"\W+", "-", " ".join([save.game.name, *save.names]))[:50] + ".jsonl",
        game=_as_script_data(game),
        script=script,
    )
    return page.encode()


def _verifies(export: bytes) -> bool:
    try:
        return bool(verified(export, "The export"))
    except Refusal:
        return False


def _part(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _as_script_data(data: object) -> str:
    """JSON for a script element. It has no "<" to end the element, and short lines for mail."""
    text = json.dumps(data, ensure_ascii=False, separators=(",\n", ":")).replace("<", "\\u003c")
    # Only the line breaks after a list are kept.
    return re.sub(r"(?<!\]),\n", ",", text)


def _log(save: Save, viewer: int) -> Iterator[str]:
    """The log as HTML, with one list item for each frame."""
    history = save.history
    names = save.names
    told: list[list[str]] = [[] for _ in history.line()]
    seats = [0] * len(told)
    for position in history.path_to(history.head):
        told[position.step] += (s.text for s in narrator.tell(history, position, viewer, names))
        seats[position.step] = position.seat or seats[position.step]
    if history.head.state.over:
        result = save.game.wording.result(save.game.view(history.head.state, viewer), names)
        told.append([*result, *summing_up.footnotes(history, names)])
        seats.append(0)
    else:
        told[-1].append("The game has got this far, and is not over.")
    for seat, sentences in zip(seats, told, strict=True):
        paragraphs = "".join(f"<p>{escape(sentence)}</p>" for sentence in sentences)
        yield f'<li class="seat{seat}">{paragraphs}</li>'
