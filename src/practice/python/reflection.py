"""Describes the face for `lookup_api` and the coverage table, in C#'s notation as Revit's reflection does."""

import re
from collections.abc import Iterator
from types import FunctionType

from .members import Field, static_property
from .net import Disposable, NetObject, NetType, declared
from .overloads import parameter_counts

_NET_NAMES = {"float": "Double", "int": "Int32", "bool": "Boolean", "str": "String", "object": "Object", "None": "void"}


def describe() -> dict[str, dict[str, list[str]]]:
    """The signatures of each simulated member of each simulated type."""
    return {
        name: dict(sorted(_members(cls))) for name, cls in sorted(declared.items()) if not name.startswith("System.")
    }


def _members(cls: NetType) -> Iterator[tuple[str, list[str]]]:
    mixins = [base for base in cls.__bases__ if not issubclass(base, NetObject) and base is not Disposable]
    shared = {name: [value] for mixin in mixins for name, value in vars(mixin).items() if name[0] != "_"}
    for name, definitions in (shared | cls._members).items():
        yield name.replace("__init__", "new"), [line for each in definitions for line in _signatures(cls, name, each)]


def _signatures(cls: NetType, name: str, definition: object) -> Iterator[str]:
    if isinstance(definition, Field):
        kind = "Int64" if cls.__name__ == "ElementId" else _net(definition.annotation)
        yield f"{kind} {name} {{ get; {'set; ' * len(definition.default)}}}"
    elif isinstance(definition, static_property):
        yield f"static {_returns(definition.fget)} {name} {{ get; }}"
    elif isinstance(definition, property):
        kind = _returns(definition.fget)
        yield (
            f"event {kind} {name}"
            if "EventHandler" in kind
            else f"{kind} {name} {{ get; {'set; ' if definition.fset else ''}}}"
        )
    else:
        function = getattr(definition, "__func__", definition)
        is_static = function is not definition
        head = cls.__name__ if name == "__init__" else f"{'static ' * is_static}{_returns(function)} {name}"
        for count in parameter_counts(function):
            parameters = function.__code__.co_varnames[not is_static : count]
            yield f"{head}({', '.join(f'{_net(function.__annotations__[each])} {each}' for each in parameters)})"


def _returns(function: FunctionType) -> str:
    return _net(function.__annotations__["return"])


def _net(annotation: str) -> str:
    plain = annotation.removesuffix(" | None").replace("[", "<").replace("]", ">")
    return re.sub(r"\w+", lambda word: _NET_NAMES.get(word[0], word[0]), plain)
