"""How the frame ends a run."""

MYPY = False
if MYPY:
    from .run import Run  # noqa: F401


def failure(kind, message):
    # type: (str, str) -> Exception
    """An error that the host reports with `kind` as its type."""
    return type(kind, (Exception,), {"__module__": "builtins"})(message)


class Interruption(BaseException):
    """Ends the script from one of our stand-ins, past its own handlers."""

    def __init__(self, run, error):
        # type: (Run, Exception) -> None
        BaseException.__init__(self)
        run.interrupted_by = error
