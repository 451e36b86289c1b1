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
    '"%s" is a live workshared model, where Revit may keep what a preview (a dry run) changes, so nothing ran. Work out the change '
    "with a query that only reads, show the user, and then send it once for real. Or preview on a detached copy."
)


def start(run, rules):
    # type: (Run, dict[str, Any] | None) -> None
    doc = run.names["doc"]
    if not is_live_workshared(doc):
        return
    run.announce(workshared={"title": doc.Title, "path": doc.PathName})
    if rules is None:
        return
    if rules["mode"] == "dry_run" and not any(is_same_path(doc.PathName, path) for path in rules["previews"]):
        raise failure("preview_unsafe", PREVIEW_UNSAFE % doc.Title)
    if rules["may_commit"] and rules["mode"] == "query" and not doc.IsReadOnly:
        # While ours is open, Revit lets no other transaction start. One that never commits borrows nothing.
        hold = DB.Transaction(doc, "Query")
        run.cleanups.extend([hold.Dispose, hold.RollBack])
        hold.Start()
        return
    from .witness import watch

    watch(run, doc, rules["request"])
