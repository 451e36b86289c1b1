"""What a script meets on IronPython 2.7 besides its syntax: whole-number division, and an older library."""

import ast
import builtins
from typing import Any

_ADDED_IN_3 = set(
    "asyncio builtins concurrent configparser dataclasses enum html ipaddress pathlib queue secrets statistics typing "
    "urllib.parse urllib.request collections.abc".split()
)


def _divide(left: Any, right: Any) -> object:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


def _open(name: str, mode: str = "r", buffering: int = -1, **newer: object) -> object:
    for keyword in newer:
        raise TypeError(f"open() got an unexpected keyword argument '{keyword}'")
    return open(name, mode, buffering)


def _import(name: str, *rest: Any) -> object:
    if name in _ADDED_IN_3 or name.partition(".")[0] in _ADDED_IN_3:
        raise ImportError(f"No module named {name}")
    return __import__(name, *rest)


def script_builtins() -> dict[str, object]:
    older = {"unicode": str, "basestring": str, "long": int, "xrange": range, "unichr": chr}
    return _Builtins(older, open=_open, __import__=_import, __divide__=_divide)


class _Builtins(dict):
    """Looks through to the real ones, which a ribbon command's start adds to."""

    def __missing__(self, name: str) -> object:
        return vars(builtins)[name]


class _Division(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div):
            return node
        return ast.copy_location(ast.Call(ast.Name("__divide__", ast.Load()), [node.left, node.right], []), node)


def adapt(tree: ast.Module) -> ast.Module:
    futures = (node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__")
    if any(alias.name == "division" for node in futures for alias in node.names):
        return tree
    return ast.fix_missing_locations(_Division().visit(tree))
