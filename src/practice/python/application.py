from __future__ import annotations

from .documents import Reference, active_document, to_document
from .enums import member
from .errors import revit_error
from .events import Event, document_changed
from .geometry import SHORT_CURVE_TOLERANCE
from .generics import net_list
from .host import ask, warn
from .ids import RevitSet, id_list, values_of
from .net import Disposable, NetObject, make, revit_type

_DETACH = {"DetachAndPreserveWorksets": "keepWorksets", "DetachAndDiscardWorksets": "discardWorksets"}


class DocumentSet(RevitSet, revit_type("DB.APIObject")):
    pass


class Application(Disposable, NetObject, full_name="ApplicationServices.Application"):
    @property
    def VersionNumber(self) -> str:
        """The year of the API that is simulated, since scripts compare it as a number."""
        return "2025"

    @property
    def VersionName(self) -> str:
        return "pyrevit-tui practice host"

    @property
    def VersionBuild(self) -> str:
        return "practice"

    @property
    def Username(self) -> str:
        return "practice"

    @property
    def Language(self) -> LanguageType:
        return member("LanguageType", "English_USA")

    @property
    def ShortCurveTolerance(self) -> float:
        return SHORT_CURVE_TOLERANCE

    @property
    def Create(self) -> Creation.Application:
        return make(revit_type("Creation.Application"))

    @property
    def Documents(self) -> DocumentSet:
        return make(DocumentSet, _items=[to_document(key) for key in ask("application", "documents")])

    @property
    def DocumentChanged(self) -> EventHandler[DocumentChangedEventArgs]:
        return document_changed

    @DocumentChanged.setter
    def DocumentChanged(self, value: object) -> None:
        if not isinstance(value, Event):
            raise AttributeError("attribute 'DocumentChanged' of 'Application' object is read-only")

    def OpenDocumentFile(self, fileName: str) -> Document:
        return to_document(ask("application", "open", fileName))

    def OpenDocumentFile(self, modelPath: ModelPath, openOptions: OpenOptions) -> Document:
        detach = _DETACH.get(str(openOptions.DetachFromCentralOption))
        return to_document(ask("application", "open", modelPath._path, detach))


class Selection(Disposable, NetObject):
    _document: Document

    def GetElementIds(self) -> ICollection[ElementId]:
        return id_list(self._document._ask("selection"))

    def SetElementIds(self, elementIds: ICollection[ElementId]) -> None:
        self._document._ask("select", values_of(elementIds))

    def PickObjects(
        self, objectType: ObjectType, filterOrPrompt: object = None, statusPrompt: str = ""
    ) -> IList[Reference]:
        """Nobody can pick, so the selection stands in for it."""
        allows = getattr(filterOrPrompt, "AllowElement", lambda element: True)
        picked = [each for each in map(self._document.GetElement, self.GetElementIds()) if allows(each)]
        warn(
            "Nobody can pick in the practice host, so the selection was taken. In Revit the run would wait for a person."
        )
        if not picked or str(objectType) != "Element":
            raise revit_error("OperationCanceled", "The user aborted the pick operation.")
        return net_list(Reference, map(Reference, picked))

    def PickObject(self, objectType: ObjectType, filterOrPrompt: object = None, statusPrompt: str = "") -> Reference:
        return self.PickObjects(objectType, filterOrPrompt, statusPrompt)[0]


class UIView(Disposable, NetObject):
    """There is no window to zoom."""

    ViewId: ElementId

    def ZoomToFit(self) -> None:
        pass

    def ZoomAndCenterRectangle(self, viewCorner1: XYZ, viewCorner2: XYZ) -> None:
        pass


class UIDocument(Disposable, NetObject):
    Document: Document

    def __init__(self, document: Document) -> None:
        if document.ActiveView is None:
            raise revit_error("Argument", "The document has no window, so it has no UIDocument.")
        self.__dict__["Document"] = document

    @property
    def Application(self) -> UIApplication:
        return make(UIApplication)

    @property
    def Selection(self) -> Selection:
        return make(Selection, _document=self.Document)

    @property
    def ActiveView(self) -> View:
        return self.Document.ActiveView

    @ActiveView.setter
    def ActiveView(self, value: View) -> None:
        value._ask("activate")

    @property
    def ActiveGraphicalView(self) -> View:
        return self.ActiveView

    def RequestViewChange(self, view: View) -> None:
        self.ActiveView = view

    def GetOpenUIViews(self) -> IList[UIView]:
        return net_list(UIView, [make(UIView, ViewId=self.ActiveView.Id)])

    def RefreshActiveView(self) -> None:
        pass

    def ShowElements(self, elementIds: ICollection[ElementId]) -> None:
        """There is no window to zoom."""

    def ShowElements(self, element: Element) -> None:
        pass

    def ShowElements(self, elementId: ElementId) -> None:
        pass

    def SaveAndClose(self) -> bool:
        self.Document.Save()


class UIApplication(Disposable, NetObject):
    def __init__(self, revitApp: Application) -> None:
        pass

    @property
    def Application(self) -> Application:
        return make(Application)

    @property
    def ActiveUIDocument(self) -> UIDocument:
        return make(UIDocument, Document=active_document())


class TaskDialog(revit_type("DB.APIObject")):
    """Never shown: the guard cancels it, and reports it in `dialogs`."""

    Title: str = ""
    Id: str = ""
    MainInstruction: str = ""
    MainContent: str = ""
    ExpandedContent: str = ""
    FooterText: str = ""
    TitleAutoPrefix: bool = True
    AllowCancellation: bool = True
    MainIcon: TaskDialogIcon = member("TaskDialogIcon", "TaskDialogIconNone")
    CommonButtons: TaskDialogCommonButtons = member("TaskDialogCommonButtons", "None")
    DefaultButton: TaskDialogResult = member("TaskDialogResult", "None")

    def __init__(self, title: str) -> None:
        self.Title = title

    def AddCommandLink(self, id: TaskDialogCommandLinkId, mainContent: str, supportingContent: str = "") -> None:
        pass

    @staticmethod
    def Show(
        title: str,
        mainInstruction: str,
        buttons: TaskDialogCommonButtons = None,
        defaultButton: TaskDialogResult = None,
    ) -> TaskDialogResult:
        return _dismiss("", mainInstruction)

    def Show(self) -> TaskDialogResult:
        return _dismiss(self.Id, "\n".join(filter(None, (self.MainInstruction, self.MainContent))))


def _dismiss(dialog_id: str, message: str) -> TaskDialogResult:
    ask("application", "dialog", dialog_id, message)
    return member("TaskDialogResult", "Cancel")
