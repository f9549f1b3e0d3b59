"""A JSON Schema for the lines of a save, generated from the Structs."""

from typing import Any

import msgspec

from core.game import AnyGame
from saves.log.format import FORMAT, header_type, record_type


def schema_text(game: AnyGame) -> str:
    """Returns the JSON Schema that each line of a save of `game` fits."""
    title = f"A line of a jungletable save: {game.title}, up to format {FORMAT}"
    return schema_of(header_type(game) | record_type(game), title)


def schema_of(kind: Any, title: str) -> str:
    schema: dict[str, Any] = msgspec.json.schema(kind)
    text = msgspec.json.encode(
        {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title, **schema}
    ).decode()
    # msgspec names a generic Struct after its parameters, such as a list of every event.
    for name in sorted(schema["$defs"], key=len, reverse=True):
        long = schema["$defs"][name]["title"]
        if "[" in long:
            short = long.partition("[")[0]
            text = text.replace(name, short).replace(long, short)
    return msgspec.json.format(text, indent=1) + "\n"
