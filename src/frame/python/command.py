"""Gives a ribbon command what it has when it is clicked, with our stand-ins in place of all that needs a person."""

import importlib
import os
import sys

from .errors import Interruption, failure
from .forms import forms_for
from .output import Logger, Output
from .prompts import Prompts
from .values import attempt


def start(run, command):
    check_conditions(run.names["app"], command.get("conditions", {}))
    if run.names["doc"] is not None and run.names["uidoc"] is None:
        raise failure("document_changed", "A command works on the active document, and this one is not. Ask the user to activate it.")
    prompts, results, reported = Prompts(run, command["declared"]), Results(), []

    class Inputs(dict):
        def __missing__(self, name):
            if name not in prompts.declared:
                raise KeyError(name)
            prompts.need(name, type=prompts.declared[name])

    inputs = Inputs(run.names["inputs"])
    agent = agent_module(run)
    run.patch(agent, "inputs", inputs)
    run.patch(agent, "result", reported.append)
    run.names.update(agent=agent, inputs=inputs, __file__=command["script"], __result__=results)
    builtins = importlib.import_module("builtins" if sys.version_info[0] > 2 else "__builtin__")
    for name, value in dict(command["builtins"], __revit__=run.names["uiapp"], __result__=results).items():
        run.patch(builtins, name, value)
    stand_in_for_forms(run, prompts)
    stand_in_for_output(run, results)
    use_folders(run, command["paths"])

    def read_result():
        if reported:
            return reported[-1]
        assigned = run.names.get("__result__", results)
        if assigned is not results or results:
            return assigned
        return run.names.get("result") if command["has_result"] else None

    run.read_result = read_result


def check_conditions(app, conditions):
    """pyRevit gives such a command no button here, so an agent does not get it either."""
    low, high = conditions.get("min_year"), conditions.get("max_year")
    if (low and int(app.VersionNumber) < low) or (high and int(app.VersionNumber) > high):
        raise failure("command_not_loaded", "Its author does not offer this command in Revit %s, so nothing ran." % app.VersionNumber)
    users, groups = conditions.get("users"), conditions.get("groups")
    if users:
        # pyRevit takes an Autodesk account's name without its domain and dots.
        is_allowed = app.Username.lower().split("@")[0].replace(".", "") in [user.lower() for user in users]
    else:
        is_allowed = not groups or attempt(lambda: own_groups() & set(group.upper() for group in groups))
    if not is_allowed:
        raise failure("command_not_loaded", "This command's extension is not offered to this user, so nothing ran.")


def own_groups():
    principal = importlib.import_module("System.Security.Principal")
    return set(group.Value.upper() for group in principal.WindowsIdentity.GetCurrent().Groups)


class Results(dict):
    """Both `__result__`, a .NET dictionary in pyRevit, and `script.get_results()`, which takes attributes."""

    Add = __setattr__ = dict.__setitem__

    def __getattr__(self, name):
        if name not in self:
            raise AttributeError(name)
        return self[name]


def agent_module(run):
    """The runner's own package, where there is one."""
    if "pyrevit.agent" not in sys.modules:
        run.cleanups.append(lambda: sys.modules.pop("pyrevit.agent"))
        sys.modules["pyrevit.agent"] = type(sys)("pyrevit.agent")
    run.patch(importlib.import_module("pyrevit"), "agent", sys.modules["pyrevit.agent"])
    return sys.modules["pyrevit.agent"]


def stand_in_for_forms(run, prompts):
    forms = attempt(lambda: importlib.import_module("pyrevit.forms"))
    if forms is None:
        return
    real = dict(vars(forms))
    stand_ins = forms_for(prompts, real)
    originals = dict((name, attempt(lambda: getattr(forms, name))) for name in stand_ins)

    def holders(name, value):
        """pyRevit's own modules bind these names when they are imported, and its helpers call those."""
        ours = [module for key, module in list(sys.modules.items()) if key.startswith("pyrevit.") and module is not None]
        return [module for module in ours if value is not None and getattr(module, "__dict__", {}).get(name) is value]

    def mend_late_imports():
        for name, value in stand_ins.items():
            for module in holders(name, value):
                setattr(module, name, originals[name])

    run.cleanups.append(mend_late_imports)
    for name, value in stand_ins.items():
        for module in [forms] + holders(name, originals[name]):
            run.patch(module, name, value)

    def refuse_window(*arguments, **more):
        message = "The command opens a window of its own, which only a person can answer. Ask the user to click its button."
        raise Interruption(run, failure("needs_window", message))

    if "WPFWindow" in real:
        run.patch(real["WPFWindow"], "__init__", refuse_window)
    else:
        run.patch(forms, "WPFWindow", type("WPFWindow", (object,), {"__init__": refuse_window}))


def stand_in_for_output(run, results):
    output, logger = Output(), Logger()
    script = attempt(lambda: importlib.import_module("pyrevit.script"))
    for module in filter(None, (script, sys.modules.get("pyrevit.output"))):
        run.patch(module, "get_output", lambda: output)
    if script:
        run.patch(script, "get_logger", lambda: logger)
        run.patch(script, "get_results", lambda: results)


def use_folders(run, folders):
    """The extension's modules are imported afresh and dropped afterwards, or they would keep our stand-ins."""
    roots = tuple(os.path.normcase(os.path.join(folder, "")) for folder in folders)
    path = list(sys.path)

    def take_modules():
        files = [(name, attempt(lambda: os.path.normcase(vars(module)["__file__"]))) for name, module in list(sys.modules.items())]
        return dict((name, sys.modules.pop(name)) for name, file in files if file and file.startswith(roots))

    def restore():
        sys.path[:] = path
        take_modules()
        sys.modules.update(loaded)

    loaded = take_modules()
    run.cleanups.append(restore)
    sys.path[:0] = folders
