"""The frame's work before and after the caller's script."""

import importlib
import os
import sys
import time

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .document import check_document
from .errors import Interruption, failure
from .values import attempt, pack

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

FOLDER = os.path.dirname(__file__)
PACKAGE = __name__.rpartition(".")[0]
MARK = "pyrevit-tui:"
ABSENT = object()
BARE = [("workshared", None)]


class Run(object):
    """With features, the frame enters it twice: a timeout is raised once, so it cannot cut short both exits.

    A feature is a module here with `start(run, data)`. That may return a function, which is called after a script that
    ended well. What must happen however it ended goes into `cleanups`. What it puts in `extras` comes back with the result.
    """

    def __init__(self, names):
        # type: (dict[str, Any]) -> None
        self.started = time.time()
        self.names = names
        self.job = names["inputs"].pop("__frame__")
        sys.path.remove(self.job["folder"])
        self.extras = {}  # type: dict[str, Any]
        self.cleanups = []  # type: list[Callable[[], Any]]
        self.finishers = []  # type: list[Callable[[], Any] | None]
        self.read_result = lambda: names.get("result")  # type: Callable[[], Any]
        # An element's readings from before the script changed it, as far as the change record has them.
        self.read_earlier = lambda number: {}  # type: Callable[[int], dict[Any, Any]]
        self.interrupted_by = None  # type: Exception | None
        self.has_ended = False
        self.is_notified = False
        self.tracer = sys.gettrace()

    def __enter__(self):
        # type: () -> Run
        return self

    def start(self):
        # type: () -> None
        if self.tracer:
            sys.settrace(self._trace_script_only)
        job = self.job
        if "document" in job:
            check_document(self.names["doc"], self.names["app"], job["document"])
        for path, text in job.get("exact", ()):
            holder = self.names["inputs"]
            for step in path[:-1]:
                holder = holder[step]
            holder[path[-1]] = text[1:]
        for name, data in job.get("features", BARE):
            module = sys.modules.get(PACKAGE + "." + name) or importlib.import_module(PACKAGE + "." + name)
            self.finishers.append(module.start(self, data))

    def patch(self, owner, name, value):
        # type: (Any, str, Any) -> None
        """Sets an attribute until the run ends."""
        before = vars(owner).get(name, ABSENT)
        self.cleanups.append(lambda: delattr(owner, name) if before is ABSENT else setattr(owner, name, before))
        setattr(owner, name, value)

    def listen(self, on_change):
        # type: (Callable[[Any], None]) -> Callable[[], None]
        """Passes on each `DocumentChanged` until the run ends, or the function that this returns is called."""
        app, listening = self.names["app"], [True]

        def handler(sender, event):
            # type: (Any, Any) -> None
            # What it calls of Python's library must not be where the timeout strikes either.
            self.is_notified = True
            try:
                on_change(event)
            finally:
                self.is_notified = False

        def stop():
            # type: () -> None
            if listening:
                app.DocumentChanged -= handler
                del listening[:]

        self.cleanups.append(stop)
        app.DocumentChanged += handler
        return stop

    def announce(self, **facts):
        # type: (Any) -> None
        """Extras that must arrive even if the run fails. They lead its output, so call this before the script."""
        sys.stdout.write(MARK + pack(facts) + "\n")

    def end(self):
        # type: () -> None
        """After `begin`. No line of the script is left for a tracer to watch."""
        if sys.gettrace():
            sys.settrace(None)
        self._end(None, None)

    def __exit__(self, kind, error, traceback):
        # type: (Any, Any, Any) -> bool
        if self.has_ended and not self.cleanups:
            return False
        # A tracer that has raised the timeout is off already, and must stay so.
        is_traced = self.tracer and sys.gettrace()
        if is_traced:
            sys.settrace(None)
        try:
            is_first, self.has_ended = not self.has_ended, True
            return is_first and self._end(kind, error)
        finally:
            self._clean_up()
            if is_traced:
                sys.settrace(self.tracer)

    def _end(self, kind, error):
        # type: (Any, Any) -> bool
        # Revit closes neither a group nor a document of ours around an open transaction.
        left_open = self.cleanups and roll_back_open(self.names)
        if kind is not None and not issubclass(kind, (SystemExit, Interruption)):
            return False
        problem, code = self.interrupted_by, getattr(error, "code", None)
        # pyRevit 7.0 would take this for a success, and commit.
        if not problem and code not in (None, 0):
            problem = failure("SystemExit", "The script exited with code %s" % (code,))
        if not problem and left_open:
            message = "A transaction was still open when the script ended. Commit it or roll it back."
            problem = failure("transaction_left_open", message)
        if problem:
            problem.__suppress_context__ = True
            raise problem
        # First, since a feature's rollback or close makes elements unreadable.
        result = self._packed_result()
        for finish in self.finishers:
            if finish:
                finish()
        self.names["result"] = MARK + "[" + result + "," + (pack(self.extras, []) if self.extras else "{}") + "]"
        return True

    def _packed_result(self):
        # type: () -> str
        problems = []  # type: list[str]
        try:
            text = pack(self.read_result(), problems)
        except Exception as error:
            text, problems = "null", ["The result could not be read, and is null: %s" % error]
        if problems:
            more = " (and %d more)" % (len(problems) - 1) if problems[1:] else ""
            self.extras["result_note"] = problems[0] + more
        return text

    def _clean_up(self):
        # type: () -> None
        """A step that fails must hide neither the script's error nor the steps after it."""
        while self.cleanups:
            for _ in range(3):
                try:
                    attempt(self.cleanups[-1])
                    break
                except BaseException:
                    # CPython's watchdog keeps throwing the timeout in from outside. The runner still reports it.
                    continue
            self.cleanups.pop()

    def _trace_script_only(self, frame, event, argument):
        # type: (Any, Any, Any) -> Any
        """Tracing our lines would be slow, and a timeout raised in an event handler would be swallowed by Revit."""
        if self.tracer and not self.is_notified and not frame.f_code.co_filename.startswith(FOLDER):
            return self.tracer(frame, event, argument)
        return None


def begin(names):
    # type: (dict[str, Any]) -> None
    """For a run that leaves nothing to clean up, and so needs no block. Our own lines go untraced, which is quicker."""
    tracer = sys.gettrace()
    if tracer:
        sys.settrace(None)
    run = names["__frame__"] = Run(names)
    run.start()
    if tracer:
        sys.settrace(tracer)


def roll_back_open(names):
    # type: (dict[str, Any]) -> bool
    found = False
    for kind in (DB.SubTransaction, DB.Transaction, DB.TransactionGroup):
        for value in list(names.values()):
            if isinstance(value, kind) and attempt(lambda value=value: value.HasStarted() and not value.HasEnded()):
                attempt(value.RollBack)
                found = True
    return found
