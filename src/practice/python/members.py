"""The kinds of member that .NET has and Python lacks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .overloads import Resolver


class NetProperty(property):
    """Scripts for IronPython 2.7 read some properties as `Element.Name.GetValue(element)`."""

    def GetValue(self, instance: object) -> object:
        return self.__get__(instance)

    def SetValue(self, instance: object, value: object) -> None:
        self.__set__(instance, value)


class static_property:
    def __init__(self, read: Callable[[], object]) -> None:
        self.fget = read

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self.fget()


class StaticOrInstance:
    """One name for both kinds of method, as `TaskDialog.Show` is."""

    def __init__(self, static: staticmethod, method: Callable[..., object]) -> None:
        self._static = static
        self._method = method

    def __get__(self, instance: object, owner: type | None = None) -> object:
        return (self._static if instance is None else self._method).__get__(instance, owner)


class Field:
    """A stored value. With a default it can be set."""

    def __init__(self, name: str, annotation: str, *default: object) -> None:
        self.name = name
        self.annotation = annotation
        self.default = default

    def as_property(self, resolve: Resolver) -> NetProperty | None:
        def write(instance: object, value: object) -> None:
            if not isinstance(value, resolve(self.annotation)):
                raise TypeError(f"expected {self.annotation}, got {type(value).__name__}")
            instance.__dict__[f"_{self.name}"] = value

        return (
            NetProperty(lambda instance: instance.__dict__.get(f"_{self.name}", *self.default), write)
            if self.default
            else None
        )


class Indexer:
    def __init__(self, read: Callable[[object], object]) -> None:
        self._read = read

    def __getitem__(self, index: object) -> object:
        return self._read(index)

    def __getattr__(self, name: str) -> object:
        raise AttributeError(f"'indexer#' object has no attribute '{name}'")


def indexed_property(getter: str) -> property:
    """Lets `element.get_Parameter(x)` be written `element.Parameter[x]`."""
    return property(lambda instance: Indexer(getattr(instance, getter)))
