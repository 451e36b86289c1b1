"""Runs the user's script between the features that follow. The files here are joined and share one namespace.

They must parse on IronPython 2.7 and 3.4 and on CPython 3, and hold only ASCII.
"""

import linecache
import os
import time

# pyRevit's runner looks for open transactions only in frames of this name.
SCRIPT_NAME = "<agent-script>"
OWN_NAME = "<pyrevit-tui>"
ABSENT = object()

# Each takes the Run before the script. It may return a function, which is called after a script that ended well.
FEATURES = []


class Run(object):
    def __init__(self, outer):
        self.started = time.time()
        self.outer = outer
        self.job = outer["inputs"]
        self.names = dict(outer, inputs=self.job["inputs"])
        del self.names["_wrapper"]
        self.extras = OrderedDict()
        self.cleanups = []
        self.read_result = lambda: self.names.get("result")
        # The runner searches its own globals for transactions that are still open.
        outer["_script_names"] = self.names

    def patch(self, owner, name, value):
        """Sets an attribute until the run ends."""
        before = vars(owner).get(name, ABSENT)
        self.cleanups.append(lambda: delattr(owner, name) if before is ABSENT else setattr(owner, name, before))
        setattr(owner, name, value)


class Interruption(BaseException):
    """Ends the script from one of our stand-ins, past its own handlers."""

    def __init__(self, run, error):
        BaseException.__init__(self)
        run.interrupted_by = error


def failure(kind, message):
    """An error that the host reports with `kind` as its type."""
    return type(kind, (Exception,), {"__module__": "builtins"})(message)


def main(outer):
    """The runner's trace function raises the timeout once, at whichever line comes next. That must be a line of the
    script: in our cleaning up it would leave things behind, and in an event handler Revit would swallow it."""
    tracer = sys.gettrace()

    def trace_script_only(frame, event, argument):
        return None if frame.f_code.co_filename == OWN_NAME else tracer(frame, event, argument)

    if tracer:
        sys.settrace(trace_script_only)
    try:
        return perform(Run(outer))
    finally:
        if sys.gettrace() is trace_script_only:
            sys.settrace(tracer)


def perform(run):
    source = run.job["source"]
    linecache.cache[SCRIPT_NAME] = (len(source), None, [line + "\n" for line in source.split("\n")], SCRIPT_NAME)
    code = compile(source, SCRIPT_NAME, "exec")
    try:
        finishers = [start(run) for start in FEATURES]
        run.cleanups.append(lambda: roll_back_open(run.names))
        execute(code, run)
        if roll_back_open(run.names):
            raise failure("transaction_left_open", "A transaction was still open when the script ended. Commit it or roll it back.")
        result = serialized("ResultSerializationError", run.read_result())
        for finish in filter(None, finishers):
            finish()
    finally:
        clean_up(run.cleanups)
    return {"pyrevit_tui": ascii_json(run.extras), "result": result}


def execute(code, run):
    run.interrupted_by = None
    try:
        exec(code, run.names)
    except Interruption:
        pass
    except SystemExit as stop:
        # pyRevit 7.0 would take this for a success, and commit.
        if stop.code and not run.interrupted_by:
            run.interrupted_by = failure("SystemExit", "The script exited with code %s" % (stop.code,))
    if run.interrupted_by:
        raise run.interrupted_by


def serialized(kind, value):
    try:
        return plain(value)
    except Exception as error:
        message = TEXT(error)
    raise failure(kind, message)


def roll_back_open(names):
    """Revit closes neither a group nor a document around an open transaction. Returns whether there was one."""
    found = False
    for kind in (DB.SubTransaction, DB.Transaction, DB.TransactionGroup):
        for value in list(names.values()):
            if isinstance(value, kind) and attempt(lambda: value.HasStarted() and not value.HasEnded()):
                attempt(value.RollBack)
                found = True
    return found


def clean_up(steps):
    """A step that fails must hide neither the script's error nor the steps after it."""
    for step in reversed(steps):
        for _ in range(3):
            try:
                attempt(step)
                break
            except BaseException:
                # CPython's watchdog keeps throwing the timeout in from outside. The runner still reports it.
                continue
