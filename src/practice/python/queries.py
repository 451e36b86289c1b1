"""The four functions of pyRevit's library that `run_automation` calls by name."""

import math
import re

from .collectors import FilteredElementCollector
from .documents import Document, active_document
from .elements import Element
from .enums import Enum
from .net import revit_type

_NUMBER = r"\d+(?:\.\d+)?"
_FEET_PER = {"mm": 1 / 304.8, "cm": 1 / 30.48, "m": 1 / 0.3048}


class PyRevitException(Exception):
    __module__ = "pyrevit"


def parse_length(value: float | str) -> float:
    if not isinstance(value, str):
        return float(value)
    text = value.strip()
    sign, rest = (-1, text[1:]) if text.startswith("-") else (1, text)
    if metric := re.fullmatch(rf"({_NUMBER}) *([mc]?m)", rest):
        return sign * float(metric[1]) * _FEET_PER[metric[2]]
    imperial = re.fullmatch(rf"""(?:({_NUMBER}) *'[ -]*)?(?:({_NUMBER}(?![\d/]))? *(?:(\d+)/([1-9]\d*))? *")?""", rest)
    if not imperial or not any(imperial.groups()):
        raise PyRevitException(f"""{value!r} is not a length. Write it like 900mm, 2.5m or 3'-6".""")
    feet, inches, numerator, denominator = (float(part or 0) for part in imperial.groups())
    return sign * (feet + (inches + numerator / (denominator or 1)) / 12)


def parse_slope(value: float | str) -> float:
    if not isinstance(value, str):
        return float(value)
    if angle := re.fullmatch(rf"({_NUMBER}) *deg(?:rees)?", value.strip()):
        return math.tan(math.radians(float(angle[1])))
    ratio = re.fullmatch(rf"({_NUMBER}) *(?:[:/]| in ) *({_NUMBER})", value.strip())
    if not ratio or not float(ratio[2]):
        raise PyRevitException(f"{value!r} is not a slope. Write it like 1:12 or 30deg.")
    return float(ratio[1]) / float(ratio[2])


def find_level(name: str, doc: Document | None = None) -> Element:
    levels = {
        level.Name: level
        for level in FilteredElementCollector(doc or active_document()).OfClass(revit_type("DB.Level"))
    }
    if name not in levels:
        raise PyRevitException(f"There is no level {name!r}. The levels are: {', '.join(levels)}.")
    return levels[name]


def get_elements_by_categories(categories: list[Enum], doc: Document | None = None) -> list[Element]:
    collectors = (
        FilteredElementCollector(doc or active_document()).OfCategory(category) for category in set(categories)
    )
    return sorted(
        (element for each in collectors for element in each.WhereElementIsNotElementType()),
        key=lambda element: element._id,
    )
