"""Puts an earlier run's values back, by the steps that src/changes/revert-plan.ts lists.

A step is [unique id, stage, key, name, before, after]. It is taken only while the value is still `after`.
"""

import math

from Autodesk.Revit import DB  # pyright: ignore[reportMissingImports]

from .deleting import other_dependents, why_it_must_stay
from .naming import instances_of
from .readings import FLIPS, PLACE, TYPE, UNKNOWN, find_parameter, is_same, read_other, read_parameter, shift_between
from .values import TEXT, attempt, is_live_workshared, to_id

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

    from .run import Run  # noqa: F401

READY, DELETE = "ready", "delete"
FLIPPERS = dict(zip(FLIPS, ("flipFacing", "flipHand", "Flip")))


def start(run, _):
    # type: (Run, Any) -> None
    run.names["put_back"] = lambda doc, inputs: put_back(run.names, doc, inputs)


def put_back(names, doc, inputs):
    # type: (dict[str, Any], Any, dict[str, Any]) -> list[Any]
    """Gives [index, state, detail] for each step that was not taken, or would not be.

    The elements in `left` are to stay. Their indexes follow the steps', and are given for those that are gone already.
    """
    steps = [Step(names, doc, *each) for each in inputs["steps"]]
    for step in steps:
        step.check()
    added = may_be_deleted(doc, steps, set(inputs["added"]), set(inputs["edited"]))
    ready = [step for step in steps if step.state == READY]
    if ready and inputs["apply"]:
        transaction = DB.Transaction(doc, inputs["title"])
        transaction.Start()
        try:
            take(doc, ready, added)
            if transaction.Commit() != DB.TransactionStatus.Committed:
                raise RuntimeError("Revit did not commit the revert. Its reasons are in this run's failures.")
        finally:
            if not transaction.HasEnded():
                transaction.RollBack()
        for step in ready:
            step.verify()
    gone = [at for at, each in enumerate(inputs["left"], len(steps)) if each and doc.GetElement(each) is None]
    untaken = [[at, step.state, step.detail] for at, step in enumerate(steps) if step.state != READY]
    return untaken + [[at, "gone", None] for at in gone] + count_instances(doc, steps)


def count_instances(doc, steps):
    # type: (Any, list[Step]) -> list[Any]
    """Once for each type whose values are put back, since that reaches the instances which it has now."""
    places = dict([(step.unique_id, at) for at, step in enumerate(steps) if step.state == READY and step.key != DELETE])
    elements = [(at, doc.GetElement(unique_id)) for unique_id, at in places.items()]
    counts = [(at, attempt(lambda each=each: instances_of(each))) for at, each in elements if isinstance(each, DB.ElementType)]
    return [[at, "instances", count] for at, count in counts if count is not None]


def may_be_deleted(doc, steps, added, edited):
    # type: (Any, list[Step], set[str], set[str]) -> set[str]
    """Deleting an element takes its dependents with it. So one that must stay keeps whatever it depends on."""
    retyped = set([step.unique_id for step in steps if step.key == TYPE and step.state == READY])
    while True:
        added = added - set([step.unique_id for step in steps if step.key == DELETE and step.state != READY])
        is_settled = True
        for step in steps:
            if step.key == DELETE and step.state == READY:
                reason = why_it_must_stay(doc.GetElement(step.unique_id), added, edited, retyped)
                if reason:
                    (step.state, step.detail), is_settled = reason, False
        if is_settled:
            return added


def take(doc, steps, added):
    # type: (Any, list[Step], set[str]) -> None
    for stage in sorted(set([step.stage for step in steps])):
        refused = [step for step in steps if step.stage == stage and not step.take(step.before, added)]
        # Names and sheet numbers must be unique, so two that were swapped need a third for a moment.
        texts = [step for step in refused if isinstance(step.after, TEXT)]
        parked = [step for at, step in enumerate(texts) if step.take("%s (%d)" % (step.after, at), added)]
        for step in refused:
            if not step.take(step.before, added) and step in parked and not step.take(step.after, added):
                raise RuntimeError('Revit took neither "%s" nor "%s": %s' % (step.before, step.after, step.detail))
        doc.Regenerate()


class Step(object):
    def __init__(self, names, doc, unique_id, stage, key, name, before, after):
        # type: (dict[str, Any], Any, str, int, Any, str, Any, Any) -> None
        self.names, self.doc, self.unique_id = names, doc, unique_id
        self.stage, self.key, self.name, self.before, self.after = stage, key, name, before, after
        self.state = READY  # type: str
        self.detail = None  # type: Any

    def check(self):
        # type: () -> None
        element = self.doc.GetElement(self.unique_id)
        if element is None:
            self.state = "already" if self.key == DELETE else "gone"
            return
        if self.key == DELETE:
            # Here `after` lists the [key, name, value] that the run gave it.
            is_untouched = all([is_same(self._read(element, key, name)[0], value) for key, name, value in self.after])
            self.state = READY if is_untouched else "edited"
        else:
            self.state, self.detail = self._check_value(element)
        if self.state == READY and is_live_workshared(self.doc):
            if DB.WorksharingUtils.GetCheckoutStatus(self.doc, element.Id) == DB.CheckoutStatus.OwnedByOtherUser:
                self.state, self.detail = (
                    "borrowed",
                    DB.WorksharingUtils.GetWorksharingTooltipInfo(self.doc, element.Id).Owner,
                )
            elif DB.WorksharingUtils.GetModelUpdatesStatus(self.doc, element.Id) in stale_in_central():
                self.state = "stale"

    def _check_value(self, element):
        # type: (Any) -> tuple[str, Any]
        now = self._read(element, self.key, self.name)
        if now is UNKNOWN:
            return "unreadable", None
        if is_same(now[0], self.before):
            return "already", None
        if not is_same(now[0], self.after):
            return "changed", None if self.key == PLACE else now[1] or now[0]
        is_number = isinstance(self.after, (int, float)) and not isinstance(self.key, TEXT)
        if (
            self.before is None
            and is_number
            and find_parameter(element, self.key, self.name).StorageType != DB.StorageType.ElementId
        ):
            return "unclearable", None
        return READY, None

    def _read(self, element, key, name):
        # type: (Any, Any, str) -> Any
        if isinstance(key, TEXT):
            return read_other(element, key)
        return attempt(lambda: read_parameter(find_parameter(element, key, name))) or UNKNOWN

    def take(self, value, added):
        # type: (Any, set[str]) -> bool
        """An earlier step may have brought it about already."""
        try:
            element = self.doc.GetElement(self.unique_id)
            if self.key == DELETE:
                if element is not None and other_dependents(element, added):
                    raise ValueError("Other elements depend on it.")
                if element is not None:
                    self.doc.Delete(self._noted("doomed", element.Id))
            elif not is_same(self._read(element, self.key, self.name)[0], value):
                self._write(element, value)
            return True
        except Exception as error:
            self.detail = TEXT(error)
            return False

    def verify(self):
        # type: () -> None
        element = self.doc.GetElement(self.unique_id)
        is_done = (
            element is None if self.key == DELETE else is_same(self._read(element, self.key, self.name)[0], self.before)
        )
        self.state, self.detail = (READY, None) if is_done else ("refused", self.detail)

    def _write(self, element, value):
        # type: (Any, Any) -> None
        key = self.key
        if key == TYPE:
            self._noted("element", "ChangeTypeId", element).ChangeTypeId(to_id(value))
        elif key == PLACE:
            move(self.doc, self._noted("targets", "Move", element), value)
        elif key in FLIPPERS:
            getattr(self._noted("element", FLIPPERS[key], element), FLIPPERS[key])()
        elif isinstance(key, TEXT):
            self._noted("property", key, element)
            now = self.after if key == "Name" else getattr(element, key)
            setattr(
                element,
                key,
                to_id(value) if isinstance(now, DB.ElementId) else type(now)("" if value is None else value),
            )
        else:
            parameter = self._noted("value", find_parameter(element, key, self.name))
            storage = parameter.StorageType
            if storage == DB.StorageType.ElementId:
                parameter.Set(to_id(value))
            elif storage == DB.StorageType.String:
                parameter.Set(value or "")
            else:
                parameter.Set(float(value) if storage == DB.StorageType.Double else int(value))

    def _noted(self, hook, *given):
        # type: (str, Any) -> Any
        """A revert has a record of its own, unless records are switched off."""
        note = self.names.get("__note_%s__" % hook)
        return note(*given) if note else given[-1]


def stale_in_central():
    # type: () -> tuple[Any, Any]
    return (DB.ModelUpdatesStatus.UpdatedInCentral, DB.ModelUpdatesStatus.DeletedInCentral)


def move(doc, element, place):
    # type: (Any, Any, list[Any]) -> None
    now = read_other(element, PLACE)[0]
    turn = turn_between(now, place)
    if not is_same(turn, 0.0):
        axis = DB.Line.CreateBound(point(now[1:4]), point(now[1:3] + [now[3] + 1]))
        DB.ElementTransformUtils.RotateElement(doc, element.Id, axis, turn)
        now = read_other(element, PLACE)[0]
    shift = shift_between(now, place)
    if shift is None:
        if place[0] != "line":
            raise ValueError("Its curve had another shape.")
        element.Location.Curve = DB.Line.CreateBound(point(place[1:4]), point(place[4:7]))
    elif not is_same(shift, [0.0] * 3):
        DB.ElementTransformUtils.MoveElement(doc, element.Id, point(shift))


def turn_between(one, other):
    # type: (list[Any], list[Any]) -> float
    """About the vertical. A line of the same length is turned and not drawn anew, so that what it hosts goes along."""
    angles = [0.0, 0.0]
    if one[0] == other[0] == "point":
        angles = [one[4], other[4]]
    elif one[0] == other[0] == "line":
        spans = [(each[4] - each[1], each[5] - each[2]) for each in (one, other)]
        if is_same(math.hypot(*spans[0]), math.hypot(*spans[1])):
            angles = [math.atan2(across, along) for along, across in spans]
    return (angles[1] - angles[0] + math.pi) % (2 * math.pi) - math.pi


def point(numbers):
    # type: (list[Any]) -> Any
    return DB.XYZ(*[float(each) for each in numbers])
