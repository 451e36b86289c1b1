"""`Application.DocumentChanged`. As in Revit, a handler outlives the run that added it."""

from __future__ import annotations

from collections.abc import Callable

from .enums import member
from .generics import net_list
from .host import warn
from .ids import id_list
from .net import make, revit_type


class Event:
    def __init__(self) -> None:
        self._handlers: list[Callable[..., object]] = []

    def __iadd__(self, handler: Callable[..., object]) -> Event:
        if not callable(handler):
            raise TypeError(f"event addition expected callable object, got {type(handler).__name__}")
        self._handlers.append(handler)
        return self

    def __isub__(self, handler: Callable[..., object]) -> Event:
        if handler in self._handlers:
            self._handlers.remove(handler)
        return self


document_changed = Event()


class DocumentChangedEventArgs(revit_type("DB.Events.RevitAPISingleEventArgs")):
    Operation: UndoOperation
    _document: Document
    _event: dict[str, object]

    def _ids(self, kind: str, filter: ElementFilter | None) -> ICollection[ElementId]:
        ids = id_list(self._event[kind])
        return (
            ids if filter is None else id_list(each.Value for each in ids if filter.PassesFilter(self._document, each))
        )

    def GetDocument(self) -> Document:
        return self._document

    def GetAddedElementIds(self, filter: ElementFilter = None) -> ICollection[ElementId]:
        return self._ids("added", filter)

    def GetModifiedElementIds(self, filter: ElementFilter = None) -> ICollection[ElementId]:
        return self._ids("modified", filter)

    def GetDeletedElementIds(self) -> ICollection[ElementId]:
        return self._ids("deleted", None)

    def GetTransactionNames(self) -> IList[str]:
        return net_list(str, [self._event["name"]])


def raise_document_changed(document: Document, event: dict[str, object] | None) -> None:
    if not event or not document_changed._handlers:
        return
    arguments = make(
        DocumentChangedEventArgs,
        Operation=member("UndoOperation", event["operation"]),
        _document=document,
        _event=event,
    )
    document._ask("notifying", True)
    try:
        for handler in list(document_changed._handlers):
            try:
                handler(document.Application, arguments)
            except Exception as error:
                warn(f"A DocumentChanged handler raised {type(error).__name__}, which Revit would ignore: {error}")
    finally:
        document._ask("notifying", False)
