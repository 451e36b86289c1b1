"""Properties that need no code of their own: a setting that is only kept, or another name for a parameter."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .enums import Enum
from .host import warn
from .ids import to_id
from .net import resolve


def setting(name: str, kind: str, default: object, unknown: str = "") -> Any:
    """Kept by the owner's `_get` and `_put`. `unknown` is what a note calls it when the IFC file does not give it."""

    def read(self: Any) -> object:
        value: Any = self._get(name, unknown) if unknown else self._get(name)
        value = default if value is None else value
        if _is_enum(kind):
            return getattr(resolve(kind), value)
        return to_id(value) if kind == "ElementId" else float(value) if kind == "float" else value

    def write(self: Any, value: Any) -> None:
        self._put(name, str(value) if isinstance(value, Enum) else getattr(value, "Value", value))

    return _typed(read, write, kind)


def parameter(built_in: str, kind: str = "str", can_set: bool = True) -> Any:
    def read(self: Any) -> object:
        found = self._required(built_in)
        if kind in ("str", "float", "ElementId"):
            return (
                (found.AsString() or "")
                if kind == "str"
                else found.AsDouble()
                if kind == "float"
                else found.AsElementId()
            )
        return {"int": int, "bool": bool}.get(kind, resolve(kind))(found.AsInteger())

    def write(self: Any, value: Any) -> None:
        found = self._required(built_in)
        if found.IsReadOnly and built_in.startswith(("VIEW_", "MODEL_")):
            warn(f'"{found.Definition.Name}" was not set: the view\'s template controls it.')
        else:
            found.Set(float(value) if kind == "float" else int(value) if kind == "bool" or _is_enum(kind) else value)

    return _typed(read, write if can_set else None, kind)


def always(kind: str, value: Any, unknown: str = "") -> Any:
    """For what nothing in the practice host can change."""

    def read(self: Any) -> object:
        if unknown:
            self._ask("note", "missing", unknown)
        return to_id(value) if kind == "ElementId" else value

    return _typed(read, None, kind)


def _is_enum(kind: str) -> bool:
    return getattr(resolve(kind), "_is_enum", False)


def _typed(read: Callable[..., object], write: Callable[..., None] | None, kind: str) -> property:
    read.__annotations__ = {"return": kind}
    if write:
        write.__annotations__ = {"value": kind}
    return property(read, write)
