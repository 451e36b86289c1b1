"""Makes `Autodesk.Revit`, `System`, `clr` and `pyrevit` importable."""

from __future__ import annotations

import sys
from functools import cache
from importlib.machinery import ModuleSpec
from types import ModuleType

from . import generics, library, names, stand_ins, system
from .errors import EXCEPTIONS, NotSimulatedError, is_our_own_call
from .host import warn
from .linq import import_extensions
from .net import clr_type, declared, revit_type

_REVIT = "Autodesk.Revit."
_SIMULATED_ROOTS = ("System", "clr", "pyrevit", "rpw")
_ASSEMBLIES = ("RevitAPI", "System", "mscorlib")


class Namespace(ModuleType):
    """A namespace of the Revit API. A type that may be Revit's can be imported, and fails when it is used."""

    def __getattr__(self, name: str) -> object:
        own = self.__name__.removeprefix(_REVIT)
        if name == "__all__":
            return [each.rpartition(".")[2] for each in _known() | names.NAMESPACES if each.rpartition(".")[0] == own]
        if _is_namespace(f"{self.__name__}.{name}"):
            return _module(f"{self.__name__}.{name}")
        if f"{own}.{name}" in _known():
            setattr(self, name, revit_type(f"{own}.{name}"))
            return getattr(self, name)
        is_real = name[0] != "_" and own in names.NAMESPACES and names.find_in_revit(own, name)[0]
        if is_real is False:
            raise AttributeError(f"'{self.__name__}' object has no attribute '{name}'")
        if is_real is None and not is_our_own_call():
            warn(f"{own}.{name} is not simulated. With no Revit installed here, the host cannot tell if Revit has it.")
        return revit_type(f"{own}.{name}")

    def __dir__(self) -> list[str]:
        return self.__all__


class PartialModule(ModuleType):
    """A module of which only a part is here, and whose other names are not known."""

    def __getattr__(self, name: str) -> object:
        if name[0] == "_":
            raise AttributeError(f"module '{self.__name__}' has no attribute '{name}'")
        if name in library.LIVE.get(self.__name__, {}):
            return library.LIVE[self.__name__][name]()
        if name in _STAND_INS.get(self.__name__, {}):
            return _STAND_INS[self.__name__][name]
        if f"{self.__name__}.{name}" in _CONTENTS:
            return _module(f"{self.__name__}.{name}")
        raise NotSimulatedError(f"{self.__name__}.{name}")


class Finder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if _is_namespace(name) or name in _CONTENTS:
            return ModuleSpec(name, self, is_package=True)
        if name.partition(".")[0] in _SIMULATED_ROOTS:
            raise NotSimulatedError(f"The module {name}")
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return (PartialModule if spec.name in _CONTENTS else Namespace)(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(_CONTENTS.get(module.__name__, {}))


@cache
def _known() -> set[str]:
    return {*declared, *names.BASES, *names.ENUMS, *(f"Exceptions.{name}" for name in EXCEPTIONS)}


def _is_namespace(name: str) -> bool:
    return name in ("Autodesk", "Autodesk.Revit") or (
        name.startswith(_REVIT) and name.removeprefix(_REVIT) in names.NAMESPACES
    )


def _module(name: str) -> ModuleType:
    __import__(name)
    return sys.modules[name]


def _add_reference(*assemblies: str) -> None:
    for assembly in assemblies:
        if not assembly.startswith(_ASSEMBLIES):
            raise NotSimulatedError(f"The assembly {assembly}")


_CONTENTS: dict[str, dict[str, object]] = {
    "clr": {
        "AddReference": _add_reference,
        "AddReferenceByPartialName": _add_reference,
        "GetClrType": clr_type,
        "ImportExtensions": import_extensions,
    },
    "System": system.NAMES,
    "System.Linq": {},
    "System.Collections": {},
    "System.Collections.Generic": {
        name: getattr(generics, name)
        for name in ("Dictionary", "HashSet", "ICollection", "IEnumerable", "IList", "List")
    },
}

sys.meta_path.append(Finder())
DB, UI = _module("Autodesk.Revit.DB"), _module("Autodesk.Revit.UI")
_CONTENTS.update(library.contents(DB, UI))
# Not among the modules' own names, so that a ribbon command does not take them for pyRevit's.
_STAND_INS = stand_ins.load()
