"""Turns a script's result or error into what the response holds."""

import json
import traceback

from .elements import Element
from .errors import RevitException
from .ids import ElementId
from .xyz import XYZ, coordinates

_OWN_FOLDER = __file__.rpartition("/")[0]


def serialize(result: object) -> str:
    return json.dumps(result, default=_plain, ensure_ascii=False)


def describe_error(error: BaseException, error_type: str = "") -> dict[str, str]:
    try:
        message = str(error)
    except Exception:
        message = repr(error)
    if isinstance(error, RevitException):
        message += f" [.NET: {error.GetType().FullName}: {message}]"
    described = traceback.TracebackException.from_exception(error)
    _keep_script_frames(described)
    return {"type": error_type or type(error).__name__, "message": message, "traceback": "".join(described.format())}


def _plain(value: object) -> object:
    if isinstance(value, ElementId):
        return value.Value
    if isinstance(value, Element):
        return value._ask("summary")
    if isinstance(value, XYZ):
        return coordinates(value)
    if "Keys" in dir(value) and "Values" in dir(value):
        return {str(key): value[key] for key in value.Keys}
    return list(value) if hasattr(value, "__iter__") else str(value)


def _keep_script_frames(described: traceback.TracebackException | None) -> None:
    """The face's own frames would mean nothing in Revit. Columns go too: IronPython draws no carets."""
    while described:
        frames = [each for each in described.stack if not each.filename.startswith((_OWN_FOLDER, "<frozen importlib"))]
        described.stack = traceback.StackSummary.from_list(
            [(each.filename, each.lineno, each.name, each.line) for each in frames]
        )
        described = described.__cause__ or described.__context__
