"""Revit's exceptions, and the one error that Revit never raises."""

import sys
from functools import cache
from types import SimpleNamespace

from . import names

# Kept for the run's warnings, since a script that catches everything would hide them.
unsimulated: list[str] = []


class NotSimulatedError(Exception):
    """Not an AttributeError, so that `hasattr` and `getattr` with a default cannot turn it into a wrong answer."""

    __module__ = "builtins"

    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} is not simulated by the practice host. This says nothing against the script: try it in Revit."
        )
        caller = sys._getframe()
        while caller.f_back and caller.f_code.co_filename.startswith("/lib/"):
            caller = caller.f_back
        # Our own wrappers probe for what they can read, and that says nothing about the script.
        if caller.f_code.co_filename != "<pyrevit-tui>" and len(unsimulated) < 20 and what not in unsimulated:
            unsimulated.append(what)


class RevitException(Exception):
    InnerException = None

    @property
    def Message(self) -> str:
        return str(self)

    def GetType(self) -> SimpleNamespace:
        return SimpleNamespace(Name=type(self).__name__, FullName=f"{type(self).__module__}.{type(self).__name__}")


@cache
def exception_type(short_name: str) -> type[RevitException]:
    base = names.base(f"Exceptions.{short_name}")
    parent = exception_type(base.rpartition(".")[2]) if base else RevitException
    return type(short_name, (parent,), {"__module__": "Autodesk.Revit.Exceptions"})


def revit_error(kind: str, message: str) -> RevitException:
    """`revit_error("Argument", ...)` is an `ArgumentException`."""
    return exception_type(f"{kind}Exception")(message)
