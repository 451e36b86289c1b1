"""Holds scripts to the syntax of the engine that was asked for, and keeps them from catching their own timeout."""

import ast
import re
from types import CodeType

from .host import current

SCRIPT_NAME = "<agent-script>"

_NEWER = {
    ast.NamedExpr: "the := operator",
    **dict.fromkeys((ast.AsyncFunctionDef, ast.AsyncFor, ast.AsyncWith, ast.Await), "async and await"),
    ast.Match: "the match statement",
    ast.TryStar: "except*",
    **dict.fromkeys((ast.TypeAlias, ast.TypeVar, ast.TypeVarTuple, ast.ParamSpec), "type parameters and aliases"),
    ast.TemplateStr: "template strings",
}

# Most scripts hold none of these, and are spared the walk through their tree.
_SUSPICIOUS = re.compile(
    r":=|\b(async|await|match|type|t(?=['\"]))\b|except\s*\*|\b\d\w*_|/\s*[,):]|\b(def|class)\s+\w+\s*\["
)
_CATCHES_ALL = re.compile(r"\bexcept\s*:|BaseException")


def compile_script(source: str) -> CodeType:
    if not _CATCHES_ALL.search(source):
        return compile(source, SCRIPT_NAME, "exec", dont_inherit=True)
    tree = ast.parse(source, SCRIPT_NAME)
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler):
            node.type = node.type or ast.copy_location(ast.Name("BaseException", ast.Load()), node)
            for caught in getattr(node.type, "elts", [node.type]):
                if isinstance(caught, ast.Name) and caught.id == "BaseException":
                    caught.id = "Exception"
    return compile(tree, SCRIPT_NAME, "exec", dont_inherit=True)


def check(source: object, filename: object) -> None:
    """Sees all that is compiled: the script, source that it compiles under that name, and the workspace's modules."""
    is_users = filename == SCRIPT_NAME or not str(filename).startswith(("<", "/lib/"))
    if is_users and current.engine == "ironpython" and isinstance(source, bytes):
        _refuse_newer_syntax(source.decode(errors="replace").removeprefix("\ufeff"), filename)


def _refuse_newer_syntax(source: str, filename: str) -> None:
    if not _SUSPICIOUS.search(source):
        return
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return
    lines = source.encode().splitlines()
    for node in ast.walk(tree):
        feature = _NEWER.get(type(node))
        if isinstance(node, ast.arguments) and node.posonlyargs:
            feature, node = "positional-only parameters (/)", node.posonlyargs[0]
        elif isinstance(node, ast.Constant) and isinstance(node.value, (int, float, complex)):
            feature = b"_" in lines[node.lineno - 1][node.col_offset : node.end_col_offset] and "underscores in numbers"
        if feature:
            place = (filename, node.lineno, node.col_offset + 1, lines[node.lineno - 1].decode())
            raise SyntaxError(f"invalid syntax: IronPython 3.4 does not have {feature}", place)
