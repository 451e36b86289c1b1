"""What the real Revit API holds, which tells a name that is not simulated from one that Revit lacks."""

import json
import os
from functools import cache

with open(os.path.join(os.path.dirname(__file__), "revit-names.json")) as _file:
    _TYPES: dict[str, list[str]] = {name: line.split(" ", 2) for name, line in json.load(_file).items()}

# Read backwards, and `DB` last, so that the likeliest type wins a shared short name.
_BY_SHORT_NAME = {
    name.rpartition(".")[2]: name
    for name in sorted(_TYPES, key=lambda name: (name.startswith("DB."), -name.count(".")))
}

NAMESPACES = {name.rpartition(".")[0] for name in _TYPES} - _TYPES.keys()


def exists(name: str) -> bool:
    return name in _TYPES


def full_name(short_name: str) -> str:
    return _BY_SHORT_NAME[short_name]


def kind(name: str) -> str:
    return _TYPES[name][0]


def base(name: str) -> str | None:
    return _TYPES[name][1] if _TYPES[name][1] in _TYPES else None


def inside(namespace: str) -> list[str]:
    """Its types and namespaces, as `import *` gives them."""
    return [name.rpartition(".")[2] for name in (*_TYPES, *NAMESPACES) if name.rpartition(".")[0] == namespace]


@cache
def enum_values(name: str) -> dict[str, int]:
    return {member: int(value) for member, _, value in (word.partition("=") for word in _words(name))}


@cache
def members(name: str) -> dict[str, list[int]]:
    """Each member, inherited ones too, with the number of parameters of each overload. `new` is the constructor."""
    if name not in _TYPES:
        return {}
    inherited = {member: counts for member, counts in members(base(name) or "").items() if member != "new"}
    own = {
        member: [int(count) for count in counts]
        for member, *counts in (word.rstrip("!").split("/") for word in _words(name))
    }
    return inherited | own


def has_member(name: str, member: str) -> bool:
    known = members(name)
    return member in known or "*" in known or (member[:4] in ("get_", "set_") and member[4:] in known)


def is_settable(name: str | None, member: str) -> bool:
    return name in _TYPES and (f"{member}!" in _words(name) or is_settable(base(name), member))


@cache
def family_of(name: str) -> list[str]:
    """The short names of the type and of all that derive from it."""
    children = (child for child, entry in _TYPES.items() if entry[1] == name)
    return [name.rpartition(".")[2], *(short for child in children for short in family_of(child))]


def _words(name: str) -> list[str]:
    return "".join(_TYPES[name][2:]).split()
