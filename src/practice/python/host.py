"""Calls into the TypeScript half. See api/calls.ts."""

import json
from collections.abc import Callable
from types import SimpleNamespace

from .errors import NotSimulatedError, exception_type, revit_error

# `document` is the key of the run's document.
current = SimpleNamespace(answer=None, engine="cpython", document=None)

_encode: Callable[[object], str] = json.JSONEncoder(allow_nan=False, check_circular=False).encode
_decode = json.JSONDecoder().raw_decode


def ask(*request: object) -> object:
    try:
        text = _encode(request)
    except ValueError:
        raise revit_error("Argument", "Value must be a finite number.") from None
    reply = current.answer(text)
    if reply[0] != "!":
        return _decode(reply)[0]
    name, message = _decode(reply, 1)[0]
    raise NotSimulatedError(message) if name == "NotSimulated" else exception_type(name)(message)


def warn(text: str) -> None:
    ask("application", "warn", text)
