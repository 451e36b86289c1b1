"""Revit's exceptions, and the one error that Revit never raises."""

import sys
from functools import cache
from types import SimpleNamespace

# Kept for the run's warnings, since a script that catches everything would hide them.
unsimulated: list[str] = []

# How the names of the modules that pyrevit-tui imports around a script begin.
OURS = ("pyrevit_tui", "_pyrevit_tui")

# Revit's exceptions under their bases, without the ending `Exception`.
_DERIVED = {
    "": "Application",
    "Application": "Argument InvalidOperation CorruptModel Internal OperationCanceled",
    "Argument": "ArgumentNull ArgumentOutOfRange ArgumentsInconsistent FileArgumentNotFound",
    "InvalidOperation": "InvalidObject ModificationForbidden ModificationOutsideTransaction",
}
EXCEPTIONS = {f"{name}Exception": base for base, derived in _DERIVED.items() for name in derived.split()}


class NotSimulatedError(Exception):
    """Not an AttributeError, so that `hasattr` and `getattr` with a default cannot turn it into a wrong answer."""

    __module__ = "builtins"

    def __init__(self, what: str, advice: str = "This says nothing against the script: try it in Revit.") -> None:
        super().__init__(f"{what} is not simulated by the practice host. {advice}")
        # Our own code probes for what it can read, and that says nothing about the script.
        if not is_our_own_call() and len(unsimulated) < 20 and what not in unsimulated:
            unsimulated.append(what)


class UnknownNameError(NotSimulatedError, AttributeError):
    """For a name that Revit may or may not have. `hasattr` then gives False, and the run a warning."""

    def __init__(self, what: str, year: str | None) -> None:
        why = f"Revit {year}'s documentation does not cover it" if year else "No Revit is installed here"
        super().__init__(what, f"{why}, so the host cannot tell whether Revit has this name or the script is wrong.")


UnknownNameError.__name__ = UnknownNameError.__qualname__ = "NotSimulatedError"
UnknownNameError.__module__ = "builtins"


def is_our_own_call() -> bool:
    """Whether the nearest caller outside the face is Python that pyrevit-tui put around the script."""
    caller = sys._getframe()
    while caller.f_back and caller.f_code.co_filename.startswith("/lib/"):
        caller = caller.f_back
    return caller.f_code.co_filename == "<pyrevit-tui>" or caller.f_globals.get("__name__", "").startswith(OURS)


class RevitException(Exception):
    InnerException = None

    @property
    def Message(self) -> str:
        return str(self)

    def GetType(self) -> SimpleNamespace:
        return SimpleNamespace(Name=type(self).__name__, FullName=f"{type(self).__module__}.{type(self).__name__}")


@cache
def exception_type(short_name: str) -> type[RevitException]:
    base = EXCEPTIONS.get(short_name, "Application")
    parent = exception_type(f"{base}Exception") if base else RevitException
    return type(short_name, (parent,), {"__module__": "Autodesk.Revit.Exceptions"})


def revit_error(kind: str, message: str) -> RevitException:
    """`revit_error("Argument", ...)` is an `ArgumentException`."""
    return exception_type(f"{kind}Exception")(message)
