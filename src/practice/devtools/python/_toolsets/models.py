"""The part of pydantic that toolsets declare their arguments and results with."""

import copy
import dataclasses
import enum
import json
import math
import re
import types
import typing
from collections import abc
from typing import Annotated, Any, Literal, get_args, get_origin

from _practice.errors import NotSimulatedError

MISSING = ...
SEQUENCES = (list, set, frozenset, tuple, abc.Sequence)
_CHECKS = {
    "gt": lambda value, limit: value > limit,
    "ge": lambda value, limit: value >= limit,
    "lt": lambda value, limit: value < limit,
    "le": lambda value, limit: value <= limit,
    "min_length": lambda value, limit: len(value) >= limit,
    "max_length": lambda value, limit: len(value) <= limit,
    "pattern": lambda value, pattern: re.search(pattern, value),
}
_OPTIONS = {*_CHECKS, *"default default_factory alias title description examples discriminator json_schema_extra".split()}
_CONFIG = {"populate_by_name", "validate_by_name", "extra", "frozen", "arbitrary_types_allowed"}
_TRUTHS = {**dict.fromkeys("1 true t yes y on".split(), True), **dict.fromkeys("0 false f no n off".split(), False)}


class ValidationError(ValueError):
    __module__ = "pydantic"


class Field:
    def __init__(self, default: object = MISSING, **options: object) -> None:
        for name in options.keys() - _OPTIONS:
            raise NotSimulatedError(f"pydantic.Field({name}=...)")
        self.options = options if default is MISSING else {"default": default, **options}


class Member(typing.NamedTuple):
    """A field of a model, or a parameter of a tool."""

    name: str
    hint: object
    options: dict[str, Any]

    @staticmethod
    def of(name: str, hint: object, default: object = MISSING) -> Member:
        bare, options = unwrap(hint)
        return Member(name, bare, {**options, **(default if isinstance(default, Field) else Field(default)).options})

    @property
    def key(self) -> str:
        return self.options.get("alias", self.name)

    @property
    def is_required(self) -> bool:
        return not self.options.keys() & {"default", "default_factory", "optional"}


class BaseModel:
    model_config = {}

    def __init_subclass__(cls) -> None:
        for name in cls.model_config.keys() - _CONFIG:
            raise NotSimulatedError(f"pydantic's setting {name}")

    def __init__(self, /, **given: object) -> None:
        members = members_of(type(self))
        if self.model_config.get("populate_by_name") or self.model_config.get("validate_by_name"):
            keys = {member.name: member.key for member in members}
            given = {keys.get(name, name): value for name, value in given.items()}
        extra = {key: value for key, value in given.items() if all(key != member.key for member in members)}
        if extra and self.model_config.get("extra") == "forbid":
            raise ValidationError(f"{', '.join(extra)}: extra inputs are not permitted")
        vars(self).update(read_members(members, given), **(extra if self.model_config.get("extra") == "allow" else {}))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    def __getattr__(self, name: str) -> object:
        raise NotSimulatedError(f"pydantic's {name}") if name.startswith("model_") else AttributeError(name)

    @classmethod
    def model_validate(cls, given: object) -> BaseModel:
        return convert(cls, given)

    @classmethod
    def model_validate_json(cls, text: str) -> BaseModel:
        return convert(cls, json.loads(text))

    def model_dump(self, *, mode: str = "json", by_alias: bool = False, exclude_none: bool = False) -> dict[str, object]:
        return to_json(self, by_alias, exclude_none)

    def model_dump_json(self, *, indent: int | None = None, **options: bool) -> str:
        separators = None if indent else (",", ":")
        return json.dumps(self.model_dump(**options), indent=indent, separators=separators, ensure_ascii=False)


def unwrap(hint: object) -> tuple[object, dict[str, Any]]:
    """A hint without its aliases and `Annotated`, and the options of the `Field`s in it."""
    if isinstance(hint, typing.TypeAliasType):
        return unwrap(hint.__value__)
    if get_origin(hint) not in (Annotated, typing.Required, typing.NotRequired):
        return (types.NoneType if hint is None else hint), {}
    inner, *notes = get_args(hint)
    bare, options = unwrap(inner)
    return bare, {**options, **{key: value for note in notes if isinstance(note, Field) for key, value in note.options.items()}}


def is_record(hint: object) -> bool:
    return isinstance(hint, type) and (issubclass(hint, BaseModel) or dataclasses.is_dataclass(hint) or typing.is_typeddict(hint))


def members_of(record: type) -> list[Member]:
    if "_members" not in vars(record):
        hints = typing.get_type_hints(record, include_extras=True).items()
        public = [(name, hint) for name, hint in hints if name[0] != "_" and get_origin(hint) is not typing.ClassVar]
        record._members = [_member(record, name, hint) for name, hint in public if name != "model_config"]
    return record._members


def read_members(members: list[Member], given: dict[str, object]) -> dict[str, object]:
    values, problems = {}, []
    for member in members:
        try:
            if member.key in given:
                values[member.name] = _checked(convert(member.hint, given[member.key]), member.options)
            elif member.is_required:
                raise ValidationError("is required")
            elif "default_factory" in member.options:
                values[member.name] = member.options["default_factory"]()
            elif "default" in member.options:
                values[member.name] = copy.copy(member.options["default"])
        except ValidationError as error:
            problems.append(f"{member.key}: {error}")
    if problems:
        raise ValidationError("; ".join(problems))
    return values


def convert(hint: object, value: object) -> object:
    """`value` as `hint` describes it, converted as pydantic's lax mode would."""
    hint, options = unwrap(hint)
    return _checked(_convert(hint, value), options)


def to_json(value: object, by_alias: bool = True, exclude_none: bool = False) -> object:
    def inner(member: object) -> object:
        return to_json(member, by_alias, exclude_none)

    if is_record(type(value)):
        keys = {member.name: member.key for member in members_of(type(value))}
        pairs = {**{name: getattr(value, name) for name in keys}, **getattr(value, "__dict__", {})}.items()
        kept = [(name, member) for name, member in pairs if name[0] != "_" and not (exclude_none and member is None)]
        return {keys.get(name, name) if by_alias else name: inner(member) for name, member in kept}
    if isinstance(value, enum.Enum):
        return inner(value.value)
    if isinstance(value, dict):
        return {str(inner(key)): inner(member) for key, member in value.items()}
    if isinstance(value, (list, tuple, set, frozenset)):
        return [inner(member) for member in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if value is None or isinstance(value, (str, int, float)) else str(value)


def _member(record: type, name: str, hint: object) -> Member:
    if typing.is_typeddict(record):
        member = Member.of(name, hint)
        return member._replace(options={**member.options, "optional": True}) if name in record.__optional_keys__ else member
    factory = getattr(getattr(record, "__dataclass_fields__", {}).get(name), "default_factory", dataclasses.MISSING)
    default = getattr(record, name, MISSING) if factory is dataclasses.MISSING else Field(default_factory=factory)
    return Member.of(name, hint, default)


def _checked(value: object, options: dict[str, Any]) -> object:
    for name in options.keys() & _CHECKS.keys():
        if value is not None and not _CHECKS[name](value, options[name]):
            raise ValidationError(f"must meet {name}={options[name]!r}")
    return value


def _convert(hint: object, value: object) -> object:
    origin, inner = get_origin(hint) or hint, get_args(hint)
    if hint in (Any, object):
        return value
    if origin is typing.Union:
        # An exact match comes before one that needs converting.
        for option in sorted(inner, key=lambda option: unwrap(option)[0] is not type(value)):
            try:
                return convert(option, value)
            except ValidationError:
                pass
    elif origin is Literal:
        if value in inner:
            return value
    elif origin in SEQUENCES and isinstance(value, (list, tuple, set, frozenset)):
        hints = inner if origin is tuple and inner and ... not in inner else [inner[0] if inner else Any] * len(value)
        if len(hints) == len(value):
            return (list if origin is abc.Sequence else origin)(map(convert, hints, value))
    elif origin in (dict, abc.Mapping) and isinstance(value, dict):
        keys, values = inner or (Any, Any)
        return {convert(keys, key): convert(values, member) for key, member in value.items()}
    elif is_record(hint) and isinstance(value, dict):
        return hint(**(value if issubclass(hint, BaseModel) else read_members(members_of(hint), value)))
    elif isinstance(hint, type) and not typing.is_typeddict(hint):
        try:
            return _convert_plain(hint, value)
        except (ValueError, KeyError, OverflowError):
            pass
    raise ValidationError(f"must be {getattr(hint, '__name__', hint) if not inner else hint}, not {value!r:.80}")


def _convert_plain(hint: type, value: object) -> object:
    if type(value) is hint or (hint not in (int, float) and isinstance(value, hint)):
        return value
    if issubclass(hint, enum.Enum):
        return hint(value)
    if hint is bool:
        return _TRUTHS[str(value).lower()]
    if hint in (int, float) and isinstance(value, (int, float, str)):
        if hint is float or isinstance(value, str) or value == int(value):
            return hint(value)
    raise ValueError
