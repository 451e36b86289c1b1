"""Revit carries an edit over to other numbers and places at once: a door goes with its wall, a head with its sill.

What is first read after such an edit may be no value that the model had before the run.
"""

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .readings import is_same, raw_id
from .values import attempt

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

DATUMS = (DB.Level, DB.Grid)
# Beams and pipes follow a level that their `LevelId` does not name.
NO_LEVEL = -1


class Influence(object):
    def __init__(self):
        # type: () -> None
        self.stirred = set()  # type: set[int]
        self.has_stirred_grid = False
        # By element, the keys that were first read once an edit could have reached it.
        self.late = {}  # type: dict[int, set[Any]]
        # By key, whether an edit did reach it, in the elements that had been read in time.
        self.drifts = {}  # type: dict[Any, bool]

    def stir(self, element, joined):
        # type: (Any, list[Any]) -> None
        self.stirred.update([int(raw_id(each.Id)) for each in [element] + joined])
        self.has_stirred_grid = self.has_stirred_grid or isinstance(element, DB.Grid)
        if isinstance(element, DB.Level):
            self.stirred.add(NO_LEVEL)

    def note_reading(self, element, number, keys):
        # type: (Any, int, Any) -> None
        if self._may_have_reached(element, number):
            self.late.setdefault(number, set()).update(keys)

    def note_rereading(self, element, number, key, first, now):
        # type: (Any, int, Any, Any, Any) -> None
        if key not in self.late.get(number, ()) and self._may_have_reached(element, number):
            self.drifts[key] = self.drifts.get(key, False) or not is_same(first[0], now[0])

    def is_in_doubt(self, number, key, reading):
        # type: (int, Any, Any) -> bool
        """A key that held still in every element where that could be seen is trusted in the rest."""
        is_computed = isinstance(reading[0], (float, list))
        return is_computed and key in self.late.get(number, ()) and self.drifts.get(key, True)

    def _may_have_reached(self, element, number):
        # type: (Any, int) -> bool
        if not self.stirred or number in self.stirred:
            return bool(self.stirred)
        if isinstance(element, (DB.ElementType,) + DATUMS):
            return False
        host = attempt(lambda: element.Host.Id) if isinstance(element, DB.FamilyInstance) else None
        leaders = [int(raw_id(each)) for each in (element.GetTypeId(), element.LevelId, host) if each is not None]
        return self.has_stirred_grid or not self.stirred.isdisjoint(leaders)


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
