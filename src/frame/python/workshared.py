"""In a live workshared model a commit can borrow an element, and then a rollback reports success and undoes nothing."""

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .document import is_same_path
from .errors import failure
from .values import is_live_workshared

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

    from .run import Run  # noqa: F401

PREVIEW_UNSAFE = (
    '"%s" is a live workshared model, where Revit may keep what a preview (a dry run) changes, so nothing ran. Work out '
    "the change with a query that only reads, show the user, and then send it once for real. Or preview on a detached copy."
)


def start(run, rules):
    # type: (Run, dict[str, Any] | None) -> None
    doc, watched = run.names["doc"], []
    if is_live_workshared(doc):
        announce(run, doc)
        watched.append(doc)
    if rules is None:
        return
    if watched and is_off_limits(doc, rules):
        if rules["mode"] == "dry_run":
            raise failure("preview_unsafe", PREVIEW_UNSAFE % doc.Title)
        hold(run, doc)
    # Where `doc` is not the active model, pyRevit's helpers still work on that one.
    for other in run.names["app"].Documents if rules["names_others"] or run.names["uidoc"] is None else ():
        if other.IsLinked or other.Equals(doc) or not is_live_workshared(other):
            continue
        if is_off_limits(other, rules):
            hold(run, other)
        else:
            watched.append(other)
    if watched:
        from .witness import watch

        if watched[0] is not doc:
            announce(run, watched[0])
        watch(run, watched, rules["request"])


def announce(run, model):
    # type: (Run, Any) -> None
    run.announce(workshared={"title": model.Title, "path": model.PathName})


def is_off_limits(model, rules):
    # type: (Any, dict[str, Any]) -> bool
    if rules["mode"] == "dry_run":
        return not any(is_same_path(model.PathName, path) for path in rules["previews"])
    return rules["may_commit"]


def hold(run, model):
    # type: (Run, Any) -> None
    """While ours is open, Revit lets no other transaction start. One that never commits borrows nothing."""
    if not model.IsReadOnly:
        transaction = DB.Transaction(model, "Query")
        run.cleanups.extend([transaction.Dispose, transaction.RollBack])
        transaction.Start()
