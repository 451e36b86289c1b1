"""Revit's values as plain data, by the rules that pyRevit has for `result`."""

import json
import re
import sys
from collections import OrderedDict

from Autodesk.Revit import DB

TEXT = type(u"")
NET_INTEGERS = ("Byte", "Int16", "Int32", "Int64", "UInt16", "UInt32", "UInt64")
NET_FLOATS = ("Single", "Double")


def plain(value):
    """Reads all that the value refers to now, since a rollback or a close makes elements unreadable."""
    return json.loads(json.dumps(value, default=convert, ensure_ascii=False), object_pairs_hook=OrderedDict)


def ascii_json(value):
    """IronPython 2.7's own escaping fails on accents."""
    text = json.dumps(value, default=convert, ensure_ascii=sys.version_info[0] > 2)
    return re.sub(r"[^ -~]", lambda found: "\\u%04x" % ord(found.group()), text)


def convert(value):
    kind = type(value).__name__
    if kind in NET_INTEGERS:
        return int(value)
    if kind in NET_FLOATS:
        return float(value)
    if isinstance(value, DB.ElementId):
        return id_value(value)
    if isinstance(value, DB.Element):
        return summary_of(value)
    if isinstance(value, DB.XYZ):
        return [value.X, value.Y, value.Z]
    if hasattr(value, "Keys") and hasattr(value, "Values"):
        return dict((TEXT(key), value[key]) for key in value.Keys)
    return list(value) if hasattr(value, "__iter__") else TEXT(value)


def id_value(element_id):
    """`Value` came with Revit 2024, and `IntegerValue` went with 2026."""
    return int(element_id.Value if hasattr(element_id, "Value") else element_id.IntegerValue)


def summary_of(element):
    return {"id": id_value(element.Id), "category": category_of(element), "name": name_of(element), "class": type(element).__name__}


def category_of(element):
    return attempt(lambda: element.Category.Name)


def name_of(element):
    # IronPython cannot read `Name` on a type, which hides the getter.
    return attempt(lambda: element.Name) or attempt(lambda: DB.Element.Name.__get__(element))


def attempt(read):
    try:
        return read()
    except Exception:
        return None
