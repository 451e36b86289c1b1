"""Takes down what the script is about to change. ../hooks.ts puts the calls into its source.

Each hook gives back what it was given and never raises, so the script's own call, and any error of it, stay as they are.
"""

import time

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .influence import Influence, dependents_of, joined_to
from .naming import Namer
from .readings import PLACE, STRING, UNKNOWN, learn_name, raw_id, read_other, read_parameter, snapshot
from .values import id_value

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

# Assigning one of these changes no other value that can be set, so the element need not be read whole.
SELF_CONTAINED = ("Name", "SheetNumber", "Pinned", "Text")
# What these do shows in the type, the place or the flips. What any other method does, no reading shows.
READABLE_CALLS = ("ChangeTypeId", "Flip", "flipFacing", "flipHand", "rotate")
TYPE_PROPERTIES = ("Symbol", "WallType", "FloorType", "RoofType", "GroupType")
FOLLOWERS = (DB.FamilyInstance, DB.HostObject, DB.SpatialElement)
MOVES = ("Move", "Rotate", "Mirror")
# Before an edit that may spread, its element and what follows that are read whole, this many in all.
SAMPLE = 300
Parameter, Element, ElementId = DB.Parameter, DB.Element, DB.ElementId


class Notes(object):
    """All are by element id. A value is noted the first time that the script reaches for it."""

    def __init__(self, doc, spare_s, is_followed):
        # type: (Any, float, bool) -> None
        self.doc = doc
        # False if the script calls code that has no hooks.
        self.is_followed = is_followed
        self.sample = SAMPLE
        self.influence = Influence()
        # Reading whole elements stops when this is used up. Single values are always noted.
        self.spare_s = spare_s
        self.names = {}  # type: dict[Any, str | None]
        self.kinds = []  # type: list[list[Any]]
        self.namer = Namer(doc, self.kinds)
        self.snapshots = {}  # type: dict[int, dict[Any, Any]]
        # By key: the reading, and the parameter if it is one.
        self.written = {}  # type: dict[int, dict[Any, tuple[Any, Any]]]
        self.places = {}  # type: dict[int, Any]
        self.identities = {}  # type: dict[int, Any]
        self.handled = set()  # type: set[int]
        self.moved = set()  # type: set[int]
        # The last one whose `Location` the script took.
        self.located = None  # type: Any
        # The names of the methods whose effect cannot be read, and of the properties that cannot.
        self.unreadable = {}  # type: dict[int, set[str]]
        # Those whose edits may have spread, and those that were read whole before the script began.
        self.leaders = set()  # type: set[int]
        self.previewed = set()  # type: set[int]
        # Those that `Delete` would take along with the ones that it was given.
        self.dependents = set()  # type: set[int]

    def value(self, parameter):
        # type: (Any) -> Any
        """Before `Set` and its kin."""
        try:
            if isinstance(parameter, Parameter):
                element = parameter.Element
                if element.Document.Equals(self.doc):
                    number, key = int(raw_id(element.Id)), int(raw_id(parameter.Id))
                    written = self.written.setdefault(number, {})
                    if key not in written:
                        self._first_write(element, number, written, key, parameter)
        except Exception:
            pass
        return parameter

    def _first_write(self, element, number, written, key, parameter):
        # type: (Any, int, dict[Any, Any], int, Any) -> None
        written[key] = (UNKNOWN, parameter)
        if key not in self.names:
            learn_name(self.names, key, parameter)
        storage = parameter.StorageType
        if storage == STRING:
            written[key] = ((parameter.AsString() or None, None, True), parameter)
        else:
            written[key] = (self._dated(element, number, key, read_parameter(parameter)), parameter)
            # Another type or level changes much else.
            if storage == DB.StorageType.ElementId:
                if self.names[key] is None:
                    del written[key]
                self._handle([element], key)
            elif storage == DB.StorageType.Double:
                self._stir(element, key)
        if not self.is_followed:
            self.read_whole(element)

    def element(self, method, element):
        # type: (str, Any) -> Any
        """Before a method that may change it."""
        try:
            if self._is_ours(element):
                if method not in READABLE_CALLS:
                    self.unreadable.setdefault(id_value(element.Id), set()).add(method)
                self._handle([element], method)
        except Exception:
            pass
        return element

    def property(self, name, element):
        # type: (str, Any) -> Any
        """Before an assignment."""
        try:
            if not self._is_ours(element):
                return self.location(element)
            if name in ("Name", "Number") and isinstance(element, DB.SpatialElement):
                self.value(element.get_Parameter(getattr(DB.BuiltInParameter, "ROOM_" + name.upper())))
                return element
            number = id_value(element.Id)
            written = self.written.setdefault(number, {})
            if name not in written:
                written[name] = (self._dated(element, number, name, read_other(element, name)), None)
            if written[name][0] is UNKNOWN and name not in TYPE_PROPERTIES:
                self.unreadable.setdefault(number, set()).add(name)
            if name not in SELF_CONTAINED:
                self._handle([element], name)
            elif not self.is_followed:
                self.read_whole(element)
        except Exception:
            pass
        return element

    def place(self, element):
        # type: (Any) -> Any
        """Before `.Location`, which can move its element but does not say which that is."""
        try:
            if self._is_ours(element):
                self._note_place(element)
                self.located = element
        except Exception:
            pass
        return element

    def location(self, given):
        # type: (Any) -> Any
        """Before `Move` or `Rotate`, or an assignment, on what may be a `Location`."""
        if self.located is not None and type(given).__name__.startswith("Location"):
            self.targets("Move", self.located)
        return given

    def targets(self, function, given):
        # type: (str, Any) -> Any
        """An argument that may name the elements which a call changes."""
        try:
            elements = self._elements_in(given)
            for element in elements if function.startswith(MOVES) else ():
                self._note_place(element)
                self.moved.add(id_value(element.Id))
            self._handle(elements, function)
        except Exception:
            pass
        return given

    def _note_place(self, element):
        # type: (Any) -> None
        number = id_value(element.Id)
        if number not in self.places:
            self.places[number] = self._dated(element, number, PLACE, read_other(element, PLACE))

    def _handle(self, elements, edit):
        # type: (list[Any], Any) -> None
        """One call changes them together, so all are read before any counts as edited."""
        for element in elements:
            self.handled.add(id_value(element.Id))
            self.read_whole(element)
        for element in elements:
            self._stir(element, edit)

    def _dated(self, element, number, key, reading):
        # type: (Any, int, Any, Any) -> Any
        first = self.snapshots.get(number, {}).get(key)
        if first:
            self.influence.note_rereading(element, number, key, first, reading)
        else:
            self.influence.note_reading(element, number, [key])
        return reading

    def _stir(self, element, edit):
        # type: (Any, Any) -> None
        """Before an edit that may spread. Once one is seen to have, reading ahead goes on past the sample."""
        number, joined = int(raw_id(element.Id)), joined_to(element)
        if number not in self.leaders and self._may_read_ahead():
            self.read_whole(element)
            self.sample -= 1
            for each in [other.Id for other in joined] + dependents_of(element):
                follower = self.doc.GetElement(each) if self._may_read_ahead() else None
                if isinstance(follower, FOLLOWERS) and id_value(each) not in self.snapshots:
                    self.read_whole(follower)
                    self.sample -= 1
        self.leaders.add(number)
        self.influence.note_edit(element, edit, joined)

    def _may_read_ahead(self):
        # type: () -> bool
        return self.spare_s > 0 and (self.sample > 0 or self.influence.has_drifted)

    def doomed(self, given):
        # type: (Any) -> Any
        """The argument of `Delete`. Afterwards nothing could say what these were."""
        try:
            elements = self._elements_in(given)
            for element in elements:
                self.identify(element)
                self.handled.add(id_value(element.Id))
            for element in elements:
                if self.spare_s > 0:
                    began = time.time()
                    for each in element.GetDependentElements(None):
                        self.identify(self.doc.GetElement(each))
                        self.dependents.add(id_value(each))
                    self.spare_s -= time.time() - began
        except Exception:
            pass
        return given

    def identify(self, element):
        # type: (Any) -> None
        if element is not None and id_value(element.Id) not in self.identities:
            self.identities[id_value(element.Id)] = self.namer.identify(element)

    def read_whole(self, element):
        # type: (Any) -> None
        number = id_value(element.Id)
        if number in self.snapshots or self.spare_s <= 0:
            return
        began = time.time()
        readings, noted = snapshot(element, self.names), self.noted(number)
        self.influence.note_reading(element, number, set(readings) - set(noted))
        readings.update(noted)
        self.snapshots[number] = readings
        self.spare_s -= time.time() - began

    def noted(self, number):
        # type: (int) -> dict[Any, Any]
        """The single values of an element, as they were."""
        readings = dict([(key, note[0]) for key, note in self.written.get(number, {}).items()])
        if number in self.places:
            readings[PLACE] = self.places[number]
        return readings

    def earlier(self, number, whole=None):
        # type: (int, dict[Any, Any] | None) -> dict[Any, Any]
        """All that is known of an element as it was. What was first set after it was read whole may be no part of that."""
        return dict(list(self.noted(number).items()) + list((whole or self.snapshots.get(number, {})).items()))

    def _is_ours(self, element):
        # type: (Any) -> bool
        return isinstance(element, Element) and element.Document.Equals(self.doc)

    def _elements_in(self, given):
        # type: (Any) -> list[Any]
        # Only what can be gone through twice: a generator would be used up.
        is_many = isinstance(given, (list, tuple, set)) or hasattr(given, "Count")
        items = [given] if isinstance(given, (Element, ElementId)) else given if is_many else []
        found = [self.doc.GetElement(item) if isinstance(item, ElementId) else item for item in items]
        return [element for element in found if self._is_ours(element)]
