"""The functions of pyRevit's `revit.query` and `revit.units` that scripts and `run_automation` use most."""

import math
import re
from types import SimpleNamespace

from .collectors import FilteredElementCollector
from .documents import Document, active_document
from .elements import Element
from .enums import Enum
from .net import revit_type
from .parameters import Parameter
from .units import NUMBER, read_length


class PyRevitException(Exception):
    __module__ = "pyrevit"


def parse_length(value: float | str) -> float:
    if not isinstance(value, str):
        return float(value)
    if (feet := read_length(value)) is None:
        raise PyRevitException(f"""{value!r} is not a length. Write it like 900mm, 2.5m or 3'-6".""")
    return feet


def parse_slope(value: float | str) -> float:
    if not isinstance(value, str):
        return float(value)
    if angle := re.fullmatch(rf"({NUMBER}) *deg(?:rees)?", value.strip()):
        return math.tan(math.radians(float(angle[1])))
    ratio = re.fullmatch(rf"({NUMBER}) *(?:[:/]| in ) *({NUMBER})", value.strip())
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


def get_elements_by_class(element_class: type, doc: Document | None = None) -> list[Element]:
    return list(
        FilteredElementCollector(doc or active_document()).OfClass(element_class).WhereElementIsNotElementType()
    )


def get_types_by_class(type_class: type, doc: Document | None = None) -> list[Element]:
    return list(FilteredElementCollector(doc or active_document()).OfClass(type_class).WhereElementIsElementType())


def get_sheets(doc: Document | None = None) -> list[Element]:
    return get_elements_by_class(revit_type("DB.ViewSheet"), doc)


def get_name(element: Element) -> str:
    return element.Name


def get_type(element: Element) -> Element | None:
    return element.Document.GetElement(element.GetTypeId())


def get_param(element: Element, param_name: str, default: object = None) -> object:
    return element.LookupParameter(param_name) or default


def get_param_value(targetparam: Parameter) -> object:
    return getattr(targetparam, f"As{targetparam.StorageType}")()


def get_project_info(doc: Document | None = None) -> SimpleNamespace:
    info = (doc or active_document()).ProjectInformation
    names = {"name": "Name", "number": "Number", "address": "Address", "author": "Author", "status": "Status"}
    names |= {"client_name": "ClientName", "building_name": "BuildingName", "issue_date": "IssueDate"}
    return SimpleNamespace(**{name: getattr(info, member) for name, member in names.items()})
