"""TOML that people write by hand: boxes and settings."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from core.errors import Refusal
from core.text import as_meant, on_or_off
from saves.disk.contents import read_text
from saves.disk.explaining import explain


def read_toml(path: Path, kind: Any, limit: int, what: str) -> Any:
    """Reads a TOML file as a `kind`, forgiving case and spelling.

    A refusal names the wrong field, and says what it takes.
    """
    text = re.sub("\r\n?", "\n", read_text(path, limit, what))
    try:
        value = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}.") from None
    except ValueError:
        raise Refusal(f"{path} is not valid TOML: a number in it is too long.") from None
    except RecursionError:
        raise Refusal(f"{path} is not valid TOML: it is nested too deeply.") from None
    try:
        return msgspec.convert(_as_meant(value, inspect.type_info(kind)), kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"{path} is not a {what}: {explain(error, kind)}.") from None


def _as_meant(value: Any, wanted: inspect.Type) -> Any:
    """Respells `value` as the type `wanted` spells it. A value that fits nothing stays as it is."""
    match wanted, value:
        case inspect.Metadata(type=inner, extra={"spelling": respell}), str():
            return _as_meant(respell(value), inner)
        case inspect.Metadata(type=inner), _:
            return _as_meant(value, inner)
        case inspect.UnionType(types=(first, *_)), _:
            return _as_meant(value, first)
        case inspect.LiteralType(values=allowed), str():
            return as_meant(value, map(str, allowed))
        case inspect.LiteralType(values=allowed), int() if str(value) in allowed:
            return str(value)
        case inspect.BoolType(), str():
            switch = on_or_off(value)
            return value if switch is None else switch
        case inspect.IntType(), str() if re.fullmatch(r"\s*[0-9]{1,9}\s*", value):
            return int(value)
        case inspect.VarTupleType(item_type=item), list():
            return [_as_meant(each, item) for each in value]
        case inspect.VarTupleType(item_type=item), str():
            return [_as_meant(value, item)]
        case inspect.TupleType(item_types=items), list() if len(items) == len(value):
            return [_as_meant(each, item) for each, item in zip(value, items, strict=True)]
        case inspect.DictType(key_type=keys, value_type=values), dict():
            return {_as_meant(k, keys): _as_meant(v, values) for k, v in value.items()}
        case inspect.StructType(fields=fields), dict():
            return _fields_as_meant(value, {field.name: field.type for field in fields})
    return value


def _fields_as_meant(table: dict[str, Any], types: dict[str, inspect.Type]) -> dict[str, Any]:
    respelt = {}
    for key, value in table.items():
        name = as_meant(key, types)
        # A key that is also there in its right spelling stays wrong, so that the refusal names it.
        if name in table:
            name = key
        respelt[name] = _as_meant(value, types.get(name, inspect.AnyType()))
    return respelt
