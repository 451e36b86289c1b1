"""The types that the face knows of, and what to raise for a name that it lacks. The tables come from snapshot.ts."""

import json
import os
from functools import cache

from .errors import NotSimulatedError, UnknownNameError
from .host import ask

with open(os.path.join(os.path.dirname(__file__), "tables.json")) as _file:
    _TABLES = json.load(_file)

BASES: dict[str, str] = _TABLES["bases"]
ENUMS: dict[str, dict] = _TABLES["enums"]
CATEGORIES: dict[str, dict] = _TABLES["categories"]

_IN_DB = "Analysis Architecture Electrical Events ExtensibleStorage IFC Mechanical Plumbing Structure Visual"
NAMESPACES = {
    *"ApplicationServices Attributes Creation DB Exceptions UI UI.Events UI.Selection".split(),
    *(f"DB.{name}" for name in _IN_DB.split()),
}

_BY_SHORT_NAME = {name.rpartition(".")[2]: name for name in (*BASES, *ENUMS) if not name.startswith("Creation.")}


def full_name(short_name: str) -> str:
    return _BY_SHORT_NAME.get(short_name, short_name if "." in short_name else f"DB.{short_name}")


@cache
def family_of(name: str) -> list[str]:
    """The short names of the type and of all that derive from it."""
    children = (child for child, base in BASES.items() if base == name)
    return [name.rpartition(".")[2], *(short for child in children for short in family_of(child))]


@cache
def find_in_revit(owner: str, name: str) -> tuple[bool | None, str | None]:
    """Whether Revit has the name, or None if we cannot tell; and the year of the documentation that was asked."""
    finding = ask("application", "findInRevit", owner, name, owner in NAMESPACES)
    return finding["isInRevit"], finding.get("year")


def missing(owner: str, name: str, subject: str) -> Exception:
    """The error for a name that the face lacks. `subject` is what Python calls its owner."""
    label = f"{owner.rpartition('.')[2]}.{name}"
    if name[0] == "_" or owner.startswith("System."):
        is_real, year = name[0].isupper() and owner != "System.Object", None
    else:
        is_real, year = find_in_revit(owner, name)
    if is_real is None:
        return UnknownNameError(label, year)
    if is_real:
        return NotSimulatedError(f"{label}, which is in Revit {year}," if year else label)
    source = f" (by the API documentation of Revit {year})" if year else ""
    return AttributeError(f"{subject} has no attribute '{name}'{source}")
