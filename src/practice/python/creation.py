"""`doc.Create` and `app.Create`."""

from __future__ import annotations

from .boxes import UV
from .errors import NotSimulatedError
from .geometry import CurveArray, segment
from .ids import id_list
from .net import revit_type
from .xyz import XYZ, coordinates


class Application(revit_type("DB.APIObject"), full_name="Creation.Application"):  # pyright: ignore[reportCallIssue]
    def NewCurveArray(self) -> CurveArray:
        return CurveArray()

    def NewUV(self, u: float, v: float) -> UV:
        return UV(u, v)

    def NewXYZ(self, x: float, y: float, z: float) -> XYZ:
        return XYZ(x, y, z)


class Document(revit_type("Creation.ItemFactoryBase"), full_name="Creation.Document"):  # pyright: ignore[reportCallIssue]
    _document: Document

    def _make(self, call: str, *arguments: object) -> Element:
        return self._document._element(self._document._ask(call, *arguments))

    def _place(self, location: XYZ, symbol: FamilySymbol, host: Element | None, level: Level | None) -> FamilyInstance:
        facts = {"typeId": symbol._id, "hostId": host and host._id, "levelId": level and level._id}
        return self._make("createInstance", facts | {"point": coordinates(location)})

    def NewRoom(self, level: Level, point: UV) -> Room:
        return self._make("createRoom", level._id, (point.U, point.V, 0))

    def NewRoom(self, phase: Phase) -> Room:
        return self._make("createRoom", None, (0, 0, 0))

    def NewRooms2(self, level: Level, phase: Phase = None) -> ICollection[ElementId]:
        return id_list(self._document._ask("createRooms", level._id))

    def NewRoomBoundaryLines(self, sketchPlane: SketchPlane, curves: CurveArray, view: View) -> IList[ModelCurve]:
        level = view.GenLevel._id
        return [
            self._document._create("ModelLine", "OST_RoomSeparationLines", location=segment(curve), levelId=level)
            for curve in curves
        ]

    def NewModelCurve(self, geometryCurve: Curve, sketchPlane: SketchPlane) -> ModelCurve:
        return self._document._create("ModelLine", "OST_Lines", location=segment(geometryCurve))

    def NewDetailCurve(self, view: View, geometryCurve: Curve) -> DetailCurve:
        return self._document._create("DetailLine", "OST_Lines", location=segment(geometryCurve), ownerViewId=view._id)

    def NewRoomTag(self, roomId: LinkElementId, point: UV, viewId: ElementId) -> RoomTag:
        document = self._document
        view, room = document._argument(viewId, "View"), document._argument(roomId.HostElementId, "Room")
        tag_type = document._element(document._ask("defaultType", "OST_RoomTags"))
        return view._annotate("RoomTag", tag_type, XYZ(point.U, point.V, view.Origin.Z), room)

    def NewFamilyInstance(self, location: XYZ, symbol: FamilySymbol, structuralType: StructuralType) -> FamilyInstance:
        return self._place(location, symbol, None, None)

    def NewFamilyInstance(self, origin: XYZ, symbol: FamilySymbol, specView: View) -> FamilyInstance:
        if symbol._ask("category") != "OST_TitleBlocks" or not isinstance(specView, revit_type("DB.ViewSheet")):
            raise NotSimulatedError("Placing any family in a view but a title block on a sheet")
        return self._document._element(specView._ask("addTitleBlock", symbol._id))

    def NewFamilyInstance(
        self, location: XYZ, symbol: FamilySymbol, host: Element, structuralType: StructuralType
    ) -> FamilyInstance:
        return self._place(location, symbol, host, None)

    def NewFamilyInstance(
        self, curve: Curve, symbol: FamilySymbol, level: Level, structuralType: StructuralType
    ) -> FamilyInstance:
        return self._make("createMember", segment(curve), symbol._id, level._id)

    def NewFamilyInstance(
        self, location: XYZ, symbol: FamilySymbol, host: Element | None, level: Level, structuralType: StructuralType
    ) -> FamilyInstance:
        return self._place(location, symbol, host, level)
