"""Calls into the TypeScript half. See api/calls.ts."""

from collections import Counter
from json import JSONDecoder
from json.encoder import c_make_encoder, encode_basestring_ascii
from types import SimpleNamespace
from typing import Any

from .errors import NotSimulatedError, exception_type, is_our_own_call, revit_error

# `document` is the key of the run's document, and `deletions` counts deleted elements by document.
current = SimpleNamespace(
    answer=None, engine="cpython", python="3.4", document=None, deletions=Counter(), has_linq=False
)

# The parts of `json.dumps` and `json.loads` that do the work: the rest would double the cost of a call.
_encode = c_make_encoder(None, None, encode_basestring_ascii, None, ":", ",", False, False, False)
_decode = JSONDecoder().scan_once


def ask(*request: object) -> Any:
    try:
        text = "".join(_encode(request, 0))
    except ValueError:
        raise revit_error("Argument", "Value must be a finite number.") from None
    reply = current.answer(text)
    if reply[0] == "?":
        if not is_our_own_call():
            current.answer('["application","keepNotes"]')
        return _decode(reply, 1)[0]
    if reply[0] != "!":
        return _decode(reply, 0)[0]
    name, message = _decode(reply, 1)[0]
    raise NotSimulatedError(message) if name == "NotSimulated" else exception_type(name)(message)


def warn(text: str) -> None:
    ask("application", "warn", text)


def note(kind: str, subject: str) -> None:
    """Adds to the run's one warning of that kind. See model/notes.ts."""
    ask("application", "note", kind, subject)
