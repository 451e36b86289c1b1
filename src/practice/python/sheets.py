"""Sheets, what is placed on them, and revisions."""

from __future__ import annotations

from itertools import count

from .annotations import position
from .boxes import Outline, to_box
from .elements import Element
from .errors import revit_error
from .ids import id_list, to_id, values_of
from .stored import always, parameter, setting
from .views import View, create_view
from .xyz import coordinates


class ViewSheet(View):
    SheetNumber = parameter("SHEET_NUMBER")
    ViewTemplateId = always("ElementId", None)
    Scale = always("int", 1)

    @staticmethod
    def Create(document: Document, titleBlockTypeId: ElementId) -> ViewSheet:
        block = document.GetElement(titleBlockTypeId)
        if titleBlockTypeId.Value != -1 and not (
            block and block._ask("field", "isType") and block._ask("category") == "OST_TitleBlocks"
        ):
            raise revit_error("Argument", "titleBlockTypeId is not a title block type.")
        number = document._ask("freeSheetNumber")
        sheet = create_view(document, to_id(document._ask("defaultType", "ViewTypeSheet")), "Sheet", name="Unnamed")
        sheet.SheetNumber = number
        if block:
            sheet._ask("addTitleBlock", block._id)
        return sheet

    @staticmethod
    def CreatePlaceholder(aDoc: Document) -> ViewSheet:
        sheet = ViewSheet.Create(aDoc, to_id(None))
        sheet._put("IsPlaceholder", True)
        return sheet

    def CanBeDuplicated(self, duplicateOption: SheetDuplicateOption) -> bool:
        return not self.IsPlaceholder

    def Duplicate(self, duplicateOption: SheetDuplicateOption) -> ElementId:
        number = self.Document._ask("freeSheetNumber")
        copy = self.Document._element(self._ask("duplicateView", str(duplicateOption)))
        copy.SheetNumber = number
        return copy.Id

    @property
    def IsPlaceholder(self) -> bool:
        return bool(self._get("IsPlaceholder"))

    def GetAllViewports(self) -> ICollection[ElementId]:
        return id_list(self._ask("ownedBy", "ownerViewId", "Viewport"))

    def GetAllPlacedViews(self) -> ISet[ElementId]:
        return id_list(self.Document.GetElement(viewport).ViewId.Value for viewport in self.GetAllViewports())

    def DeleteViewport(self, viewport: Viewport) -> None:
        self.Document.Delete(viewport.Id)

    def GetAdditionalRevisionIds(self) -> ICollection[ElementId]:
        return id_list(sorted(filter(self.Document._element, self._get("Revisions") or [])))

    def SetAdditionalRevisionIds(self, projectRevisionIds: ICollection[ElementId]) -> None:
        self._put("Revisions", values_of(self.Document._argument(each, "Revision").Id for each in projectRevisionIds))

    def GetAllRevisionIds(self) -> IList[ElementId]:
        return self.GetAdditionalRevisionIds()

    def GetCurrentRevision(self) -> ElementId:
        return max(self.GetAllRevisionIds(), default=to_id(None))


class Viewport(Element):
    _centre = position()

    @staticmethod
    def CanAddViewToSheet(document: Document, viewSheetId: ElementId, viewId: ElementId) -> bool:
        sheet, view = document.GetElement(viewSheetId), document.GetElement(viewId)
        is_free = isinstance(view, View) and view._is_drawing() and not view.IsTemplate and not view._ask("viewports")
        return is_free and isinstance(sheet, ViewSheet) and not sheet.IsPlaceholder

    @staticmethod
    def Create(document: Document, viewSheetId: ElementId, viewId: ElementId, point: XYZ) -> Viewport:
        if not Viewport.CanAddViewToSheet(document, viewSheetId, viewId):
            raise revit_error("Argument", "viewId cannot be added to the sheet. A view can be on only one.")
        others = map(document.GetElement, document.GetElement(viewSheetId).GetAllViewports())
        taken = {other._required("VIEWPORT_DETAIL_NUMBER").AsString() for other in others}
        kind = document._ask("defaultType", "ViewportType")
        viewport = place_on_sheet("Viewport", "OST_Viewports", document, viewSheetId, viewId, point, typeId=kind)
        viewport._required("VIEWPORT_DETAIL_NUMBER").Set(next(each for each in map(str, count(1)) if each not in taken))
        return viewport

    @property
    def SheetId(self) -> ElementId:
        return self.OwnerViewId

    @property
    def ViewId(self) -> ElementId:
        return to_id(self._ask("field", "subjectId"))

    def GetBoxCenter(self) -> XYZ:
        return self._centre

    def SetBoxCenter(self, newCenterPoint: XYZ) -> None:
        self._centre = newCenterPoint

    def GetBoxOutline(self) -> Outline:
        box = to_box(self._ask("paperBox"))
        return Outline(box.Min, box.Max)


class Revision(Element):
    Description = setting("Description", "str", "")
    RevisionDate = setting("RevisionDate", "str", "")
    IssuedBy = setting("IssuedBy", "str", "")
    IssuedTo = setting("IssuedTo", "str", "")
    Issued = setting("Issued", "bool", False)

    @staticmethod
    def Create(document: Document) -> Revision:
        number = max((each.SequenceNumber for each in document._of_class("Revision")), default=0) + 1
        return document._create("Revision", "OST_Revisions", name=f"Seq. {number}", settings={"SequenceNumber": number})

    @staticmethod
    def GetAllRevisionIds(document: Document) -> IList[ElementId]:
        return id_list(document._ask("collect", {"kind": "class", "names": ["Revision"]}, "ids"))

    @property
    def SequenceNumber(self) -> int:
        return self._get("SequenceNumber")

    @property
    def RevisionNumber(self) -> str:
        return str(self.SequenceNumber)


def place_on_sheet(
    class_name: str,
    category: str,
    document: Document,
    sheet_id: ElementId,
    view_id: ElementId,
    point: XYZ,
    **more: object,
) -> Element:
    place = {"point": coordinates(point), "rotation": 0}
    return document._create(
        class_name, category, ownerViewId=sheet_id.Value, subjectId=view_id.Value, location=place, **more
    )
