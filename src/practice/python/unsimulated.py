"""Finds what else a script uses that is not simulated, so that an agent need not meet it one run at a time."""

import ast
from types import ModuleType

from . import errors
from .enums import EnumType
from .generics import Dictionary, HashSet, List
from .linq import METHODS
from .net import NetType, declared

_MAX_NAMED = 12


def others_in(source: str, scope: dict[str, object], known_already: str) -> list[str]:
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError, ValueError:
        return []
    members = {
        name
        for cls in (*declared.values(), List, HashSet, Dictionary)
        for name in (*dir(cls), *vars(cls).get("_members", ()))
    }
    members |= {*METHODS, "GetValue", "SetValue", "Message", "InnerException", "FullName", "Length"}
    members |= {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    noted = list(errors.unsimulated)
    attributes = sorted((node for node in nodes if isinstance(node, ast.Attribute)), key=lambda node: node.lineno)
    found = [name for node in attributes if (name := _lacking(node, scope, members))]
    errors.unsimulated[:] = noted
    return [name for name in dict.fromkeys(found) if name.rpartition(".")[2] not in known_already][:_MAX_NAMED]


def _lacking(node: ast.Attribute, scope: dict[str, object], members: set[str]) -> str | None:
    owner, name = _resolve(node.value, scope), node.attr
    if isinstance(owner, ModuleType) and not owner.__name__.startswith(("Autodesk", "System", "pyrevit")):
        return None
    if isinstance(owner, (ModuleType, NetType, EnumType)):
        label = f"{owner.__name__.rpartition('.')[2]}.{name}"
        is_category = owner.__name__ == "BuiltInCategory" and name.startswith("OST_")
        return None if is_category or _member(owner, name) is not None else label
    is_revits = name[0].isupper() or name.startswith("get_") and name[4:5].isupper()
    is_under_unknown = isinstance(node.value, ast.Attribute) and _lacking(node.value, scope, members)
    # The script frame's own line is `__import__(...).Run`.
    is_scripts_own = ast.unparse(node.value).partition("(")[0] in ("self", "__import__")
    return name if is_revits and name not in members and not is_under_unknown and not is_scripts_own else None


def _resolve(node: ast.expr, scope: dict[str, object]) -> object:
    """The module or type that a dotted name stands for."""
    if isinstance(node, ast.Name):
        return scope.get(node.id)
    if not isinstance(node, ast.Attribute):
        return None
    owner = _resolve(node.value, scope)
    return _member(owner, node.attr) if isinstance(owner, (ModuleType, NetType)) else None


def _member(owner: ModuleType | type, name: str) -> object:
    if owner.__name__.startswith("Autodesk") and name not in dir(owner) and name not in ("DB", "UI", "Revit"):
        return None
    try:
        return getattr(owner, name)
    except AttributeError, errors.NotSimulatedError:
        return None
