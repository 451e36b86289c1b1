"""Writes the edited cells of a spreadsheet in one transaction, after checking each old value again."""

import re

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .reading import MYPY, Reader, attempt, find_parameter, model_code, worksharing_hold

if MYPY:
    from typing import Any  # noqa: F401

REDACTED = "<redacted>/"


class Edit(object):
    def __init__(self, doc, place, given):
        # type: (Any, int, list[Any]) -> None
        self.place = place
        uid, self.name, self.unit, self.old, self.new = given
        self.element = doc.GetElement(uid)


def main(doc, uidoc, inputs):
    # type: (Any, Any, dict[str, Any]) -> dict[str, Any]
    """`refused` holds `[place, reason, detail]`, and `differing` `[place, value]` where Revit kept another value."""
    reader = Reader(doc)
    edits = [Edit(doc, place, given) for place, given in enumerate(inputs["edits"])]
    is_other_model = model_code(doc) != inputs["model"]
    checks = [(edit, ["other_model", ""] if is_other_model else check(reader, edit)) for edit in edits]
    refused = [[edit.place] + reason for edit, reason in checks if reason]
    while True:
        skipped = {each[0] for each in refused}
        edits = [edit for edit in edits if edit.place not in skipped]
        if not edits or (refused and not inputs["skip"]):
            return {"written": 0, "refused": refused, "differing": []}
        failures = write_all(reader, edits, inputs["title"])
        if not failures:
            break
        refused.extend(failures)
    kept = [(edit, (attempt(lambda edit=edit: reader.read(edit.element, edit.name)) or [None])[0]) for edit in edits]
    differing = [[edit.place, value] for edit, value in kept if not is_same(value, edit.new, 1e-6)]
    return {"written": len(edits), "refused": refused, "differing": differing}


def check(reader, edit):
    # type: (Reader, Edit) -> list[str] | None
    if edit.element is None:
        return ["deleted", ""]
    reading = reader.read(edit.element, edit.name)
    if reading is None or reading[3] or reading[2] != edit.unit or not is_as_planned(reading[0], edit.old):
        return ["conflict", ""]
    return worksharing_hold(reader.doc, edit.element)


def is_as_planned(now, old):
    # type: (Any, Any) -> bool
    """Where an office redacts paths, the plan never saw their folders."""
    if not isinstance(old, type(u"")) or REDACTED not in old:
        return is_same(now, old, 1e-12)
    return re.match("(?s)" + ".*".join(map(re.escape, old.split(REDACTED))) + r"\Z", now or "") is not None


def is_same(one, other, tolerance):
    # type: (Any, Any, float) -> bool
    if isinstance(one, float) and other is not None:
        return abs(one - float(other)) <= tolerance * max(1.0, abs(one))
    return one == other or (one is None and other == "")


def write_all(reader, edits, title):
    # type: (Reader, list[Edit], str) -> list[list[Any]]
    """Commits all or none, types first, as they are given.

    A transaction that is never committed borrows nothing in a workshared model.
    """
    transaction = DB.Transaction(reader.doc, title)
    transaction.Start()
    try:
        of_types = [edit for edit in edits if isinstance(edit.element, DB.ElementType)]
        failed = [edit for edit in of_types if write(reader, edit, edit.new)]
        if 0 < len(of_types) < len(edits):
            reader.doc.Regenerate()
        failed += [edit for edit in edits[len(of_types) :] if write(reader, edit, edit.new)]
        # A sheet's number or a level's name may be held by another row, so these step aside before they try again.
        for edit in failed:
            if isinstance(edit.new, type(u"")):
                write(reader, edit, u"pyrevit-tui %d" % edit.place)
        reasons = [(edit, write(reader, edit, edit.new)) for edit in failed]
        failures = [[edit.place, "refused", reason] for edit, reason in reasons if reason]
        if not failures and transaction.Commit() != DB.TransactionStatus.Committed:
            raise RuntimeError("Revit did not commit the import. Its reasons are in this run's failures.")
        return failures
    finally:
        if transaction.GetStatus() == DB.TransactionStatus.Started:
            transaction.RollBack()


def write(reader, edit, value):
    # type: (Reader, Edit, Any) -> str | None
    """Revit's reason, if it refuses."""
    try:
        parameter = find_parameter(edit.element, edit.name)[0]
        kind, unit, _ = reader.format_of(parameter)
        if kind == "number":
            value = float(value) if unit is None else DB.UnitUtils.ConvertToInternalUnits(float(value), unit)
        elif kind != "text":
            value = int(value)
        return None if parameter.Set(value) else "It gave no reason."
    except Exception as error:
        return (getattr(error, "Message", None) or u"%s" % (error,)).strip().split("\n")[0].strip() or "It gave no reason."
