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
    """Case and spelling are forgiven. A refusal names the field, and says what it takes."""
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
    """`value` in the spelling that `wanted` has for it. What fits nothing stays as it is."""
    match wanted, value:
        case inspect.Metadata(type=inner, extra={"spelling": respell}), str():
            return _as_meant(respell(value), inner)
        case inspect.Metadata(type=inner), _:
            return _as_meant(value, inner)
        case inspect.UnionType(types=(first, *_)), _:
            return _as_meant(value, first)
        case inspect.LiteralType(values=allowed), str():
            return as_meant(value, map(str, allowed))
        case inspect.BoolType(), str():
            return on_or_off(value) if on_or_off(value) is not None else value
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
            types = {field.name: field.type for field in fields}
            # A key that is also there in its right spelling stays wrong, and is then named.
            names = {k: k if as_meant(k, types) in value else as_meant(k, types) for k in value}
            unknown = inspect.AnyType()
            return {names[k]: _as_meant(v, types.get(names[k], unknown)) for k, v in value.items()}
    return value
