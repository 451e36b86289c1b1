"""JSON Schema from type hints, in the form that pydantic writes it."""

import enum
import inspect
import types
import typing
from collections import abc
from typing import Any, Literal, get_args, get_origin

from _practice.errors import NotSimulatedError

from .models import SEQUENCES, Member, is_record, members_of, to_json, unwrap

Schema = dict[str, Any]

_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", types.NoneType: "null"}
_KEYWORDS = {"gt": "exclusiveMinimum", "ge": "minimum", "lt": "exclusiveMaximum", "le": "maximum", "pattern": "pattern"}
_MEASURES = {"array": "Items", "object": "Properties"}


def schema_of_members(title: str, members: list[Member]) -> Schema:
    definitions: Schema = {}
    return _with(_object(title, members, definitions), definitions)


def schema_of(hint: object) -> Schema:
    definitions: Schema = {}
    return _with(_definition(hint, definitions) if is_record(hint) else _schema(hint, {}, definitions), definitions)


def _with(schema: Schema, definitions: Schema) -> Schema:
    return {"$defs": definitions, **schema} if definitions else schema


def _object(title: str, members: list[Member], definitions: Schema) -> Schema:
    properties = {}
    for member in members:
        schema = _schema(member.hint, member.options, definitions)
        options = [option for option in schema.get("anyOf", [schema]) if option != {"type": "null"}]
        if not (len(options) == 1 and "$ref" in options[0]):
            schema.setdefault("title", member.key.title().replace("_", " ").strip())
        if "default" in member.options:
            schema["default"] = to_json(member.options["default"])
        properties[member.key] = schema
    required = [member.key for member in members if member.is_required]
    return {"type": "object", "title": title, "properties": properties, **({"required": required} if required else {})}


def _schema(hint: object, outer: dict[str, Any], definitions: Schema) -> Schema:
    hint, options = unwrap(hint)
    options = {**options, **outer}
    schema = _bare(hint, definitions)
    limited = schema["anyOf"][0] if schema.get("anyOf", [])[1:] == [{"type": "null"}] else schema
    measure = _MEASURES.get(limited.get("type"), "Length")
    keywords = {**_KEYWORDS, "min_length": f"min{measure}", "max_length": f"max{measure}"}
    limited.update({keyword: options[name] for name, keyword in keywords.items() if name in options})
    notes = {name: to_json(options[name]) for name in ("title", "description", "examples") if name in options}
    return {**schema, **notes, **options.get("json_schema_extra", {})}


def _bare(hint: object, definitions: Schema) -> Schema:
    origin, inner = get_origin(hint) or hint, get_args(hint)
    parts = [] if origin is Literal else [_schema(part, {}, definitions) for part in inner if part is not ...]
    if hint in (Any, object):
        return {}
    if origin is Literal:
        return _choices(list(inner), const=True)
    if origin is typing.Union:
        return {"anyOf": sorted(parts, key=lambda part: part == {"type": "null"})}
    if origin is tuple and inner and ... not in inner:
        return {"type": "array", "prefixItems": parts, "minItems": len(parts), "maxItems": len(parts)}
    if origin in SEQUENCES:
        return {"type": "array", "items": parts[0] if parts else {}, **({"uniqueItems": True} if origin in (set, frozenset) else {})}
    if origin in (dict, abc.Mapping):
        return {"type": "object", "additionalProperties": (parts[1] if parts else {}) or True}
    if hint in _TYPES:
        return {"type": _TYPES[hint]}
    if not (is_record(hint) or isinstance(hint, enum.EnumType)):
        raise NotSimulatedError(f"A schema for the type {hint}")
    if hint.__name__ not in definitions:
        # The name is taken first, for a model that refers to itself.
        definitions[hint.__name__] = {}
        definitions[hint.__name__] = _definition(hint, definitions)
    return {"$ref": f"#/$defs/{hint.__name__}"}


def _definition(hint: type, definitions: Schema) -> Schema:
    written = vars(hint).get("__doc__")
    # A dataclass without a docstring is given its signature as one.
    is_own = isinstance(written, str) and written and not written.startswith(f"{hint.__name__}(")
    notes = {"description": inspect.cleandoc(written)} if is_own else {}
    if isinstance(hint, enum.EnumType):
        return {**_choices([choice.value for choice in hint]), "title": hint.__name__, **notes}
    extra = getattr(hint, "model_config", {}).get("extra", "ignore")
    closed = {} if extra == "ignore" else {"additionalProperties": extra == "allow"}
    return {**_object(hint.__name__, members_of(hint), definitions), **notes, **closed}


def _choices(values: list[object], const: bool = False) -> Schema:
    plain = to_json(values)
    kinds = {_TYPES[type(value)] for value in plain}
    listed = {"const": plain[0]} if const and len(plain) == 1 else {"enum": plain}
    return {**listed, "type": kinds.pop()} if len(kinds) == 1 else listed
