"""What a click has committed in a live workshared model, where Revit may keep it in spite of a rollback."""

from ...frame.python.values import MYPY, id_value, is_live_workshared

if MYPY:
    from typing import Any  # noqa: F401

MAX_LISTED = 100
MAY_REMAIN = (
    "CHECK THE MODEL before you synchronize. This button failed after it had made changes, and in a workshared model "
    "Revit may keep them. Changed elements (%d), for Manage > Select by ID: %s"
)


class Commits(object):
    def __init__(self, app, doc):
        # type: (Any, Any) -> None
        self.app, self.doc, self.numbers = app, doc, set()
        self.handler = self.note if is_live_workshared(doc) else None
        if self.handler:
            app.DocumentChanged += self.handler

    def note(self, _, event):
        # type: (Any, Any) -> None
        if event.GetDocument().Equals(self.doc):
            for ids in (event.GetAddedElementIds(), event.GetModifiedElementIds(), event.GetDeletedElementIds()):
                self.numbers.update([id_value(each) for each in ids])

    def warn(self):
        # type: () -> None
        if self.numbers:
            listed = ", ".join([str(number) for number in sorted(self.numbers)[:MAX_LISTED]])
            print(MAY_REMAIN % (len(self.numbers), listed + (", ..." if len(self.numbers) > MAX_LISTED else "")))

    def stop(self):
        # type: () -> None
        if self.handler:
            self.app.DocumentChanged -= self.handler
