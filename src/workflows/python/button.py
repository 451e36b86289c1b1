"""What a saved button does when it is clicked: it runs approved.py with the names that an agent's script has."""

import io
import json
import os
import re
from collections import OrderedDict

from Autodesk.Revit import UI


def click(uiapp, folder, asks_all):
    button = json.loads(read_text(os.path.join(folder, "pyrevit-tui.json")))
    inputs = gather_inputs(button, asks_all)
    if inputs is None:
        return
    uidoc = uiapp.ActiveUIDocument
    doc = uidoc.Document if uidoc else None
    file = os.path.join(folder, "approved.py")
    names = {"__name__": "__main__", "__file__": file, "uiapp": uiapp, "app": uiapp.Application, "uidoc": uidoc}
    names.update(doc=doc, DB=DB, UI=UI, inputs=inputs)
    # Python 2 refuses a coding line in text that is already decoded.
    lines = read_text(file).split("\n")
    code = compile("\n".join([re.sub(r"^\s*#.*", "#", line) for line in lines[:2]] + lines[2:]), file, "exec")

    # As in an agent's run: a query keeps nothing, and a change is one undo entry or nothing at all.
    # In a workshared model a commit may outlive its group. While a transaction of ours is open, nothing can commit.
    kind = DB.Transaction if button["mode"] != "modify" and is_live_workshared(doc) else DB.TransactionGroup
    group = kind(doc, button["name"]) if doc and not doc.IsReadOnly else None
    if group:
        group.Start()
    committed = Commits(uiapp.Application, doc)
    try:
        run_approved(code, names)
        result = json.loads(to_json(names.get("result"), []), object_pairs_hook=OrderedDict)
        if group and button["mode"] == "modify":
            group.Assimilate()
    finally:
        for value in list(names.values()):
            if isinstance(value, DB.Transaction) and attempt(lambda: value.HasStarted() and not value.HasEnded()):
                value.RollBack()
        if group and not group.HasEnded():
            attempt(group.RollBack)
            committed.warn()
        committed.stop()
    if result is not None:
        print(result if isinstance(result, TEXT) else json.dumps(result, indent=2, ensure_ascii=False))


def run_approved(code, names):
    try:
        exec(code, names)
    except SystemExit as stop:
        if stop.code:
            raise


def gather_inputs(button, asks_all):
    """Saved values are used as they are, unless Shift is held. Returns None when the person cancels."""
    inputs = {}
    for name, rule in button["inputs"].items():
        value = rule.get("default")
        if (asks_all and button["engine"] != "cpython") or (value is None and rule.get("required")):
            value = ask_for(button["name"], name, rule)
            if value is None and rule.get("required", "default" in rule):
                return None
        if value is not None:
            inputs[name] = float(value) if rule["type"] == "number" else value
    return inputs


def ask_for(title, name, rule):
    from pyrevit import forms

    def spelled(value):
        return value if rule["type"] == "string" else json.dumps(value, ensure_ascii=False)

    prompt, default = rule.get("description") or name, spelled(rule["default"]) if "default" in rule else None
    options = rule.get("enum") or ([True, False] if rule["type"] == "boolean" else None)
    while True:
        if options:
            text = forms.ask_for_one_item([spelled(each) for each in options], default=default, prompt=prompt, title=title)
        else:
            text = forms.ask_for_string(default=default, prompt=prompt, title=title)
        if text is None:
            return None
        value = attempt(lambda: read_answer(text, rule))
        if value is not None:
            return value
        prompt = "%s (that %s does not fit)" % (rule.get("description") or name, rule["type"])


def read_answer(text, rule):
    kind = rule["type"]
    if kind in ("integer", "number"):
        number = int(text) if kind == "integer" else float(text)
        return number if rule.get("minimum", number) <= number <= rule.get("maximum", number) else None
    if kind == "string":
        return text if len(text) <= rule.get("maxLength", len(text)) else None
    value = json.loads(text)
    return value if isinstance(value, {"boolean": bool, "array": list, "object": dict}[kind]) else None


def read_text(file):
    with io.open(file, encoding="utf-8-sig") as stream:
        return stream.read()


click(__revit__, os.path.dirname(__file__), attempt(lambda: __shiftclick__))
