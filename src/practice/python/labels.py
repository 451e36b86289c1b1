"""The groups that parameters are listed in, and the English labels of things."""

from __future__ import annotations

import re
from typing import ClassVar

from . import names
from .categories import category_named
from .errors import NotSimulatedError
from .host import ask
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


def _camel_case(name: str) -> str:
    return name.title().replace("_", "")


_BUILT_INS = {
    ForgeTypeId(f"autodesk.revit.parameter:{name[0].lower()}{_camel_case(name)[1:]}-1.0.0"): name
    for name in names.ENUMS["DB.BuiltInParameter"]["values"]
}


class ParameterTypeId(NetObject):
    """One for each simulated `BuiltInParameter`."""

    _constants: ClassVar = {_camel_case(name): type_id for type_id, name in _BUILT_INS.items()}


def built_in_name(type_id: ForgeTypeId) -> str:
    if type_id not in _BUILT_INS:
        raise NotSimulatedError(f"The parameter {type_id.TypeId}")
    return _BUILT_INS[type_id]


class LabelUtils(NetObject):
    @staticmethod
    def GetLabelFor(builtInParam: BuiltInParameter) -> str:
        label = ask("application", "builtInLabel", str(builtInParam))
        if label is None:
            raise NotSimulatedError(f"The label of {builtInParam}")
        return label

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
