"""The elements of a change record, as src/changes/stored.ts reads them."""

import time

from .comparison import differences
from .naming import Namer, instances_of, shown_places
from .readings import EMPTY, PLACE, STRING, UNKNOWN, find_parameter, read_other, read_parameter, snapshot
from .values import SCALARS, TEXT, attempt, pack

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

    from .changes import Changes  # noqa: F401
    from .notes import Notes  # noqa: F401

MAX_ELEMENTS = 200000
BATCH = 16
WITHOUT_CATEGORY = (
    "Family",
    "FillPatternElement",
    "LinePatternElement",
    "ParameterFilterElement",
    "SharedParameterElement",
)
CHANGES = {"added": "'added'", "modified": "'modified'", "deleted": "'deleted'"}
FLAGS = ("true", "false")
UNWATCHED = (
    "The script calls other modules, whose edits are not followed without a preview. A value that they set may be "
    "missing here, or be given as the earlier one."
)
NOTHING = {}  # type: dict[Any, Any]


class Rows(object):
    """Past `deadline` it reads no more, and lists bare ids."""

    def __init__(self, changes, notes, deadline):
        # type: (Changes, Notes, float) -> None
        self.doc, self.changes, self.notes, self.deadline = changes.doc, changes, notes, deadline
        self.namer = Namer(self.doc, notes.kinds)
        self.texts = []  # type: list[str]
        # Packed once, since they repeat.
        self.keys = {}  # type: dict[Any, str]
        self.names = {}  # type: dict[Any, str]
        self.unread = self.uncompared = self.unwatched = 0
        # Where nothing that we saw explains the changes, or we did not see all, they are not put down to regeneration.
        has_causes = notes.written or notes.handled or notes.places or changes.added or changes.deleted
        self.is_blind = not (has_causes and notes.is_followed)
        self.is_trusted = not has_causes

    def read(self):
        # type: () -> None
        self._each(self.changes.added, "added", self._add_new)
        self._each(self.changes.modified, "modified", self._add_modified)
        self._add_deleted()

    def read_around(self, roll_back, may_not_hold):
        # type: (Callable[[], None], bool) -> None
        """Reads each modified element whole, before the rollback and after it."""
        notes, halfway, read = self.notes, (time.time() + self.deadline) / 2, []

        def read_after(number, element):
            # type: (int, Any) -> None
            identity = self.namer.identify(element)
            # Where the rollback may undo nothing, reading again would prove nothing.
            is_worthwhile = time.time() < halfway and (number in notes.snapshots or not may_not_hold)
            after = self._whole(number, element) if is_worthwhile else None
            if after is None:
                self.uncompared += 1
                self._add_noted(number, element, identity)
            else:
                read.append((number, identity, self._instances(identity, element), after))

        self._each(self.changes.added, "added", self._add_new)
        self._each(self.changes.modified, "modified", read_after)
        roll_back()
        for number, identity, instances, after in read:
            element = self.doc.GetElement(self.changes.modified[number])
            before = notes.snapshots[number] if may_not_hold else self._whole(number, element)
            earlier = before or dict.fromkeys(after, UNKNOWN)
            self._add_compared(number, identity, instances, earlier, after, not may_not_hold)
        for each in self.changes.deleted.values():
            if time.time() < self.deadline:
                notes.identify(self.doc.GetElement(each))
        self._add_deleted()

    def lacks(self):
        # type: () -> list[str]
        total = len(self.changes.added) + len(self.changes.modified) + len(self.changes.deleted)
        lacks = [
            (total > MAX_ELEMENTS, "Only %d of its %d elements are listed." % (MAX_ELEMENTS, total)),
            (self.unread, "Time ran out, so %d elements are listed by their ids alone." % self.unread),
            (self.uncompared, "Of %d elements, only the values that the script set were compared." % self.uncompared),
            (self.unwatched, UNWATCHED),
            (self.notes.spare_s <= 0, "To save time, not all elements were read before the script changed them."),
        ]
        return [text for is_so, text in lacks if is_so]

    def packed(self):
        # type: () -> str
        """As `pack` would, but with no character escaped other than its own two marks."""
        return ",".join(self.texts[:MAX_ELEMENTS])

    def _each(self, ids, change, add):
        # type: (dict[int, Any], str, Callable[[int, Any], None]) -> None
        """Those that the script reached for come first, in case time runs out. Not a generator: IronPython 2.7 fails
        to compile some of those once a tracer has been set."""
        own = set(self.notes.written).union(self.notes.handled).intersection(ids)
        numbers, get = sorted(own) + sorted(set(ids) - own), self.doc.GetElement
        for start in range(0, len(numbers), BATCH):
            is_late = time.time() > self.deadline
            for number in numbers[start : start + BATCH]:
                element = None if is_late else get(ids[number])
                if element is not None:
                    add(number, element)
                elif is_late:
                    self.unread += 1
                    self._add(number, change, True, None)

    def _add_new(self, number, element):
        # type: (int, Any) -> None
        identity = self.namer.identify(element)
        values = [[key, True, EMPTY, new] for key, new in self._written_now(number, element, True).items()]
        values.append([PLACE, False, EMPTY, read_other(element, PLACE)])
        known = [row for row in values if row[3][0] is not None and row[3] is not UNKNOWN]
        self._add(number, "added", self._is_visible(identity), identity, self._instances(identity, element), known)

    def _add_modified(self, number, element):
        # type: (int, Any) -> None
        identity, before = self.namer.identify(element), self.notes.snapshots.get(number)
        after = None if before is None else self._whole(number, element)
        if before is None or after is None:
            self._add_noted(number, element, identity)
        else:
            self._add_compared(number, identity, self._instances(identity, element), before, after, False)

    def _add_deleted(self):
        # type: () -> None
        for number in sorted(self.changes.deleted):
            identity = self.notes.identities.get(number)
            is_own = number in self.notes.handled or (
                self._is_visible(identity) and number not in self.notes.dependents
            )
            self._add(number, "deleted", is_own, identity)

    def _add_noted(self, number, element, identity):
        # type: (int, Any, Any) -> None
        notes = self.notes
        written, is_handled = notes.written.get(number, NOTHING), number in notes.handled
        after = self._written_now(number, element, is_handled)
        if len(after) == 1 and number not in notes.places:
            # By far the most common case, so it goes without the comparison's guesswork.
            key, new = after.popitem()
            old = written[key][0]
            values = () if old[0] == new[0] else ((key, True, old, new),)
        else:
            if number in notes.places:
                after[PLACE] = read_other(element, PLACE)
            values = differences(notes.noted(number), after, self._own_keys(number), is_handled, True)
        if notes.leaders or notes.unreadable or not notes.is_followed:
            values = self._with_gaps(number, values, False)
        is_own = is_handled or bool(values) or (self.is_blind and self._is_visible(identity))
        instances = self._instances(identity, element) if identity and notes.kinds[identity[1]][3] else None
        self._add(number, "modified", is_own, identity, instances, values)

    def _add_compared(self, number, identity, instances, before, after, is_reread):
        # type: (int, Any, Any, dict[Any, Any], dict[Any, Any], bool) -> None
        notes = self.notes
        written, is_handled = notes.written.get(number, NOTHING), number in notes.handled
        is_trusted = self.is_trusted or number in notes.places or instances is not None
        values = differences(notes.earlier(number, before), after, self._own_keys(number), is_handled, is_trusted)
        values = self._with_gaps(number, values, is_reread)
        is_own = any([row[1] for row in values]) or (is_handled and not written and not values)
        self._add(number, "modified", is_own, identity, instances, values, True)

    def _own_keys(self, number):
        # type: (int) -> list[Any]
        return list(self.notes.written.get(number, ())) + ([PLACE] if number in self.notes.places else [])

    def _with_gaps(self, number, values, is_reread):
        # type: (int, Any, bool) -> list[Any]
        """Says what is not known. `is_reread`: the earlier values were read after a rollback, so they are beyond doubt."""
        notes = self.notes
        if not (is_reread or notes.is_followed or number in notes.previewed):
            self.unwatched += 1
        rows = [
            [key, is_own, UNKNOWN if not is_reread and notes.influence.is_in_doubt(number, key, old) else old, new]
            for key, is_own, old, new in values
        ]
        # A floor or a roof has no place that could be read.
        keys = [PLACE] if number in notes.moved and notes.places[number][0] is None else []
        written, names = notes.written.get(number, NOTHING), notes.unreadable.get(number, ())
        # Many a property that we cannot read shows as a parameter.
        if len([row for row in rows if row[0] not in written and row[3][2]]) >= len([n for n in names if n in written]):
            names = [name for name in names if name not in written]
        # With no value at all, the element says that by itself.
        if rows or keys:
            keys += ["?" + name for name in sorted(names)]
        return rows + [[key, True, UNKNOWN, UNKNOWN] for key in keys]

    def _whole(self, number, element):
        # type: (int, Any) -> dict[Any, Any] | None
        readings = attempt(lambda: snapshot(element, self.notes.names))
        if readings is not None:
            hidden = [key for key in self.notes.written.get(number, ()) if key not in readings]
            now = self._written_now(number, element, True) if hidden else NOTHING
            readings.update([(key, now[key]) for key in hidden])
        return readings

    def _written_now(self, number, element, may_be_stale):
        # type: (int, Any, bool) -> dict[Any, Any]
        """A parameter that was held over a change of type, or a rollback, is looked up again."""
        readings = {}
        for key, (_, parameter) in self.notes.written.get(number, NOTHING).items():
            try:
                if parameter is None:
                    readings[key] = read_other(element, key)
                    continue
                if may_be_stale:
                    parameter = find_parameter(element, key, self.notes.names[key])
                is_text = parameter.StorageType == STRING
                readings[key] = (parameter.AsString() or None, None, True) if is_text else read_parameter(parameter)
            except Exception:
                readings[key] = UNKNOWN
        return readings

    def _is_visible(self, identity):
        # type: (Any) -> bool
        """What has no category is mostly Revit's own bookkeeping. What is unknown may be anything."""
        if identity is None:
            return True
        category, kind, _, is_type = self.notes.kinds[identity[1]]
        return category is not None or is_type or kind in WITHOUT_CATEGORY

    def _instances(self, identity, element):
        # type: (Any, Any) -> int | None
        return attempt(lambda: instances_of(element)) if identity and self.notes.kinds[identity[1]][3] else None

    def _add(self, number, change, is_own, identity, instances=None, values=(), is_compared=False):
        # type: (int, str, Any, Any, Any, Any, bool) -> None
        # Joined, since IronPython's % takes several times as long.
        cells = [str(number), CHANGES[change], FLAGS[not is_own], FLAGS[not is_compared]]
        if identity:
            unique_id, kind, mark, name = identity
            if name not in self.names:
                self.names[name] = cell(name)
            cells += (cell(unique_id), str(kind), cell(mark), self.names[name])
        else:
            cells += ("null",) * 4
        cells.append("null" if instances is None else str(instances))
        for key, is_set, old, new in values:
            if key not in self.keys:
                self.keys[key] = cell(key)
            if key == PLACE:
                old, new = shown_places(self.doc, old, new)
            cells += (self.keys[key], FLAGS[not is_set], FLAGS[not new[2]])
            cells += (cell(old[0]), "null" if old[1] is None else cell(old[1]))
            cells += (cell(new[0]), "null" if new[1] is None else cell(new[1]))
        self.texts.append("[" + ",".join(cells) + "]")


def cell(value):
    # type: (Any) -> str
    if type(value) is TEXT and "'" not in value and "`" not in value:
        return "'" + value + "'"
    return (SCALARS.get(type(value)) or pack)(value)
