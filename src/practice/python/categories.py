from __future__ import annotations

import re
from functools import cache
from typing import Any

from . import names
from .enums import enum_type, member
from .errors import NotSimulatedError
from .host import note
from .ids import RevitSet, to_id
from .net import make, revit_type
from .stored import always

BuiltInCategory = enum_type("DB.BuiltInCategory")

_ANNOTATIONS = {
    "OST_Levels",
    "OST_Grids",
    "OST_Dimensions",
    "OST_TextNotes",
    "OST_TitleBlocks",
    "OST_GenericAnnotation",
    *(f"OST_{name}" for name in "Viewports CLines Sections Elev Callouts RevisionClouds ScheduleGraphics".split()),
}
_WITHOUT_MATERIALS = re.compile(
    "Room|Spaces|Areas|Lines|Sheets|Schedule|Materials|Project|RvtLinks|Point|Curves|Conduit|Cable|Detail"
)
_INTERNAL = {"OST_Views", "OST_Phases", "OST_IOSModelGroups", "OST_IOSDetailGroups", "OST_Revisions", "OST_Schedules"}


class Category(revit_type("DB.APIObject")):
    Id: ElementId
    Name: str
    BuiltInCategory: BuiltInCategory
    Parent = always("Category", None)

    @property
    def AllowsBoundParameters(self) -> bool:
        return str(self.CategoryType) == "Model" or self.Name in ("Levels", "Grids", "Views")

    @property
    def HasMaterialQuantities(self) -> bool:
        return str(self.CategoryType) == "Model" and not _WITHOUT_MATERIALS.search(str(self.BuiltInCategory))

    @property
    def SubCategories(self) -> CategoryNameMap:
        note("absent", "subcategories or line styles")
        return make(Categories, _items=[])

    @property
    def CategoryType(self) -> CategoryType:
        name = str(self.BuiltInCategory)
        is_annotation = name in _ANNOTATIONS or name.endswith("Tags")
        return member("CategoryType", "Annotation" if is_annotation else "Internal" if name in _INTERNAL else "Model")

    @staticmethod
    def GetCategory(document: Document, categoryId: BuiltInCategory) -> Category:
        return category_named(str(categoryId))

    @staticmethod
    def GetCategory(document: Document, categoryId: ElementId) -> Category:
        return category_named(category_name(categoryId))


class Categories(RevitSet, revit_type("DB.CategoryNameMap")):
    """Only those that an IFC file can fill."""

    def __getitem__(self, key: BuiltInCategory | str) -> Category:
        return self.get_Item(key)

    def get_Item(self, categoryId: BuiltInCategory) -> Category:
        return category_named(str(categoryId))

    def get_Item(self, name: str) -> Category:
        for category in self._items:
            if category.Name == name:
                return category
        raise NotSimulatedError(f'A category called "{name}"')


class Settings(revit_type("DB.APIObject")):
    @property
    def Categories(self) -> Categories:
        return make(Categories, _items=[category_named(name) for name in names.CATEGORIES])


def category_name(category: ElementId | BuiltInCategory) -> str:
    value = category.value__ if isinstance(category, BuiltInCategory) else category.Value
    return BuiltInCategory._names.get(value, ["INVALID"])[0]


@cache
def category_named(name: str | None) -> Any:
    if not name or name == "INVALID":
        return None
    if name not in names.CATEGORIES:
        raise NotSimulatedError(f"The category {name}")
    built_in = getattr(BuiltInCategory, name)
    return make(Category, Id=to_id(int(built_in)), Name=names.CATEGORIES[name]["name"], BuiltInCategory=built_in)
