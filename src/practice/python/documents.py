from __future__ import annotations

from .categories import Settings, category_name
from .elements import Element, to_element
from .enums import member
from .errors import revit_error
from .failures import FailureMessage
from .files import FilePath, central_path
from .generics import net_list
from .host import ask, current, note, warn
from .ids import RevitSet, id_list, to_id, values_of
from .net import Disposable, NetObject, make, resolve, revit_type
from .units import Units
from .xyz import coordinates


class PhaseArray(RevitSet, revit_type("DB.APIObject")):
    def __getitem__(self, index: int) -> Phase:
        return self.get_Item(index)

    def get_Item(self, index: int) -> Phase:
        return self._items[index]


class DefinitionBindingMapIterator(revit_type("DB.APIObject")):
    def MoveNext(self) -> bool:
        return False

    def Reset(self) -> None:
        pass


class BindingMap(RevitSet, revit_type("DB.DefinitionBindingMap")):
    def ForwardIterator(self) -> DefinitionBindingMapIterator:
        return make(DefinitionBindingMapIterator)


class ExternalFileUtils(NetObject):
    @staticmethod
    def GetAllExternalFileReferences(document: Document) -> ICollection[ElementId]:
        note("absent", "links or other external files")
        return id_list([])


class Document(Disposable, NetObject):
    IsFamilyDocument: bool
    IsLinked: bool
    IsModelInCloud: bool
    _key: str

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and other._key == self._key

    def __hash__(self) -> int:
        return hash(self._key)

    def _ask(self, name: str, *arguments: object) -> object:
        return ask("document", name, self._key, *arguments)

    def _element(self, element_id: int | str | None) -> Element | None:
        reference = None if element_id is None else self._ask("element", element_id)
        return reference and to_element(self, reference)

    def _of_class(self, name: str) -> list[Element]:
        return [to_element(self, each) for each in self._ask("ofClass", name)]

    def _create(self, class_name: str, category: str, **fields: object) -> Element:
        return self._element(self._ask("create", class_name, category, fields))

    def _argument(self, element_id: ElementId, class_name: str) -> Element:
        element = self.GetElement(element_id)
        if not isinstance(element, resolve(class_name)):
            raise revit_error("Argument", f"{element_id} is not the id of a {class_name}.")
        return element

    @property
    def Title(self) -> str:
        return self._ask("facts")["title"]

    @property
    def PathName(self) -> str:
        return self._ask("facts")["path"]

    @property
    def IsValidObject(self) -> bool:
        return self._key in ask("application", "documents")

    @property
    def IsWorkshared(self) -> bool:
        return self._ask("sharing") is not None

    @property
    def IsDetached(self) -> bool:
        return (self._ask("sharing") or {}).get("isDetached", False)

    @property
    def IsModifiable(self) -> bool:
        return self._ask("facts")["isModifiable"]

    @property
    def IsModified(self) -> bool:
        return self._ask("facts")["isModified"]

    @property
    def IsReadOnly(self) -> bool:
        return self._ask("facts")["isNotifying"]

    @property
    def Application(self) -> Application:
        return make(revit_type("ApplicationServices.Application"))

    @property
    def Create(self) -> Creation.Document:
        return make(revit_type("Creation.Document"), _document=self)

    @property
    def ActiveView(self) -> View:
        return self._element(self._ask("facts")["activeViewId"])

    @property
    def ProjectInformation(self) -> ProjectInfo:
        return self._of_class("ProjectInfo")[0]

    @property
    def Phases(self) -> PhaseArray:
        return make(PhaseArray, _items=self._of_class("Phase"))

    @property
    def Settings(self) -> Settings:
        return make(Settings)

    @property
    def DisplayUnitSystem(self) -> DisplayUnit:
        return member("DisplayUnit", "METRIC" if self._ask("facts")["lengthUnit"].endswith("meters") else "IMPERIAL")

    def GetWorksharingCentralModelPath(self) -> ModelPath:
        if not self.IsWorkshared:
            raise revit_error("InvalidOperation", "This Document is not a workshared document.")
        return FilePath("" if self.IsDetached else central_path(self.PathName))

    def GetUnits(self) -> Units:
        return make(Units, _document=self, _length=self._ask("facts")["lengthUnit"])

    def GetElement(self, id: ElementId) -> Element:
        return self._element(id.Value)

    def GetElement(self, uniqueId: str) -> Element:
        return self._element(uniqueId)

    def GetElement(self, reference: Reference) -> Element:
        return self._element(reference.ElementId.Value)

    def GetDefaultElementTypeId(self, defaultTypeId: ElementTypeGroup) -> ElementId:
        return to_id(self._ask("defaultType", str(defaultTypeId)))

    def GetDefaultFamilyTypeId(self, familyCategoryId: ElementId) -> ElementId:
        return to_id(self._ask("defaultType", category_name(familyCategoryId)))

    @property
    def ParameterBindings(self) -> BindingMap:
        note("absent", "bindings of project parameters")
        return make(BindingMap, _items=[])

    def GetWorksetTable(self) -> WorksetTable:
        return make(revit_type("DB.WorksetTable"), _document=self)

    def GetWorksetId(self, id: ElementId) -> WorksetId:
        return self._argument(id, "Element").WorksetId

    def GetUnusedElements(self, categories: ICollection[ElementId]) -> ISet[ElementId]:
        note("partial", "types, families and materials that are not in use")
        wanted = [category_name(each) for each in categories]
        types = map(self._element, self._ask("collect", {"kind": "isType"}, "ids"))
        unused = (each for each in types if not each._ask("field", "isInvented") and len(each._ask("dependents")) == 1)
        return id_list(each._id for each in unused if not wanted or each._ask("category") in wanted)

    def GetRoomAtPoint(self, point: XYZ, phase: Phase = None) -> Room:
        return self._element(self._ask("roomAt", coordinates(point)))

    def GetWarnings(self) -> IList[FailureMessage]:
        warn(
            "IFC keeps none of Revit's warnings. GetWarnings finds duplicate marks and numbers, and faults of new walls and rooms."
        )
        return net_list(FailureMessage, [make(FailureMessage, _failure=failure) for failure in self._ask("warnings")])

    def Delete(self, elementId: ElementId) -> ICollection[ElementId]:
        return self.Delete(id_list([elementId.Value]))

    def Delete(self, elementIds: ICollection[ElementId]) -> ICollection[ElementId]:
        deleted = id_list(self._ask("delete", values_of(elementIds)))
        current.deletions[self._key] += len(deleted)
        return deleted

    def Regenerate(self) -> None:
        if not self.IsModifiable:
            raise revit_error("InvalidOperation", "The document cannot be regenerated outside of transaction.")
        self._ask("regenerate")

    def Close(self, saveModified: bool = True) -> bool:
        self._ask("close", bool(saveModified))
        return True

    def Save(self, options: SaveOptions = None) -> None:
        self._ask("block", "save")

    def SaveAs(self, filepath: str, options: SaveAsOptions = None) -> None:
        self._ask("block", "save_as")

    def SaveAs(self, path: ModelPath, options: SaveAsOptions) -> None:
        self._ask("block", "save_as")

    def SynchronizeWithCentral(
        self, transactOptions: TransactWithCentralOptions, syncOptions: SynchronizeWithCentralOptions
    ) -> None:
        self._ask("block", "synchronize_with_central")

    def Export(self, folder: str, name: object, options: object) -> bool:
        self._ask("block", "file_export")

    def Export(self, folder: str, name: object, views: object, options: object) -> bool:
        self._ask("block", "file_export")

    def ExportImage(self, options: ImageExportOptions) -> None:
        self._ask("block", "file_export")


class Reference(revit_type("DB.APIObject")):
    ElementId: ElementId

    def __init__(self, element: Element) -> None:
        self.__dict__["ElementId"] = element.Id


def to_document(key: str) -> Document:
    return make(Document, _key=key, IsFamilyDocument=False, IsLinked=False, IsModelInCloud=False)


def active_document() -> Document:
    return to_document(ask("application", "activeDocument"))
