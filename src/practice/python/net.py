"""Makes a Python class behave as a .NET one does when seen from Python.

In the body of a `NetObject`, annotations are the signature: they are enforced, and `lookup_api` reports them. They may
name any simulated type without importing it. A method defined twice is two overloads. `Name: type` is a
read-only field, and `Name: type = value` one that can be set.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from types import FunctionType, NoneType
from typing import Any, Self

from . import generics, names
from .enums import enum_type
from .errors import NotSimulatedError, exception_type
from .members import Field, NetProperty, StaticOrInstance, indexed_property, static_property
from .overloads import checked, has_more_overloads

# The simulated types, by their name under `Autodesk.Revit`.
declared: dict[str, NetType] = {}

# Properties that can only be read here.
_SETTABLE_IN_REVIT = {
    "Color": "Red Green Blue",
    "CurveElement": "GeometryCurve",
    "Family": "FamilyCategory FamilyCategoryId",
    "Stairs": "ActualTreadDepth",
    "View": "SketchPlane",
    "ViewFamilyType": "DefaultTemplateId",
    "ViewSchedule": "Scale",
    "ViewSheet": "Scale ViewTemplateId",
    "Viewport": "ViewId",
}

_PYTHON_TYPES = {
    "float": (float, int),
    "int": int,
    "bool": int,
    "str": str,
    "object": object,
    "None": NoneType,
    "Type": type,
}


class _ClassBody(dict):
    def __init__(self) -> None:
        self.members: dict[str, list[object]] = {}

    def __setitem__(self, name: str, value: object) -> None:
        if name[0] != "_" or name == "__init__":
            is_overload = isinstance(value, (FunctionType, staticmethod))
            self.members[name] = [*(self.members.get(name, []) if is_overload else []), value]
        super().__setitem__(name, value)


class NetType(type):
    @classmethod
    def __prepare__(mcs, name: str, bases: tuple[type, ...], **options: str) -> _ClassBody:
        return _ClassBody()

    def __new__(mcs, name: str, bases: tuple[type, ...], body: dict[str, object], full_name: str = "") -> NetType:
        """A class may have the `full_name` of its base, so that one type's members can be spread over two files."""
        if not body["__module__"].startswith(__package__):
            return super().__new__(mcs, name, bases, dict(body))
        owner = full_name or names.full_name(name)
        members = body.members
        earlier = declared[owner]._members if owner in declared else {}
        for field, annotation in body.get("__annotations__", {}).items():
            if field[0] != "_":
                members[field] = [Field(field, annotation, *members.get(field, []))]
        bound = {member: _bind(owner, member, definitions) for member, definitions in members.items()}
        indexers = {member[4:]: indexed_property(member) for member in members if member.startswith("get_")}
        module = owner if owner.startswith("System.") else f"Autodesk.Revit.{owner}"
        facts = {"__module__": module.rpartition(".")[0], "_name": owner, "_members": earlier | members}
        usable = {member: value for member, value in bound.items() if value is not None}
        declared[owner] = super().__new__(mcs, name, bases, {**indexers, **body, **usable, **facts})
        return declared[owner]

    def __getattr__(cls, name: str) -> object:
        if f"{cls._name}.{name}" in declared:
            return declared[f"{cls._name}.{name}"]
        if name in vars(cls).get("_constants", ()):
            return cls._constants[name]
        raise names.missing(cls._name, name, f"type object '{cls.__name__}'")


def make[T](cls: type[T], **fields: object) -> T:
    """An instance, without its constructor."""
    instance = object.__new__(cls)
    instance.__dict__.update(fields)
    return instance


def hold(instance: object, **fields: object) -> None:
    """Sets read-only fields, in a constructor."""
    instance.__dict__.update(fields)


@cache
def revit_type(name: str) -> Any:
    """A type by its full name. One that is not simulated can still be imported, derived from and tested for."""
    if name in declared:
        return declared[name]
    namespace, _, short_name = name.rpartition(".")
    if namespace == "Exceptions":
        return exception_type(short_name)
    if name in names.ENUMS:
        return enum_type(name)
    body = {"__module__": f"Autodesk.Revit.{namespace}", "_name": name}
    if short_name[0] == "I" and short_name[1].isupper() and not short_name.startswith("IFC"):
        return type(short_name, (), body)
    base = names.BASES.get(name)
    return NetType(short_name, (revit_type(base) if base else NetObject,), body)


@cache
def resolve(annotation: str) -> Any:
    if " | " in annotation:
        return tuple(resolve(part) for part in annotation.split(" | "))
    if "[" in annotation:
        generic, _, item = annotation[:-1].partition("[")
        return getattr(generics, generic)[resolve(item)]
    return (
        _PYTHON_TYPES.get(annotation) or declared.get(f"System.{annotation}") or revit_type(names.full_name(annotation))
    )


@cache
def _has_setter(cls: type, name: str) -> bool:
    return any(getattr(vars(base).get(name), "fset", None) for base in cls.__mro__)


def _declarer(cls: type, name: str) -> str:
    return next((base.__name__ for base in cls.__mro__ if name in getattr(base, "_members", ())), "")


def _bind(owner: str, name: str, definitions: list[object]) -> object:
    first = definitions[0]
    if isinstance(first, Field):
        return first.as_property(resolve)
    if isinstance(first, property):
        return NetProperty(first.fget, first.fset and checked(owner, name, [first.fset], resolve, False))
    if isinstance(first, static_property):
        return first
    is_static = isinstance(first, staticmethod)
    if is_static != isinstance(definitions[-1], staticmethod):
        kinds = ([each for each in definitions if isinstance(each, staticmethod) == wanted] for wanted in (True, False))
        return StaticOrInstance(*(_bind(owner, name, kind) for kind in kinds))
    functions = [getattr(definition, "__func__", definition) for definition in definitions]
    is_plain = len(functions) == 1 and first is functions[0] and first.__code__.co_argcount == 1
    if is_plain and not has_more_overloads(owner, name):
        return first
    call = checked(owner, "new" if name == "__init__" else name, functions, resolve, is_static)
    return staticmethod(call) if is_static else call


class NetObject(metaclass=NetType, full_name="System.Object"):
    def __new__(cls, *arguments: object, **keywords: object) -> Self:
        if cls.__init__ is not object.__init__ and ("__init__" in cls.__dict__ or "_name" not in cls.__dict__):
            return super().__new__(cls)
        if not issubclass(cls, revit_type("DB.Element")):
            raise NotSimulatedError(f"Creating a {cls.__name__}")
        raise TypeError(f"Cannot create instances of {cls.__name__} because it has no public constructors")

    def __init_subclass__(cls, full_name: str = "") -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        raise names.missing(self._name, name, f"'{type(self).__name__}' object")

    def __setattr__(self, name: str, value: object) -> None:
        cls = type(self)
        is_scripts_own = "_name" not in cls.__dict__
        if name[0] == "_" or is_scripts_own or _has_setter(cls, name):
            object.__setattr__(self, name, value)
        elif name in _SETTABLE_IN_REVIT.get(_declarer(cls, name), "").split():
            raise NotSimulatedError(f"Setting {cls.__name__}.{name}")
        elif name in dir(self):
            raise AttributeError(f"attribute '{name}' of '{cls.__name__}' object is read-only")
        else:
            raise names.missing(cls._name, name, f"'{cls.__name__}' object")

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.{type(self).__name__} object>"

    def __str__(self) -> str:
        return self.ToString()

    def ToString(self) -> str:
        return f"{type(self).__module__}.{type(self).__name__}"

    def Equals(self, obj: object) -> bool:
        return self == obj

    def GetHashCode(self) -> int:
        return hash(self)

    def GetType(self) -> Type:
        return clr_type(type(self))


class Disposable:
    """`IDisposable`, which Python's `with` understands."""

    def __enter__(self) -> Disposable:
        return self

    def __exit__(self, *error: object) -> None:
        self.Dispose()

    def Dispose(self) -> None:
        pass


class ClrType(type):
    """`System.Type`. It is a class, so that it can stand wherever the class that it describes can."""

    def __eq__(cls, other: object) -> bool:
        return cls._described is getattr(other, "_described", other)

    def __hash__(cls) -> int:
        return hash(cls._described)

    def __getattr__(cls, name: str) -> object:
        raise AttributeError(name) if name[0] == "_" else NotSimulatedError(f"Type.{name}")

    def __str__(cls) -> str:
        return cls.FullName

    ToString: Callable[[], str] = __str__


@cache
def clr_type(cls: type) -> type:
    if hasattr(cls, "_is_enum"):
        return cls
    facts = {"Name": cls.__name__, "Namespace": cls.__module__, "FullName": f"{cls.__module__}.{cls.__name__}"}
    return ClrType(cls.__name__, (), {**facts, "_described": cls, "_name": getattr(cls, "_name", "")})
