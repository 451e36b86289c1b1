"""The change record: written to our folder as the script ends, which is before Revit asks Keep or Discard.

Earlier values come from the script's own calls (notes.py), and from first reading what its preview touched. A dry run
that asks for a diff runs inside a group of ours instead, whose rollback lets every changed element be read as it was.
"""

import io
import os
import time

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .changes import Changes
from .notes import Notes
from .rows import Rows
from .values import TEXT, attempt, escaped, is_live_workshared, pack, to_id

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

    from .run import Run  # noqa: F401

HOOKS = ("value", "element", "property", "place", "location", "targets", "doomed")
# For reading whole elements while the script runs, and for all reading after it. Both come out of its timeout.
MAX_DURING_S = 10
MAX_AFTER_S = 30


def start(run, job):
    # type: (Run, dict[str, Any]) -> Callable[[], None] | None
    run.names.update([("__note_%s__" % name, pass_on) for name in HOOKS])
    if job["is_thorough"]:
        run.extras["diff"] = {}
    try:
        return Recording(run, job).finish if run.names["doc"] is not None else None
    except Exception as error:
        give_up(run, job, error)
        return None


def pass_on(*given):
    # type: (Any) -> Any
    return given[-1]


def give_up(run, job, error):
    # type: (Run, dict[str, Any], Exception) -> None
    run.extras["record_note"] = "The changes could not be recorded: %s" % error
    withdraw_output(job)


def withdraw_output(job):
    # type: (dict[str, Any]) -> None
    """While the output's file is there, a record beside it means that Revit is about to ask, and none that it is not."""
    attempt(lambda: os.remove(job["output_file"]))


class Recording(object):
    def __init__(self, run, job):
        # type: (Run, dict[str, Any]) -> None
        self.run, self.job, self.doc = run, job, run.names["doc"]
        self.changes = Changes(self.doc)
        self.notes = Notes(self.doc, min(MAX_DURING_S, job["timeout_s"] * 0.1), not job.get("has_modules"))
        self.is_written = False
        self.group = open_group(run, self.doc) if job["is_thorough"] else None
        self.stop_listening = run.listen(self.changes.record)
        # A script that failed is rolled back, but in a workshared model that may not hold.
        run.cleanups.append(lambda: self.finish(has_failed=True))
        run.names.update([("__note_%s__" % name, getattr(self.notes, name)) for name in HOOKS])
        run.read_earlier = self.notes.earlier
        attempt(self._read_previewed)

    def _read_previewed(self):
        # type: () -> None
        for number in self.job.get("deletes", ()):
            self.notes.identify(self.doc.GetElement(to_id(number)))
        # Half of the time stays for what the script itself reaches for.
        floor = self.notes.spare_s / 2
        for number in self.job.get("modifies", ()):
            element = self.doc.GetElement(to_id(number))
            if element is not None and self.notes.spare_s > floor:
                self.notes.read_whole(element)
                self.notes.previewed.add(number)

    def finish(self, has_failed=False):
        # type: (bool) -> None
        if self.is_written:
            return
        self.is_written = True
        # A function of the script may outlive the run, and must not keep the document alive.
        self.run.names.update([("__note_%s__" % name, pass_on) for name in HOOKS])
        try:
            self.stop_listening()
            if self.changes.error:
                raise self.changes.error
            self.changes.drop_undone()
            has_changes = bool(self.changes.added or self.changes.modified or self.changes.deleted)
            if has_failed or not has_changes:
                withdraw_output(self.job)
            self._write(self._rows(has_changes and not has_failed), has_failed)
        except Exception as error:
            give_up(self.run, self.job, error)

    def _rows(self, may_roll_back):
        # type: (bool) -> Rows
        now, limit_s = time.time(), self.job["timeout_s"]
        rows = Rows(self.changes, self.notes, min(now + MAX_AFTER_S, self.run.started + limit_s * 0.9))
        if self.group is None or not may_roll_back:
            rows.read()
            return rows
        group, described = self.group, self.changes.describe()

        def roll_back():
            # type: () -> None
            group.RollBack()
            self.run.extras["changes"] = described

        rows.read_around(roll_back, is_live_workshared(self.doc))
        return rows

    def _write(self, rows, has_failed):
        # type: (Rows, bool) -> None
        lacks = rows.lacks() + [
            'It also changed "%s", which is not recorded.' % each for each in sorted(self.changes.other_documents)
        ]
        heading = {
            "version": 1,
            "document": {"title": self.doc.Title, "path": self.doc.PathName},
            "preview": self.job.get("preview"),
            "transactions": list(self.changes.transactions),
            "commits": self.changes.commits,
            "has_failed": has_failed,
            "lacks": lacks,
            "names": [pair for pair in self.notes.names.items() if pair[0] in rows.keys],
            "kinds": self.notes.kinds,
        }
        text = "%s,'elements':[%s]}" % (pack(heading)[:-1], rows.packed())
        # A part of it is not JSON, so no reader takes one for the whole.
        with io.open(self.job["file"], "w", encoding="utf-8", errors="replace") as stream:
            stream.write(TEXT(as_json(text)))


def as_json(packed):
    # type: (str) -> str
    """The file may hold any letter, so a few searches do, where `pack` has to look at every character."""
    for code in list(range(32)) + [ord('"'), ord("\\")]:
        packed = packed.replace(chr(code), escaped(code))
    return packed.replace("'", '"').replace("`", "\\")


def open_group(run, doc):
    # type: (Run, Any) -> Any
    group = DB.TransactionGroup(doc, "Before and after")

    def end():
        # type: () -> None
        # Should a transaction that we cannot see stay open in it, the runner finds it here and ends both.
        run.names["_group"] = group
        # Handed on as it is, the host reports what a plain dry run would, and rolls it all back.
        if group.HasStarted() and not group.HasEnded():
            group.Assimilate()
        del run.names["_group"]
        group.Dispose()

    run.cleanups.append(end)
    group.Start()
    return group
