"""The LINQ methods that IronPython adds to .NET sequences after `clr.ImportExtensions(System.Linq)`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from .errors import NotSimulatedError, revit_error
from .host import current

Function = Callable[[object], object]

_UNSIMULATED = set(
    "Aggregate Average Cast Concat Contains Distinct ElementAt Except GroupBy Intersect Last LastOrDefault Max Min "
    "OfType Reverse SelectMany Single SingleOrDefault Skip Take ThenBy ToArray ToDictionary ToHashSet Union Zip".split()
)


def import_extensions(namespace: object) -> None:
    if current.engine != "ironpython":
        raise AttributeError("module 'clr' has no attribute 'ImportExtensions'")
    current.has_linq = True


def extension(source: Iterable[object], item_type: type, name: str) -> Callable[..., object] | None:
    if not current.has_linq:
        return None
    if name in _UNSIMULATED:
        raise NotSimulatedError(f"LINQ's {name}")
    method = METHODS.get(name)
    return method and partial(method, _Sequence(source, item_type))


class _Sequence:
    """Like an `IEnumerable`, it has no length and no index."""

    def __init__(self, items: Iterable[object], item_type: type) -> None:
        self._items = list(items)
        self._type = item_type

    def __iter__(self) -> Iterator[object]:
        return iter(self._items)

    def __getattr__(self, name: str) -> object:
        if method := extension(self, self._type, name):
            return method
        raise AttributeError(f"'IEnumerable' object has no attribute '{name}'")


def _where(source: _Sequence, test: Function | None = None) -> _Sequence:
    return _Sequence(filter(test, source), source._type) if test else source


def _first(source: _Sequence, test: Function | None = None) -> object:
    for item in _where(source, test):
        return item
    raise revit_error("InvalidOperation", "Sequence contains no matching element")


def _to_list(source: _Sequence) -> Iterable[object]:
    from .generics import net_list

    return net_list(source._type, source)


METHODS: dict[str, Callable[..., object]] = {
    "Where": _where,
    "First": _first,
    "ToList": _to_list,
    # A Python function has no return type, so these are objects to .NET.
    "Select": lambda source, read: _Sequence(map(read, source), object),
    "FirstOrDefault": lambda source, test=None: next(iter(_where(source, test)), None),
    "Count": lambda source, test=None: len(_where(source, test)._items),
    "Any": lambda source, test=None: bool(_where(source, test)._items),
    "All": lambda source, test: all(map(test, source)),
    "Sum": lambda source, read=None: sum(map(read, source) if read else source),
    "OrderBy": lambda source, key: _Sequence(sorted(source, key=key), source._type),
    "OrderByDescending": lambda source, key: _Sequence(sorted(source, key=key, reverse=True), source._type),
}
