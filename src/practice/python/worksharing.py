"""Worksets, and who owns an element. Only the workshared mode has any."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .enums import member
from .errors import revit_error
from .ids import id_list, values_of
from .net import Disposable, NetObject, make

if TYPE_CHECKING:
    from collections.abc import Collection as ICollection

    # Revit's types get their members when the host starts.
    type CheckoutStatus = Any
    type Document = Any
    type ElementId = Any
    type ModelUpdatesStatus = Any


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
