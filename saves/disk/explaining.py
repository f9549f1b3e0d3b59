"""Explains in words why a value does not fit its Struct."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import inspect

from core.text import listed


def explain(error: msgspec.ValidationError, kind: Any) -> str:
    """Names the wrong field, and says what it takes. `kind` is the type that was being read."""
    cause, _, path = str(error).replace("`", "").partition(" - at $")
    path = path.lstrip(".")
    # "seats[0].name" becomes ["seats", "[", "name"].
    steps = re.findall(r"\w+(?![^\[]*\])|\[", path)
    found = list(_types_at(inspect.type_info(kind), steps))
    if unknown := re.fullmatch(r"(?s)Object contains unknown field (.*)", cause):
        cause = f"there is no field {unknown[1][:40]!r}"
        if len(found) == 1 and isinstance(found[0], inspect.StructType):
            cause += f"; the fields are {listed(field.name for field in found[0].fields)}"
    elif missing := re.fullmatch(r"Object missing required field (.*)", cause):
        cause = f"the field {missing[1]} is missing"
    elif cause.startswith(("Expected ", "Invalid ", "Integer value", "Number out")):
        allowed = dict.fromkeys(word for wanted in found for word in _allowed(wanted))
        given = re.fullmatch(r"(?s)Invalid (?:enum )?value (.*)", cause)
        cause = f"it takes {listed(allowed, 'or')}" if allowed else "it has a wrong value"
        if given:
            cause += f", not {given[1][:40]}"
    return f"{path}: {cause}" if path else cause


def _types_at(kind: inspect.Type, path: list[str]) -> Iterator[inspect.Type]:
    """Yields the type at `path`, or several if the path leads through a union.

    In `path`, "[" stands for any item of a list or a dict.
    """
    if isinstance(kind, inspect.UnionType):
        for member in kind.types:
            yield from _types_at(member, path)
    elif not path:
        yield kind
    elif isinstance(kind, inspect.Metadata):
        yield from _types_at(kind.type, path)
    elif isinstance(kind, inspect.VarTupleType):
        yield from _types_at(kind.item_type, path[1:])
    elif isinstance(kind, inspect.TupleType):
        yield from _types_at(kind.item_types[0], path[1:])
    elif isinstance(kind, inspect.DictType):
        yield from _types_at(kind.value_type, path[1:])
    elif isinstance(kind, inspect.StructType):
        if path == [kind.tag_field]:
            yield inspect.LiteralType((str(kind.tag),))
        for field in kind.fields:
            if field.name == path[0]:
                yield from _types_at(field.type, path[1:])


def _allowed(kind: inspect.Type) -> list[str]:
    """Describes the values that a type takes."""
    match kind:
        case inspect.Metadata(extra={"words": words}):
            return [words]
        case inspect.Metadata(type=inner):
            return _allowed(inner)
        case inspect.LiteralType(values=values):
            return [str(value) for value in values]
        case inspect.BoolType():
            return ["true", "false"]
        case inspect.IntType(ge=least, le=most):
            return [f"a whole number{_range(least, most, ' from')}"]
        case inspect.StrType(min_length=least, max_length=most):
            return [f"text in quotes{_range(least, most, ' of', ' characters')}"]
        case inspect.VarTupleType(min_length=least, max_length=most):
            return [f"a list{_range(least, most, ' of', ' items')}"]
        case inspect.TupleType(item_types=items):
            return [f"a list of {len(items)} items"]
        case inspect.StructType() | inspect.DictType():
            return ["fields with names"]
    return []


def _range(least: int | None, most: int | None, lead: str, unit: str = "") -> str:
    if least is None:
        return "" if most is None else f" of up to {most}{unit}"
    if most is None:
        return f" of {least} or more{unit}"
    return f"{lead} {least}{unit}" if least == most else f"{lead} {least} to {most}{unit}"
