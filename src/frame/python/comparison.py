"""Which of an element's values differ, and which of those are the script's own doing rather than Revit's."""

from .readings import EMPTY, FLIPS, PLACE, TYPE, UNKNOWN, is_same
from .values import TEXT

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


def differences(before, after, written, is_handled, is_trusted):
    # type: (dict[Any, Any], dict[Any, Any], Any, bool, bool) -> list[list[Any]]
    """Rows of [key, is the script's own, reading before, reading after].

    `written` holds the keys that the script set by name. `is_handled`: it called or assigned something on the element.
    `is_trusted`: with no better sign, take whatever can be set for its doing.
    """
    rows = []
    for key in set(before) | set(after):
        old, new = before.get(key, EMPTY), after.get(key, EMPTY)
        if not is_same(old[0], new[0]) and (new is not UNKNOWN or key in written):
            rows.append([key, key in written, old, new])
    if len(rows) == 1 and rows[0][1]:
        return rows
    rows = [row for row in rows if not is_repeat(row, rows)]
    # A new type renames its instance, and may bring other parameters with it.
    if any([row[0] == TYPE for row in rows]):
        rows = [row for row in rows if row[0] != "Name" or row[1]]
    for row in rows:
        key, _, old, new = row
        # Regeneration computes numbers. It does not type text, or choose types.
        is_chosen = key in (TYPE, "Pinned") or (key != "Name" and TEXT in (type(old[0]), type(new[0])))
        row[1] = row[1] or (is_chosen and new[2] and key in before) or (is_handled and key in FLIPS)
    if (is_handled or is_trusted) and not any([row[1] for row in rows]):
        has_moved = any([row[0] == PLACE for row in rows])
        for row in rows:
            row[1] = row[0] == PLACE if has_moved and is_handled else row[3][2]
    return rows


def is_repeat(row, rows):
    # type: (list[Any], list[list[Any]]) -> bool
    """Many properties are a parameter under another name. Of the two, the one that can be set stays."""
    key, is_own, old, new = row
    for other in rows:
        is_twin = (
            is_property(other[0]) != is_property(key) and is_same(other[2][0], old[0]) and is_same(other[3][0], new[0])
        )
        if is_twin and (other[3][2] if is_property(key) else not new[2]):
            other[1] = other[1] or is_own
            return True
    return False


def is_property(key):
    # type: (Any) -> bool
    return isinstance(key, TEXT) and key not in (TYPE, PLACE, "Pinned") + FLIPS
