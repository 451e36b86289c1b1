"""What interpreter/interpreter.ts calls."""

import builtins
import gc
import io
import json
import linecache
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress

# Importing these declares their classes. The order matters: a base must be declared before what derives from it.
from . import elements, solids, building, families, rooms, annotations, view_kinds, sheets, schedules, creation
from . import filters, rules, collectors, files, worksharing, application
from . import errors, machine, python2, reflection, report, syntax, system, timeout, unsimulated
from . import names as known_names
from .host import ask, current, warn
from .library import script_names
from .modules import DB, UI

_FACE = json.dumps(reflection.describe())

_UNAVAILABLE = {
    **dict.fromkeys(("socket.connect", "socket.getaddrinfo", "socket.bind"), "The network"),
    **dict.fromkeys(("_thread.start_new_thread", "_thread.start_joinable_thread"), "Starting a thread"),
    **dict.fromkeys(("os.system", "os.exec", "os.fork", "os.posix_spawn", "subprocess.Popen"), "Starting a program"),
}


class _Output(io.TextIOBase):
    """Sent on at once, so that it survives if Python has to be stopped by force."""

    encoding = "utf-8"

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"string argument expected, got '{type(text).__name__}'")
        ask("application", "print", text)
        return len(text)


def connect(answer: Callable[[str], str], sleep: Callable[[float], None], machine_facts: str) -> str:
    current.answer = answer
    sys.addaudithook(_audit)
    machine.adopt(json.loads(machine_facts), sleep)
    # What exists by now stays, so the collection after each run has only that run's objects to look at.
    gc.freeze()
    return json.dumps({"python": sys.version.split()[0], "sys_version": sys.version})


def describe_face() -> str:
    return _FACE


def run(job_json: str) -> str:
    folder = machine.working_folder()
    try:
        return json.dumps(_run(json.loads(job_json)))
    finally:
        _release_objects()
        with suppress(OSError):
            os.chdir(folder)


def _run(job: dict) -> dict[str, object]:
    source = job["script"].removeprefix("\ufeff")
    current.engine, current.document, current.has_linq = job["engine"], job["document"], False
    current.python = job["python"]
    errors.unsimulated.clear()
    timeout.arm(_interruptible.__code__)
    linecache.cache[syntax.SCRIPT_NAME] = (len(source), None, io.StringIO(source, None).readlines(), syntax.SCRIPT_NAME)
    path, streams = list(sys.path), (sys.stdout, sys.stderr)
    sys.stdout = sys.stderr = _Output()
    outcome = {"resultJson": None, "error": None}
    names: dict[str, object] = {}
    try:
        if job.get("workspace"):
            sys.path.insert(0, job["workspace"])
        is_python2 = current.engine == "ironpython" and current.python == "2.7"
        names = {"__name__": "__main__", "DB": DB, "UI": UI, **script_names()}
        names["__builtins__"] = python2.script_builtins() if is_python2 else builtins
        names["inputs"] = json.loads(job["inputsJson"])
        builtins.__revit__ = names["uiapp"]
        outcome["resultJson"] = _interruptible(source, names)
    except _Unserializable as error:
        outcome["error"] = report.describe_error(error.__cause__, "ResultSerializationError")
    except BaseException as error:
        outcome["error"] = report.describe_error(
            system.unsimulated_member(error) or _unknown_type(error, source) or error
        )
    finally:
        timeout.disarm()
        sys.path[:], (sys.stdout, sys.stderr) = path, streams
        _forget_users_modules()
    if outcome["error"] and "is not simulated by the practice host" in outcome["error"]["message"]:
        others = unsimulated.others_in(source, names, outcome["error"]["message"])
        if others:
            warn(f"The script also uses these, which the practice host does not simulate: {', '.join(others)}.")
    for what in errors.unsimulated:
        if what not in (outcome["error"] or {}).get("message", ""):
            warn(f"The script caught an error: {what} is not simulated. Its result may differ from Revit's.")
    return outcome


def _unknown_type(error: BaseException, source: str) -> BaseException | None:
    """`import *` brings only the types that the face knows, so a name that it lacks may still be Revit's."""
    name = error.name if type(error) is NameError and re.search(r"Revit\.DB +import +\*", source) else None
    lacking = name and name[0].isupper() and known_names.missing("DB", name, "DB")
    return lacking.with_traceback(error.__traceback__) if isinstance(lacking, errors.NotSimulatedError) else None


class _Unserializable(Exception):
    pass


def _interruptible(source: str, names: dict[str, object]) -> str | None:
    """All that the deadline may cut short."""
    try:
        exec(syntax.compile_script(source), names)
    except SystemExit as exit:
        if exit.code:
            raise
    try:
        return report.serialize(names["result"]) if "result" in names else None
    except Exception as error:
        raise _Unserializable from error


def _audit(event: str, arguments: tuple[object, ...]) -> None:
    if event == "compile":
        syntax.check(*arguments)
    elif event in _UNAVAILABLE:
        raise errors.NotSimulatedError(_UNAVAILABLE[event])


def _release_objects() -> None:
    """A script's functions and names hold each other. The collector frees those, but may close a file unflushed."""
    for each in gc.get_objects():
        if type(each) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError):
                each.flush()
    gc.collect()


def _forget_users_modules() -> None:
    """Each run imports the user's files as they are now. Our own module is named by its content, and stays."""
    for name, module in list(sys.modules.items()):
        facts = getattr(module, "__dict__", {})
        origin = facts.get("__file__") or next(iter(facts.get("__path__") or ()), None)
        if isinstance(origin, str) and not origin.startswith("/lib/") and not name.startswith(errors.OURS):
            del sys.modules[name]
            linecache.cache.pop(origin, None)
    for entry in [entry for entry in sys.path_importer_cache if not entry.startswith("/lib/")]:
        del sys.path_importer_cache[entry]
