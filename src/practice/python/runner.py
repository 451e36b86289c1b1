"""What interpreter/interpreter.ts calls."""

import builtins
import io
import json
import linecache
import sys
from collections.abc import Callable

# Importing these declares their classes. The order matters: a base must be declared before what derives from it.
from . import elements, building, creation, sheets, filters, rules, collectors, files, application
from . import errors, machine, reflection, report, syntax, system, timeout
from .host import ask, current, warn
from .library import script_names
from .modules import DB, UI

_FACE = json.dumps(reflection.describe())

_UNAVAILABLE = {
    **dict.fromkeys(("socket.connect", "socket.getaddrinfo", "socket.bind"), "The network"),
    **dict.fromkeys(("_thread.start_new_thread", "_thread.start_joinable_thread"), "Starting a thread"),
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
    return json.dumps({"python": sys.version.split()[0], "sys_version": sys.version})


def describe_face() -> str:
    return _FACE


def run(job_json: str) -> str:
    job = json.loads(job_json)
    source = job["script"].removeprefix("\ufeff")
    current.engine, current.document, current.has_linq = job["engine"], job["document"], False
    errors.unsimulated.clear()
    timeout.arm(_interruptible.__code__)
    linecache.cache[syntax.SCRIPT_NAME] = (len(source), None, io.StringIO(source, None).readlines(), syntax.SCRIPT_NAME)
    path, streams = list(sys.path), (sys.stdout, sys.stderr)
    sys.stdout = sys.stderr = _Output()
    outcome = {"resultJson": None, "error": None}
    try:
        _enter_workspace(job.get("workspace"))
        names = {"__name__": "__main__", "__builtins__": builtins, "DB": DB, "UI": UI, **script_names()}
        outcome["resultJson"] = _interruptible(source, {**names, "inputs": json.loads(job["inputsJson"])})
    except _Unserializable as error:
        outcome["error"] = report.describe_error(error.__cause__, "ResultSerializationError")
    except BaseException as error:
        outcome["error"] = report.describe_error(system.unsimulated_member(error) or error)
    finally:
        timeout.disarm()
        sys.path[:], (sys.stdout, sys.stderr) = path, streams
    for what in errors.unsimulated:
        if what not in (outcome["error"] or {}).get("message", ""):
            warn(f"The script caught an error: {what} is not simulated. Its result may differ from Revit's.")
    return json.dumps(outcome)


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


def _enter_workspace(workspace: str | None) -> None:
    """Forgets every module that came from the user's disk, so that each run imports the files as they are now."""
    for name, module in list(sys.modules.items()):
        facts = getattr(module, "__dict__", {})
        origin = facts.get("__file__") or next(iter(facts.get("__path__") or ()), None)
        if isinstance(origin, str) and not origin.startswith("/lib/"):
            del sys.modules[name]
            linecache.cache.pop(origin, None)
    for entry in [entry for entry in sys.path_importer_cache if not entry.startswith("/lib/")]:
        del sys.path_importer_cache[entry]
    if workspace:
        sys.path.insert(0, workspace)
