"""The JSON Schemas in docs/schemas, worked out from the dataclasses that the reader builds.

`PYTHONPATH=py .venv/bin/python -m vulcania_tools.schemas` writes them.
"""

import json
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Bar
from vulcania.core.bounds import Bounded
from vulcania.core.stored import LARGEST_COUNT
from vulcania_tools.project import ROOT
from vulcania_web.storage.files import BACKUP, LARGEST_PICTURE, MOST_LISTED, PICTURE
from vulcania_web.storage.records import FORMAT, KINDS, VERSION, shape_of

FOLDER = ROOT / "docs" / "schemas"
FILE_KINDS = [kind for kind in KINDS if kind not in ("binned", "book", "upkeep", "scene", "call", "seating")]
FURTHER_CHECKS = "The reader also checks that these fields agree with one another, which a schema cannot say."

Schema = dict[str, Any]

_PLAIN: dict[Any, Schema] = {
    str: {"type": "string"},
    bool: {"type": "boolean"},
    float: {"type": "number"},
    int: {"type": "integer", "minimum": -LARGEST_COUNT, "maximum": LARGEST_COUNT},
    NoneType: {"type": "null"},
}
# Checks in a `__post_init__` that a schema can state all the same.
_STATED: dict[type, dict[str, Schema]] = {
    Bar: {"damage": {"items": {"type": "integer", "minimum": 1, "maximum": 4}, "minItems": 12, "maxItems": 12}}
}
# An entry's `__post_init__` only gives its features their ids.
_REFUSE_NOTHING = (None, Entry.further_check)


class Definitions:
    """Describes types, gathering each dataclass that it meets under `$defs`."""

    def __init__(self) -> None:
        self.schemas: dict[str, Schema] = {}
        self.names: dict[type, str] = {}

    def describe(self, shape: Any) -> Schema:
        origin, members = get_origin(shape), get_args(shape)
        if origin is Annotated:
            return {"type": "integer", "minimum": members[1].lowest, "maximum": members[1].highest}
        if origin is Literal:
            return {"enum": list(members)}
        if origin in (Union, UnionType):
            tagged = {"required": ["kind"]} if all(map(is_dataclass, members)) else {}
            return {"anyOf": [self.describe(member) for member in members]} | tagged
        if origin is tuple and members[-1] is ...:
            return {"type": "array", "items": self.describe(members[0])}
        if origin is tuple:
            items = [self.describe(member) for member in members]
            return {"type": "array", "prefixItems": items, "minItems": len(items), "maxItems": len(items)}
        if origin is Mapping:
            keys = {"propertyNames": self.describe(members[0])} if get_origin(members[0]) is Literal else {}
            return {"type": "object", "additionalProperties": self.describe(members[1])} | keys
        if shape in _PLAIN:
            return _PLAIN[shape]
        return {"$ref": f"#/$defs/{self._define(shape)}"}

    def _define(self, shape: type) -> str:
        if shape not in self.names:
            name = shape.__name__
            self.names[shape] = f"{shape.__module__}.{name}" if name in self.names.values() else name
            self.schemas[self.names[shape]] = self._fields(shape)
        return self.names[shape]

    def _fields(self, shape: type) -> Schema:
        hints = get_type_hints(shape, include_extras=True)
        stated = _STATED.get(shape, {})
        known = [each for each in fields(shape) if each.name != "unknown"]
        schema: Schema = {
            "type": "object",
            "required": [each.name for each in known if each.default is MISSING and each.default_factory is MISSING],
            "properties": {each.name: self.describe(hints[each.name]) | stated.get(each.name, {}) for each in known},
        }
        for each in known:
            if type(each.default) in (str, int, bool) and each.default:
                schema["properties"][each.name]["default"] = each.default
        checks_more = issubclass(shape, Bounded) and shape.further_check not in _REFUSE_NOTHING
        return schema | ({"$comment": FURTHER_CHECKS} if checks_more and not stated else {})


def _envelope(kind: str, **more: Schema) -> Schema:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Vulcania {kind} file",
        "type": "object",
        "required": ["format", "version", "kind"],
        "properties": {"format": {"const": FORMAT}, "version": {"const": VERSION}, "kind": {"const": kind}} | more,
    }


def _listing(of: str | list[str], description: str) -> Schema:
    return {"type": "array", "items": {"type": of}, "maxItems": MOST_LISTED, "description": description}


def schemas() -> dict[str, Schema]:
    """A schema that stands alone for each kind of file."""
    own_kind = "Each record follows the schema of its own kind."
    enclosed = _listing("object", own_kind)
    records = _listing(["object", "string"], f"{own_kind} One that could not be read is a string of its stored text.")
    picture = {"type": "string", "maxLength": LARGEST_PICTURE, "pattern": f"^{PICTURE.pattern}$"}
    pictures = {"type": "object", "additionalProperties": picture}
    backup = _envelope(BACKUP, records=records, pictures=pictures)
    by_kind: dict[str, Schema] = {BACKUP: backup | {"required": [*backup["required"], "records"]}}
    for kind in FILE_KINDS:
        definitions = Definitions()
        root = definitions.describe(shape_of(kind))
        envelope = _envelope(kind, enclosed=enclosed, pictures=pictures)
        by_kind[kind] = envelope | root | {"$defs": dict(sorted(definitions.schemas.items()))}
    by_kind["character"]["properties"]["table_gears"] = {
        "description": "The sender's Gears of Fate: `starting` and `vice`. A value of another shape is ignored."
    }
    return by_kind


def texts() -> dict[str, str]:
    return {f"{kind}.json": f"{_laid_out(schema)}\n" for kind, schema in schemas().items()}


def _laid_out(value: Any, depth: int = 0) -> str:
    """JSON with a field to a line, so that a change to a dataclass is a change to one line."""
    if not isinstance(value, dict) or not value or depth > 3:
        return json.dumps(value)
    lines = (f"{'  ' * (depth + 1)}{json.dumps(key)}: {_laid_out(each, depth + 1)}" for key, each in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{'  ' * depth}}}"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for stale in FOLDER.glob("*.json"):
        stale.unlink()
    for file_name, text in texts().items():
        (FOLDER / file_name).write_text(text, "utf-8")
