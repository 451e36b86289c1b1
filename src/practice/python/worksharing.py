"""Worksets, and who owns an element. Only the workshared mode has any."""

from __future__ import annotations

from collections.abc import Iterator

from .enums import member
from .errors import revit_error
from .generics import net_list
from .host import note
from .ids import id_list, values_of
from .net import Disposable, NetObject, hold, make


def _is_owned(document: Document, element_id: ElementId) -> bool:
    if not document.IsWorkshared:
        raise revit_error("Argument", "document is not a workshared document.")
    return document._ask("isOwned", element_id.Value)


class WorksharingTooltipInfo(Disposable, NetObject):
    Owner: str
    Creator: str
    LastChangedBy: str


class WorksharingUtils(NetObject):
    @staticmethod
    def GetCheckoutStatus(document: Document, elementId: ElementId) -> CheckoutStatus:
        is_owned = document.IsWorkshared and _is_owned(document, elementId)
        return member("CheckoutStatus", "OwnedByCurrentUser" if is_owned else "NotOwned")

    @staticmethod
    def GetModelUpdatesStatus(document: Document, elementId: ElementId) -> ModelUpdatesStatus:
        return member("ModelUpdatesStatus", "CurrentWithCentral")

    @staticmethod
    def GetWorksharingTooltipInfo(document: Document, elementId: ElementId) -> WorksharingTooltipInfo:
        user = document.Application.Username if document.IsWorkshared else ""
        owner = user if user and _is_owned(document, elementId) else ""
        return make(WorksharingTooltipInfo, Owner=owner, Creator=user, LastChangedBy=user)

    @staticmethod
    def CheckoutElements(document: Document, elementsToCheckout: ICollection[ElementId]) -> ICollection[ElementId]:
        wanted = [each for each in elementsToCheckout if not _is_owned(document, each)]
        document._ask("borrow", values_of(wanted))
        return id_list(values_of(elementsToCheckout))


class WorksetId(NetObject):
    IntegerValue: int

    def __init__(self, id: int) -> None:
        hold(self, IntegerValue=id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WorksetId) and other.IntegerValue == self.IntegerValue

    def __hash__(self) -> int:
        return self.IntegerValue

    def ToString(self) -> str:
        return str(self.IntegerValue)


class WorksetPreview(Disposable, NetObject):
    Id: WorksetId
    Name: str
    Owner: str
    IsDefaultWorkset: bool


class Workset(WorksetPreview):
    Kind: WorksetKind
    IsOpen: bool
    IsEditable: bool
    IsVisibleByDefault: bool

    @staticmethod
    def Create(document: Document, name: str) -> Workset:
        if not document.IsWorkshared:
            raise revit_error("Argument", "document is not a workshared document.")
        document._ask("create", "Workset", "", {"name": name})
        return _worksets(document)[-1]


class WorksetTable(Disposable, NetObject):
    _document: Document

    @staticmethod
    def IsWorksetNameUnique(aDoc: Document, name: str) -> bool:
        return all(each.Name != name for each in _worksets(aDoc))

    def GetActiveWorksetId(self) -> WorksetId:
        return _worksets(self._document)[0].Id

    def GetWorkset(self, id: WorksetId) -> Workset:
        return next((each for each in _worksets(self._document) if each.Id == id), None)


class FilteredWorksetCollector(Disposable, NetObject):
    def __init__(self, document: Document) -> None:
        if not document.IsWorkshared:
            note("absent", "worksets (start the practice host with --workshared for some)")
        self._worksets = _worksets(document) if document.IsWorkshared else []

    def __iter__(self) -> Iterator[Workset]:
        return iter(self._worksets)

    def OfKind(self, worksetKind: WorksetKind) -> FilteredWorksetCollector:
        self._worksets = [each for each in self._worksets if each.Kind == worksetKind]
        return self

    def ToWorksets(self) -> IList[Workset]:
        return net_list(Workset, self._worksets)

    def ToWorksetIds(self) -> ICollection[WorksetId]:
        return net_list(WorksetId, [each.Id for each in self._worksets])


def _worksets(document: Document) -> list[Workset]:
    """A model that is not workshared still has one, with the id 0."""
    if document.IsWorkshared:
        note("invented", "worksets, apart from those that the export names")
    found = [(id, document._ask("worksetName", id)) for id, *_ in document._ask("ofClass", "Workset")]
    facts = {"Kind": member("WorksetKind", "UserWorkset"), "Owner": "", "IsEditable": False}
    return [
        make(
            Workset,
            Id=WorksetId(id),
            Name=name,
            IsDefaultWorkset=index == 0,
            IsOpen=True,
            IsVisibleByDefault=True,
            **facts,
        )
        for index, (id, name) in enumerate(found or [(0, "Workset1")])
    ]
