"""Notes what a script's commits left in a workshared model, so that the next run can see whether it is still there."""

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .readings import UNKNOWN, is_same, snapshot
from .values import attempt, id_value, summary_of

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

    from .run import Run  # noqa: F401

MAX_COMMITS = 100
MAX_PER_COMMIT = 50
MAX_READINGS = 300

# The last run only, by request id. It holds ids and values, and no object that keeps a document alive.
WITNESSED = {}  # type: dict[str, list[Witness]]


class Witness(object):
    def __init__(self, doc, is_other):
        # type: (Any, bool) -> None
        self.model = (doc.Title, doc.PathName)
        # It is not the model that the run was sent to.
        self.is_other = is_other
        self.has_own_rollback = False
        self.commits = []  # type: list[dict[str, list[Any]]]
        # Every state in which a commit left an element. None once we have missed one.
        self.states = {}  # type: dict[int, list[Any] | None]
        # What the change record read of an element before the script changed it.
        self.earlier = {}  # type: dict[int, dict[Any, Any]]
        self.readings = 0
        self.is_whole = True

    def note(self, doc, event, read_earlier):
        # type: (Any, Any, Callable[[int], dict[Any, Any]]) -> None
        if not event.GetDocument().Equals(doc):
            return
        if event.Operation != DB.Events.UndoOperation.TransactionCommitted:
            self.has_own_rollback |= event.Operation == DB.Events.UndoOperation.TransactionGroupRolledBack
            return
        added, modified = list(event.GetAddedElementIds()), list(event.GetModifiedElementIds())
        deleted = list(event.GetDeletedElementIds())
        if len(self.commits) < MAX_COMMITS and (added or modified or deleted):
            sample = modified[:MAX_PER_COMMIT]
            self.commits.append({"added": added[:MAX_PER_COMMIT], "modified": sample, "deleted": deleted[:MAX_PER_COMMIT]})
            for each in sample:
                if id_value(each) not in self.states:
                    self.states[id_value(each)] = []
                    self.earlier[id_value(each)] = {} if self.is_other else read_earlier(id_value(each))
        for each in modified:
            self._read(doc, each)
        # What came and went, or was changed and then deleted, says nothing by being there or not.
        for each in deleted:
            self.states[id_value(each)] = None

    def _read(self, doc, element_id):
        # type: (Any, Any) -> None
        states = self.states.get(id_value(element_id))
        if states is None:
            return
        self.readings += 1
        if self.readings > MAX_READINGS:
            self.states[id_value(element_id)] = None
        else:
            states.append(state_of(doc.GetElement(element_id)))

    def rollback(self, doc):
        # type: (Any) -> tuple[str, list[dict[str, Any]]]
        """Revit undoes from the last commit backwards, so one that is seen undone clears those after it that show nothing.

        That does not hold if the script rolled back a group of its own.
        """
        rows, verdicts, is_cleared = {}, [], False
        for commit in self.commits:
            seen, is_kept = self._compare(doc, commit)
            is_cleared = is_cleared or (is_kept is False and not self.has_own_rollback)
            if is_kept or (is_kept is None and not is_cleared):
                verdicts.append(is_kept)
                rows.update((row["id"], dict(row, document=doc.Title) if self.is_other else row) for row in seen)
        is_unsure = verdicts or (len(self.commits) == MAX_COMMITS and not is_cleared)
        return "survived" if any(verdicts) else "unchecked" if is_unsure else "held", [rows[n] for n in sorted(rows)]

    def _compare(self, doc, commit):
        # type: (Any, dict[str, list[Any]]) -> tuple[list[dict[str, Any]], bool | None]
        """The elements that are as the commit left them, and whether it is still in the model. None: nothing shows."""
        added = set(id_value(each) for earlier in self.commits for each in earlier["added"])
        rows, is_kept = [], None
        for change, ids in commit.items():
            for each in ids:
                number, element = id_value(each), doc.GetElement(each)
                states = self.states.get(number, [])
                if change == "deleted":
                    is_as_left = None if number in added else element is None
                elif element is None:
                    is_as_left = None if states is None or change == "modified" else False
                else:
                    is_as_left = change == "added" or (state_of(element) in states if states else None)
                if is_as_left is False:
                    return [], False
                if is_as_left:
                    rows.append(dict({"id": number} if element is None else summary_of(element), change=change))
                    is_kept = is_kept or change != "modified" or self._has_changed(number, element) or None
        return rows, is_kept

    def _has_changed(self, number, element):
        # type: (int, Any) -> bool
        """A value that was set to what it had been, or a change that no value shows, looks the same either way."""
        now = state_of(element)
        known = [(now[key], was) for key, was in self.earlier[number].items() if key in now and was is not UNKNOWN]
        return any([not is_same(exact, was[0]) for exact, was in known])


def watch(run, models, request):
    # type: (Run, list[Any], str) -> None
    witnesses = [Witness(model, model is not run.names["doc"]) for model in models]
    WITNESSED.clear()

    def note(event):
        # type: (Any) -> None
        for witness, model in zip(witnesses, models):
            try:
                witness.note(model, event, run.read_earlier)
            except Exception:
                witness.is_whole = False

    if attempt(lambda: run.listen(note)) is not None:
        WITNESSED[request] = witnesses


def start(run, request):
    # type: (Run, str) -> None
    """As a feature: reports what became of that request's `rollback`, if it was watched."""
    witnesses = WITNESSED.pop(request, [])
    committed = [each for each in witnesses if each.commits]
    # We are asked because the host counted changes. With none seen, they must be in a model that is not workshared.
    if not witnesses or not all([each.is_whole for each in witnesses]) or not (committed or witnesses[0].is_other):
        return
    opened = [doc for doc in run.names["app"].Documents if not doc.IsLinked]
    outcomes, elements = ["held"], []
    for witness in committed:
        docs = [doc for doc in opened if (doc.Title, doc.PathName) == witness.model]
        outcome, rows = witness.rollback(docs[0]) if len(docs) == 1 else ("unchecked", [])
        outcomes.append(outcome)
        elements += rows
    worst = max(outcomes, key=("held", "unchecked", "survived").index)
    run.extras["rollback"] = {"outcome": worst, "elements": elements} if elements else {"outcome": worst}


def state_of(element):
    # type: (Any) -> Any
    """Read-only values are left out: borrowing itself changes "Edited by"."""
    return dict((key, exact) for key, (exact, _, is_settable) in snapshot(element, {}).items() if is_settable)
