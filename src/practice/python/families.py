"""Loadable families, their types and their instances."""

from __future__ import annotations

import math
from collections.abc import Callable

from .boxes import Transform, to_transform
from .categories import category_named
from .elements import Element
from .enums import member
from .errors import NotSimulatedError
from .host import current
from .ids import id_list
from .members import Indexer
from .net import revit_type
from .stored import always
from .xyz import XYZ, to_xyz

_PLACEMENTS = {
    "OST_Doors": "OneLevelBasedHosted",
    "OST_Windows": "OneLevelBasedHosted",
    "OST_Columns": "TwoLevelsBased",
    "OST_StructuralColumns": "TwoLevelsBased",
    "OST_StructuralFraming": "CurveDrivenStructural",
}


class Family(Element):
    IsInPlace = always("bool", False, "Family.IsInPlace")
    IsEditable = always("bool", True, "Family.IsEditable")
    IsUserCreated = always("bool", True)

    @property
    def FamilyCategory(self) -> Category:
        return category_named(self._ask("field", "category"))

    @property
    def FamilyPlacementType(self) -> FamilyPlacementType:
        category = self._ask("field", "category")
        self._ask("note", "measured", "Family.FamilyPlacementType")
        usual = "ViewBased" if category.endswith(("Tags", "TitleBlocks")) else "OneLevelBased"
        return member("FamilyPlacementType", _PLACEMENTS.get(category, usual))

    @property
    def FamilyCategoryId(self) -> ElementId:
        return self.FamilyCategory.Id

    def GetFamilySymbolIds(self) -> ISet[ElementId]:
        self._ask("note", "partial", "types, families and materials that are not in use")
        return id_list(self._ask("ownedBy", "familyId"))


class FamilySymbol(revit_type("DB.InsertableObject")):
    IsActive = always("bool", True)

    @property
    def Family(self) -> Family:
        return self._related("familyId")

    def Activate(self) -> None:
        self.Document._ask("requireTransaction")


class Instance(Element):
    def GetTransform(self) -> Transform:
        location = self._ask("location")
        if "point" not in (location or ()):
            raise NotSimulatedError("The transform of an instance that is not placed at a point")
        cos, sin = math.cos(location["rotation"]), math.sin(location["rotation"])
        return to_transform(to_xyz(location["point"]), [XYZ(cos, sin, 0), XYZ(-sin, cos, 0), XYZ.BasisZ])

    def GetTotalTransform(self) -> Transform:
        return self.GetTransform()


class FamilyInstance(Instance):
    SuperComponent = always("Element", None, "which families are nested")

    def _by_phase(self, find: Callable[[Phase], Room | None]) -> Room | Indexer | None:
        """IronPython sees only the overload that takes a phase."""
        return Indexer(find) if current.engine == "ironpython" else find(self.Document.Phases[0])

    def _is_flipped(self, name: str) -> bool:
        return bool(self._get(name, "whether an instance is flipped or mirrored"))

    def _flip(self, name: str) -> bool:
        if not self.CanFlipFacing:
            return False
        self._put(name, not self._get(name))
        self._ask("forgetShape", "flipping an instance")
        return True

    def _direction(self, axis: XYZ, name: str) -> XYZ:
        self._ask("note", "measured", "the facing and hand of instances")
        return -axis if self._get(name) else axis

    @property
    def Symbol(self) -> FamilySymbol:
        return self._related("typeId")

    @Symbol.setter
    def Symbol(self, value: FamilySymbol) -> None:
        self.ChangeTypeId(value.Id)

    @property
    def Host(self) -> Element:
        return self.Document._element(self._ask("host"))

    @property
    def StructuralType(self) -> StructuralType:
        kinds = {
            "OST_StructuralFraming": "Beam",
            "OST_StructuralColumns": "Column",
            "OST_StructuralFoundation": "Footing",
        }
        return member("StructuralType", kinds.get(self._ask("category"), "NonStructural"))

    @property
    def FacingOrientation(self) -> XYZ:
        return self._direction(self.GetTransform().BasisY, "FacingFlipped")

    @property
    def HandOrientation(self) -> XYZ:
        return self._direction(self.GetTransform().BasisX, "HandFlipped")

    @property
    def FacingFlipped(self) -> bool:
        return self._is_flipped("FacingFlipped")

    @property
    def HandFlipped(self) -> bool:
        return self._is_flipped("HandFlipped")

    @property
    def Mirrored(self) -> bool:
        return self.FacingFlipped != self.HandFlipped

    @property
    def CanFlipFacing(self) -> bool:
        return self._ask("category") in ("OST_Doors", "OST_Windows")

    @property
    def CanFlipHand(self) -> bool:
        return self.CanFlipFacing

    def flipFacing(self) -> bool:
        return self._flip("FacingFlipped")

    def flipHand(self) -> bool:
        return self._flip("HandFlipped")

    def GetSubComponentIds(self) -> ICollection[ElementId]:
        self._ask("note", "missing", "which families are nested")
        return id_list([])

    @property
    def FromRoom(self) -> Room:
        return self._by_phase(self.get_FromRoom)

    @property
    def ToRoom(self) -> Room:
        return self._by_phase(self.get_ToRoom)

    @property
    def Room(self) -> Room:
        return self._by_phase(self.get_Room)

    def get_Room(self, phase: Phase) -> Room:
        return self.Document._element(self._ask("roomBeside", 0))

    def get_FromRoom(self, phase: Phase) -> Room:
        return self.Document._element(self._ask("roomBeside", -1))

    def get_ToRoom(self, phase: Phase) -> Room:
        return self.Document._element(self._ask("roomBeside", 1))
