"""`System.Collections.Generic`. Revit takes these where it wants a collection, and refuses Python's own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from .errors import NotSimulatedError
from .linq import extension


class Generic:
    _arguments: tuple[type, ...] = ()

    def __class_getitem__(cls, arguments: type | tuple[type, ...]) -> type:
        return _specialize(cls, arguments if isinstance(arguments, tuple) else (arguments,))


@cache
def _specialize(generic: type, arguments: tuple[type, ...]) -> type:
    interfaces = [_specialize(base, arguments) for base in generic.__bases__ if base is not Generic]
    name = f"{generic.__name__}[{', '.join(argument.__name__ for argument in arguments)}]"
    return type(name, (generic, *interfaces), {"_arguments": arguments, "__module__": "System.Collections.Generic"})


def _checked(value: object, wanted: type) -> object:
    if value is None or isinstance(value, (int, float) if wanted is float else wanted):
        return value
    raise TypeError(f"expected {wanted.__name__}, got {type(value).__name__}")


class IEnumerable(Generic):
    pass


class ICollection(IEnumerable):
    def __init__(self, items: Iterable[object] | int = ()) -> None:
        if not self._arguments:
            raise TypeError(
                f"cannot create instances of {type(self).__name__}[T] because it is a generic type definition"
            )
        self._items: list[object] = []
        for item in () if isinstance(items, int) else items:
            self.Add(item)

    def __iter__(self) -> Iterator[object]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, item: object) -> bool:
        return item in self._items

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self._items)!r})"

    def __getattr__(self, name: str) -> object:
        if method := extension(self, self._arguments[0], name):
            return method
        if name in _UNSIMULATED:
            raise NotSimulatedError(f"{type(self).__name__}.{name}")
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")

    @property
    def Count(self) -> int:
        return len(self._items)

    Contains = __contains__

    def Add(self, item: object) -> None:
        self._items.append(_checked(item, self._arguments[0]))

    def Remove(self, item: object) -> bool:
        found = item in self._items
        if found:
            self._items.remove(item)
        return found

    def Clear(self) -> None:
        self._items.clear()


class IList(ICollection):
    def __getitem__(self, index: int | slice) -> object:
        return self._items[index]

    def __setitem__(self, index: int, item: object) -> None:
        self._items[index] = _checked(item, self._arguments[0])

    def IndexOf(self, item: object) -> int:
        return self._items.index(item) if item in self._items else -1

    def Insert(self, index: int, item: object) -> None:
        self._items.insert(index, _checked(item, self._arguments[0]))

    def RemoveAt(self, index: int) -> None:
        del self._items[index]


class List(IList):
    def AddRange(self, items: Iterable[object]) -> None:
        for item in list(items):
            self.Add(item)

    def Reverse(self) -> None:
        self._items.reverse()

    def ToArray(self) -> Array:
        return Array[self._arguments](self._items)


class Array(IList):
    @property
    def Length(self) -> int:
        return len(self._items)


class HashSet(ICollection):
    def __init__(self, items: Iterable[object] = ()) -> None:
        super().__init__()
        self._items = {}
        self.UnionWith(items)

    def Add(self, item: object) -> bool:
        is_new = item not in self._items
        self._items[_checked(item, self._arguments[0])] = True
        return is_new

    def Remove(self, item: object) -> bool:
        return self._items.pop(item, False)

    def UnionWith(self, items: Iterable[object]) -> None:
        for item in items:
            self.Add(item)


class Dictionary(Generic):
    def __init__(self, items: dict[object, object] | None = None) -> None:
        self._items = dict(items or {})

    def __getitem__(self, key: object) -> object:
        return self._items[key]

    def __setitem__(self, key: object, value: object) -> None:
        self._items[_checked(key, self._arguments[0])] = _checked(value, self._arguments[1])

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[object]:
        raise NotSimulatedError("Iterating over a Dictionary rather than its Keys")

    def __getattr__(self, name: str) -> object:
        raise (
            NotSimulatedError(f"Dictionary.{name}")
            if name[0].isupper()
            else AttributeError(f"'Dictionary' object has no attribute '{name}'")
        )

    Count = property(__len__)
    Keys = property(lambda self: list(self._items))
    Values = property(lambda self: list(self._items.values()))

    def ContainsKey(self, key: object) -> bool:
        return key in self._items

    __contains__ = ContainsKey

    def Add(self, key: object, value: object) -> None:
        if key in self._items:
            raise ValueError("An item with the same key has already been added.")
        self[key] = value


_UNSIMULATED = set(
    "AsReadOnly BinarySearch Capacity ConvertAll CopyTo ExceptWith Exists Find FindAll FindIndex ForEach GetEnumerator "
    "GetRange GetType InsertRange IntersectWith IsReadOnly Item LastIndexOf RemoveAll RemoveRange Sort ToString".split()
)


def net_list(item_type: type, items: Iterable[object]) -> List:
    """A `List[item_type]` of items that need no check."""
    made = object.__new__(List[item_type])
    made._items = list(items)
    return made
