"""Holds scripts to the syntax of the engine that was asked for, and keeps them from catching their own timeout."""

import ast
import re
from types import CodeType

from . import python2
from .errors import NotSimulatedError
from .host import ask, current, warn

SCRIPT_NAME = "<agent-script>"

_CATCHES_ALL = re.compile(r"\bexcept\s*:|BaseException")


def compile_script(source: str) -> CodeType:
    is_python2 = current.engine == "ironpython" and current.python == "2.7"
    if not is_python2 and not _CATCHES_ALL.search(source):
        return compile(source, SCRIPT_NAME, "exec", dont_inherit=True)
    try:
        tree = ast.parse(source, SCRIPT_NAME)
    except SyntaxError as error:
        if is_python2 and "IronPython" not in error.msg and _fault(source, "3"):
            raise NotSimulatedError("Syntax that only Python 2 has, such as a print statement,") from None
        raise
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler):
            node.type = node.type or ast.copy_location(ast.Name("BaseException", ast.Load()), node)
            for caught in getattr(node.type, "elts", [node.type]):
                if isinstance(caught, ast.Name) and caught.id == "BaseException":
                    caught.id = "Exception"
    return compile(python2.adapt(tree) if is_python2 else tree, SCRIPT_NAME, "exec", dont_inherit=True)


def check(source: object, filename: object) -> None:
    """Sees all that is compiled: the script, source that it compiles under that name, and the modules that it imports."""
    name = str(filename)
    is_users = name == SCRIPT_NAME or not (name.startswith(("<", "/lib/")) or "pyrevit_tui" in name)
    if not is_users or current.engine != "ironpython" or not isinstance(source, bytes):
        return
    text = source.decode(errors="replace").removeprefix("\ufeff")
    if fault := _fault(text, current.python):
        line = text.split("\n")[fault["line"] - 1 :][:1]
        raise SyntaxError(f"invalid syntax: {fault['message']}", (name, fault["line"], 1, "".join(line)))
    if current.python != "2.7" and (fault := _fault(text, "2.7")):
        warn(f"This would fail on pyRevit's default engine. {fault['message']}.")


def _fault(source: str, dialect: str) -> dict | None:
    return ask("application", "refusedSyntax", source, dialect)
