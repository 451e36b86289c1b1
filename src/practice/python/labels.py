"""The groups that parameters are listed in, and the English labels of things."""

from __future__ import annotations

import re

from .categories import category_named
from .net import NetObject
from .units import ForgeTypeId, constants

_GROUPS = {
    "Constraints": "Constraints",
    "Construction": "Construction",
    "Geometry": "Dimensions",
    "Graphics": "Graphics",
    "IdentityData": "Identity Data",
    "Ifc": "IFC Parameters",
    "Materials": "Materials and Finishes",
    "Phasing": "Phasing",
    "Structural": "Structural",
    "Text": "Text",
    "Data": "Data",
}

# The first that matches a built-in parameter's name is its group.
_BUILT_IN_GROUPS = {
    "^(ELEM|SYMBOL)_|HEAD_HEIGHT": "Other",
    "^IFC": "IFC Parameters",
    "PHASE": "Phasing",
    "STRUCTURAL": "Structural",
    "FUNCTION|ATTR_WIDTH|DEFAULT_THICKNESS": "Construction",
    "LEVEL|OFFSET|SILL|ELEVATION|^WALL_": "Constraints",
    "AREA|VOLUME|PERIMETER|LENGTH|WIDTH|HEIGHT|THICKNESS|STAIRS": "Dimensions",
    "": "Identity Data",
}

_IDS = {name: ForgeTypeId(f"autodesk.parameter.group:{name[0].lower()}{name[1:]}-1.0.0") for name in _GROUPS}

constants("DB.GroupTypeId", _IDS)


def group_of(facts: dict) -> ForgeTypeId:
    """A set that is none of Revit's groups counts as Other, whose id is empty."""
    name = next(iter(facts.get("builtIn", ())), None)
    label = (
        next(group for pattern, group in _BUILT_IN_GROUPS.items() if re.search(pattern, name))
        if name
        else facts.get("group")
    )
    return next((_IDS[each] for each in _GROUPS if _GROUPS[each] == label), ForgeTypeId())


class LabelUtils(NetObject):
    @staticmethod
    def GetLabelFor(builtInCategory: BuiltInCategory) -> str:
        return category_named(str(builtInCategory)).Name

    @staticmethod
    def GetLabelForGroup(groupTypeId: ForgeTypeId) -> str:
        return next((label for name, label in _GROUPS.items() if _IDS[name] == groupTypeId), "Other")

    @staticmethod
    def GetLabelForUnit(unitTypeId: ForgeTypeId) -> str:
        return _words(unitTypeId)

    @staticmethod
    def GetLabelForSpec(specTypeId: ForgeTypeId) -> str:
        return {"Spec.string": "Text", "Spec.bool": "Yes/No", "Spec.int64": "Integer"}.get(
            _words(specTypeId), _words(specTypeId)
        )


def _words(type_id: ForgeTypeId) -> str:
    return re.sub("(?=[A-Z])", " ", type_id._unversioned().rpartition(":")[2]).capitalize()
