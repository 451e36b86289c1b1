from __future__ import annotations

from functools import cache, lru_cache
from typing import Any

from . import names
from .boxes import to_box
from .categories import category_named
from .errors import NotSimulatedError
from .generics import net_list
from .host import ask
from .ids import id_list, to_id
from .labels import built_in_name
from .net import Disposable, NetObject, make, revit_type
from .parameters import Layout, Parameter, ParameterMap, ParameterSet, require_simulated
from .placement import Location, LocationCurve, LocationPoint
from .stored import always, setting


class Element(Disposable, NetObject):
    """As in Revit, each look-up gives a new object, so `==` is false: compare ids."""

    Document: Document
    _id: int
    _layout_id: int
    Pinned = setting("Pinned", "bool", False, "Element.Pinned")
    GroupId = always("ElementId", None, "groups")
    AssemblyInstanceId = always("ElementId", None, "assemblies")
    DesignOption = always("DesignOption", None, "design options")

    def _ask(self, name: str, *arguments: object) -> Any:
        return ask("element", name, self.Document._key, self._id, *arguments)

    def _related(self, field: str) -> Any:
        return self.Document._element(self._ask("field", field))

    def _layout(self) -> Layout:
        shared = _layout_cell(self._layout_id)
        if not shared:
            shared.append(Layout(self._ask("layout")))
        return shared[0]

    def _get(self, name: str, unknown: str | None = None) -> Any:
        return self._ask("setting", name, unknown)

    def _put(self, name: str, value: object) -> None:
        self._ask("setSetting", name, value)

    def _built_in(self, name: str) -> Parameter | None:
        return self.get_Parameter(getattr(revit_type("DB.BuiltInParameter"), name))

    def _required(self, name: str) -> Parameter:
        parameter = self._built_in(name)
        if parameter is None:
            raise NotSimulatedError(f"{name} of a {type(self).__name__}")
        return parameter

    def _phase(self, name: str) -> ElementId:
        parameter = self._built_in(name)
        return parameter.AsElementId() if parameter else to_id(None)

    @property
    def Id(self) -> ElementId:
        return to_id(self._ask("field", "id"))

    @property
    def UniqueId(self) -> str:
        return self._ask("field", "uniqueId")

    @property
    def IsValidObject(self) -> bool:
        return self.Document.IsValidObject and self.Document._element(self._id) is not None

    @property
    def Name(self) -> str:
        return self._ask("field", "name")

    @Name.setter
    def Name(self, value: str) -> None:
        self._ask("rename", value)

    @property
    def Category(self) -> Category:
        return category_named(self._ask("category"))

    @property
    def LevelId(self) -> ElementId:
        return to_id(self._ask("field", "levelId"))

    @property
    def Location(self) -> Location:
        location = self._ask("location")
        if location is None:
            return (
                make(Location, _element=self) if self._ask("isDrawn") and self._ask("category") != "OST_Rooms" else None
            )
        return make(LocationPoint if "point" in location else LocationCurve, _element=self)

    @property
    def ViewSpecific(self) -> bool:
        return self.OwnerViewId.Value != -1

    @property
    def OwnerViewId(self) -> ElementId:
        return to_id(self._ask("field", "ownerViewId"))

    @property
    def WorksetId(self) -> WorksetId:
        return revit_type("DB.WorksetId")(self._ask("workset"))

    @property
    def CreatedPhaseId(self) -> ElementId:
        return self._phase("PHASE_CREATED")

    @CreatedPhaseId.setter
    def CreatedPhaseId(self, value: ElementId) -> None:
        self._required("PHASE_CREATED").Set(value)

    @property
    def DemolishedPhaseId(self) -> ElementId:
        return self._phase("PHASE_DEMOLISHED")

    @DemolishedPhaseId.setter
    def DemolishedPhaseId(self, value: ElementId) -> None:
        self._required("PHASE_DEMOLISHED").Set(value)

    @property
    def Parameters(self) -> ParameterSet:
        return make(ParameterSet, _items=self.GetOrderedParameters()._items)

    @property
    def ParametersMap(self) -> ParameterMap:
        return make(ParameterMap, _items=self.GetOrderedParameters()._items)

    def GetOrderedParameters(self) -> IList[Parameter]:
        layout = self._layout()
        return net_list(Parameter, [layout.parameter(self, slot) for slot in layout.listed])

    def GetParameters(self, name: str) -> IList[Parameter]:
        layout = self._layout()
        return net_list(Parameter, [layout.parameter(self, slot) for slot in layout.by_name.get(name, ())])

    def LookupParameter(self, name: str) -> Parameter:
        layout = self._layout()
        if name not in layout.by_name:
            self._ask("lacks", name)
        return layout.parameter(self, layout.by_name.get(name, [None])[0])

    def get_Parameter(self, parameterId: BuiltInParameter) -> Parameter:
        layout = self._layout()
        slot = layout.by_id.get(parameterId.value__)
        if slot is None:
            require_simulated(parameterId.value__)
        return layout.parameter(self, slot)

    def get_Parameter(self, definition: Definition) -> Parameter:
        layout = self._layout()
        return layout.parameter(self, layout.by_id.get(definition.Id.Value))

    def get_Parameter(self, guid: Guid) -> Parameter:
        raise NotSimulatedError("Finding a shared parameter by its GUID, which IFC does not keep,")

    def get_BoundingBox(self, view: View | None) -> BoundingBoxXYZ:
        box = self._ask("boundingBox")
        return box and to_box(box)

    def get_Geometry(self, options: Options) -> GeometryElement:
        if not self._ask("isDrawn"):
            return None
        return make(
            revit_type("DB.GeometryElement"), _solids=[make(revit_type("DB.Solid"), Volume=float(self._ask("volume")))]
        )

    def GetParameter(self, parameterTypeId: ForgeTypeId) -> Parameter:
        return self._built_in(built_in_name(parameterTypeId))

    def GetTypeId(self) -> ElementId:
        return to_id(self._ask("field", "typeId"))

    def CanHaveTypeAssigned(self) -> bool:
        return self.GetTypeId().Value > 0

    def GetValidTypes(self) -> ICollection[ElementId]:
        return id_list(self._ask("validTypes") if self.CanHaveTypeAssigned() else [])

    def IsValidType(self, typeId: ElementId) -> bool:
        return typeId in self.GetValidTypes()

    def ChangeTypeId(self, typeId: ElementId) -> ElementId:
        self._ask("changeType", typeId.Value)
        return to_id(None)

    def GetMaterialIds(self, returnPaintMaterials: bool) -> ICollection[ElementId]:
        return id_list([] if returnPaintMaterials else self._ask("materialIds"))

    def GetMaterialArea(self, materialId: ElementId, usePaintMaterial: bool) -> float:
        return 0.0 if usePaintMaterial else float(self._ask("materialQuantity", materialId.Value, "AREA"))

    def GetMaterialVolume(self, materialId: ElementId) -> float:
        return float(self._ask("materialQuantity", materialId.Value, "VOLUME"))

    def GetDependentElements(self, filter: ElementFilter | None) -> IList[ElementId]:
        ids = id_list(self._ask("dependents"))
        return (
            ids if filter is None else id_list(each.Value for each in ids if filter.PassesFilter(self.Document, each))
        )

    def HasPhases(self) -> bool:
        return self._built_in("PHASE_CREATED") is not None

    def IsHidden(self, pView: View) -> bool:
        return pView._ask("isHidden", self._id)

    def CanBeHidden(self, pView: View) -> bool:
        return self._ask("isDrawn") or self.ViewSpecific


class ElementType(Element):
    @property
    def FamilyName(self) -> str:
        return self._ask("field", "familyName") or ""

    def GetSimilarTypes(self) -> ICollection[ElementId]:
        return id_list(self._ask("validTypes"))

    def Duplicate(self, name: str) -> ElementType:
        return self.Document._element(self._ask("duplicateType", name))


def to_element(document: Document, reference: tuple[int, str, int]) -> Element:
    element_id, class_name, layout_id = reference
    element = object.__new__(_element_class(class_name))
    element.__dict__.update(Document=document, _id=element_id, _layout_id=layout_id)
    return element


@cache
def _element_class(short_name: str) -> type:
    return revit_type(names.full_name(short_name))


@lru_cache(maxsize=10_000)
def _layout_cell(layout_id: int) -> list[Layout]:
    return []
