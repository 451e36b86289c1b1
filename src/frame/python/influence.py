"""Revit carries an edit over to other numbers and places at once: a door goes with its wall, a head with its sill.

What is first read after such an edit may be no value that the model had before the run. An edit is named by its key.
"""

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .readings import PLACE, is_same, raw_id
from .values import attempt

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

DATUMS = (DB.Level, DB.Grid)
# These stand among the ids, for an edit of any level and of any grid.
ANY_LEVEL, ANY_GRID = "level", "grid"


class Influence(object):
    def __init__(self):
        # type: () -> None
        self.edits = {}  # type: dict[Any, set[Any]]
        # By element and key, the edits that could have reached it when it was first read.
        self.late = {}  # type: dict[int, dict[Any, Any]]
        # By key and such edits, whether they did reach it, in the elements that had been read in time.
        self.drifts = {}  # type: dict[Any, bool]
        self.has_drifted = False

    def note_edit(self, element, key, joined):
        # type: (Any, Any, list[Any]) -> None
        datum = [ANY_LEVEL] if isinstance(element, DB.Level) else [ANY_GRID] if isinstance(element, DB.Grid) else []
        for each in [int(raw_id(other.Id)) for other in [element] + joined] + datum:
            self.edits.setdefault(each, set()).add(key)

    def note_reading(self, element, number, keys):
        # type: (Any, int, Any) -> None
        to_values, to_place = self._reaching(element, number)
        if to_place:
            self.late.setdefault(number, {}).update([(key, to_place if key == PLACE else to_values) for key in keys])

    def note_rereading(self, element, number, key, first, now):
        # type: (Any, int, Any, Any, Any) -> None
        edits = self._reaching(element, number)[key == PLACE]
        if edits and not self.late.get(number, {}).get(key):
            has_drifted = not is_same(first[0], now[0])
            self.drifts[key, edits] = self.drifts.get((key, edits)) or has_drifted
            self.has_drifted = self.has_drifted or has_drifted

    def is_in_doubt(self, number, key, reading):
        # type: (int, Any, Any) -> bool
        """A key that held still under the same edits, wherever that could be seen, is trusted in the other elements."""
        edits = self.late.get(number, {}).get(key)
        return bool(edits) and isinstance(reading[0], (float, list)) and self.drifts.get((key, edits), True)

    def _reaching(self, element, number):
        # type: (Any, int) -> tuple[Any, Any]
        """The edits that may have changed its values, and those that may have changed its place."""
        if not self.edits:
            return None, None
        of_values = [("own", number)]  # type: list[tuple[str, Any]]
        of_place = []  # type: list[tuple[str, Any]]
        if not isinstance(element, (DB.ElementType,) + DATUMS):
            of_values.append(("type", int(raw_id(element.GetTypeId()))))
            if isinstance(element, DB.FamilyInstance):
                of_values.append(("host", attempt(lambda: int(raw_id(element.Host.Id)))))
            # Offsets are measured from a level, but a wall's height may come from any.
            if isinstance(element, DB.Wall):
                of_values.append(("level", ANY_LEVEL))
            # Beams and pipes follow a level that their `LevelId` does not name.
            level = int(raw_id(element.LevelId))
            of_place = [("level", level if level > 0 else ANY_LEVEL), ("grid", ANY_GRID)]
        return self._edits_of(of_values), self._edits_of(of_values + of_place)

    def _edits_of(self, leaders):
        # type: (list[Any]) -> Any
        return frozenset([(role, key) for role, leader in leaders for key in self.edits.get(leader, ())])


def joined_to(element):
    # type: (Any) -> list[Any]
    """A wall's neighbours grow and shrink as it moves."""
    if not isinstance(element, DB.Wall):
        return []
    return attempt(lambda: [each for end in (0, 1) for each in element.Location.get_ElementsAtJoin(end)]) or []


def dependents_of(element):
    # type: (Any) -> list[Any]
    """The ids of a type's instances, of what a wall or floor hosts, or of what stands on a level."""
    if not isinstance(element, (DB.ElementType, DB.HostObject) + DATUMS):
        return []
    return attempt(lambda: list(element.GetDependentElements(None))) or []
