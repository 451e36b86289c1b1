"""Stops a script whose time is up. interpreter/deadline.ts signals twice: at the limit, and a little later."""

import signal
import sys
from types import CodeType, FrameType

_TOOL = sys.monitoring.DEBUGGER_ID
_EVENTS = (sys.monitoring.events.LINE, sys.monitoring.events.JUMP)


class ScriptTimeout(BaseException):
    __module__ = "builtins"


def arm(interruptible: CodeType) -> None:
    """The first signal raises once, so that `finally` blocks can run. After the second, every line raises."""
    signals = 0

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal signals
        signals += 1
        while frame and frame.f_code is not interruptible:
            frame = frame.f_back
        if not frame:
            return
        if signals > 1:
            sys.monitoring.set_events(_TOOL, sum(_EVENTS))
        raise ScriptTimeout("The time limit was reached.")

    signal.signal(signal.SIGINT, interrupt)


def disarm() -> None:
    sys.monitoring.set_events(_TOOL, 0)


def _refuse(code: CodeType, *place: int) -> None:
    # The script frame still has to clean up.
    if not code.co_filename.startswith(("/lib/", "<frozen")) and "pyrevit_tui_" not in code.co_filename:
        raise ScriptTimeout("The time limit was reached.")


sys.monitoring.use_tool_id(_TOOL, "timeout")
for _event in _EVENTS:
    sys.monitoring.register_callback(_TOOL, _event, _refuse)
