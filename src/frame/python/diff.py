"""Values before and after a dry run. The script runs once, inside a group of ours: we read what it changed, roll the
group back, and read the same elements again."""

import time
from collections import OrderedDict

from .changes import Changes
from .snapshot import LOCATION, compare, snapshot
from .values import DB, attempt, id_value, summary_of

MAX_COMPARED = 1000
MAX_LISTED = 100
MAX_VALUES = 20
MAX_READING_S = 20


def start(run, limits):
    doc = run.names["doc"]
    if doc is None:
        return no_diff(run, "No document is open.")
    changes = Changes(doc)
    try:
        group = open_group(run, doc)
        stop_listening = run.listen(changes.record)
    except Exception as error:
        return no_diff(run, "Revit would not let the changes be followed: %s" % error)

    def report():
        try:
            stop_listening()
            if changes.error:
                raise changes.error
            run.extras["diff"] = read_diff(run, changes, group, limits["timeout_s"])
        except Exception as error:
            no_diff(run, "Reading the values failed: %s" % error)

    return report


def no_diff(run, reason):
    run.extras["diff"] = {"unavailable": reason}


def open_group(run, doc):
    group = DB.TransactionGroup(doc, "Before and after")

    def end():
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


def read_diff(run, changes, group, timeout_s):
    doc, held, now = changes.doc, held_ids(run.names), time.time()
    spare_s = min(MAX_READING_S, run.started + timeout_s * 0.8 - now)
    if spare_s <= 0:
        return {"unavailable": "The script left no time to read them. Raise the timeout."}

    def in_order(ids):
        return sorted(ids, key=lambda number: (number not in held, number))[:MAX_COMPARED]

    described = changes.describe()
    rows = [row_of(changes.summary(changes.added[number]), "added") for number in in_order(changes.added)]
    after = OrderedDict()
    for number in in_order(changes.modified):
        # The other half is for reading them again.
        if time.time() > now + spare_s / 2:
            break
        element = doc.GetElement(changes.modified[number])
        if element is not None:
            after[number] = (summary_of(element), snapshot(element), host_of(element))
    group.RollBack()
    run.extras["changes"] = described

    def follows_host(number, host, ids):
        return number not in held and host in ids

    for number, (summary, values, host) in after.items():
        differences, was_set = compare(snapshot(doc.GetElement(changes.modified[number])), values)
        moved = any(each["name"] == LOCATION for each in differences) and not follows_host(number, host, changes.modified)
        rows.append(row_of(summary, "modified", was_set or moved, differences[:MAX_VALUES]))
    for number in in_order(changes.deleted):
        element_id = changes.deleted[number]
        is_own = not follows_host(number, host_of(doc.GetElement(element_id)), changes.deleted)
        rows.append(row_of(changes.summary(element_id), "deleted", is_own))

    rows.sort(key=lambda row: (not row["touched"], row["id"] not in held, not row["values"]))
    diff = OrderedDict([("total", len(changes.added) + len(changes.modified) + len(changes.deleted)), ("elements", rows[:MAX_LISTED])])
    if len(after) < len(changes.modified):
        diff["note"] = "Only %d of the %d modified elements were compared." % (len(after), len(changes.modified))
    return diff


def row_of(summary, change, touched=True, values=()):
    """What is added or deleted without a category is Revit's own bookkeeping."""
    category = summary.get("category")
    touched = touched and (change == "modified" or category is not None)
    facts = [("id", summary["id"]), ("change", change), ("touched", touched), ("category", category)]
    return OrderedDict(facts + [("name", summary.get("name")), ("values", values)])


def host_of(element):
    return attempt(lambda: id_value(element.Host.Id)) if isinstance(element, DB.FamilyInstance) else None


def held_ids(names):
    """The elements that the script's variables and inputs name."""
    held = set()
    for value in list(names.values()):
        items = list(value.values()) if isinstance(value, dict) else value if isinstance(value, (list, tuple, set)) else [value]
        for item in items:
            if isinstance(item, (DB.Element, DB.ElementId)):
                held.add(attempt(lambda: id_value(item.Id if isinstance(item, DB.Element) else item)))
            elif isinstance(item, int):
                held.add(item)
    return held
