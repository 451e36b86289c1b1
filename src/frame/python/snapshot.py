"""What is compared of an element, before and after a dry run."""

import os
from collections import OrderedDict

from .values import DB, TEXT, attempt, id_value

MAX_VALUE_LENGTH = 200
LOCATION = "(location)"


def snapshot(element):
    """Maps a key to (name, exact value, value as displayed, whether a script can set it)."""
    values = {}
    for parameter in element.Parameters:
        try:
            values[id_value(parameter.Id), parameter.Definition.Name] = read_parameter(parameter)
        except Exception:
            continue
    place = attempt(lambda: place_of(element))
    values[LOCATION] = (LOCATION, place, place, False)
    pinned = attempt(lambda: bool(element.Pinned))
    values["pinned"] = ("(pinned)", pinned, "yes" if pinned else "no", True)
    return values


def read_parameter(parameter):
    storage = parameter.StorageType
    if not parameter.HasValue:
        exact = shown = None
    elif storage == DB.StorageType.String:
        exact = shown = parameter.AsString() or None
    else:
        shown = parameter.AsValueString()
        if storage == DB.StorageType.Double:
            exact = round(parameter.AsDouble(), 9)
        else:
            exact = parameter.AsInteger() if storage == DB.StorageType.Integer else id_value(parameter.AsElementId())
    return (parameter.Definition.Name, exact, shown, not parameter.IsReadOnly)


def place_of(element):
    location = element.Location
    if isinstance(location, DB.LocationCurve):
        return "%s to %s ft" % (point_text(location.Curve.GetEndPoint(0)), point_text(location.Curve.GetEndPoint(1)))
    if not isinstance(location, DB.LocationPoint):
        return None
    turn = isinstance(element, DB.FamilyInstance) and attempt(lambda: round(location.Rotation, 4))
    return "%s ft%s" % (point_text(location.Point), ", turned %s rad" % turn if turn else "")


def point_text(point):
    return "(%s)" % ", ".join("%.10g" % (round(value, 4) + 0.0) for value in (point.X, point.Y, point.Z))


def compare(before, after):
    """The values that differ, those that a script can set first, and whether there is one of those."""
    rows = []
    for key in set(before) | set(after):
        name, _, _, settable = after.get(key) or before[key]
        old, new = [side.get(key, (name, None, None))[1:3] for side in (before, after)]
        if old[0] != new[0]:
            # Rounding for display can hide a small change.
            texts = excerpts([exact if shown is None or old[1] == new[1] else shown for exact, shown in (old, new)])
            rows.append((not settable, name, OrderedDict([("name", name), ("before", texts[0]), ("after", texts[1])])))
    rows.sort(key=lambda row: row[:2])
    return [row[2] for row in rows], any(not row[0] for row in rows)


def excerpts(values):
    """Long values are cut around the place where they first differ."""
    texts = [None if value is None else TEXT(value) for value in values]
    same = len(os.path.commonprefix([text or "" for text in texts]))
    start = same - MAX_VALUE_LENGTH // 4 if same >= MAX_VALUE_LENGTH else 0
    end = start + MAX_VALUE_LENGTH
    return [text and ("..." if start else "") + text[start:end] + ("..." if len(text) > end else "") for text in texts]
