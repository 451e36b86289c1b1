"""Text notes, tags and lines."""

from __future__ import annotations

from .elements import Element
from .enums import member
from .errors import NotSimulatedError, revit_error
from .generics import net_list
from .geometry import to_curve
from .ids import id_list, to_id
from .net import Disposable, NetObject, hold, revit_type
from .stored import always, setting
from .xyz import to_xyz

_DEFAULT_TEXT_WIDTH = 0.2


def position() -> property:
    """The point at which an annotation stands."""

    def read(self: Element) -> XYZ:
        return to_xyz(self._ask("location")["point"])

    def write(self: Element, value: XYZ) -> None:
        self.Location.Move(value - read(self))

    return property(read, write)


class LinkElementId(NetObject):
    HostElementId: ElementId
    LinkedElementId: ElementId
    LinkInstanceId: ElementId

    def __init__(self, elementId: ElementId) -> None:
        hold(self, HostElementId=elementId, LinkedElementId=to_id(None), LinkInstanceId=to_id(None))


class TextNoteOptions(Disposable, NetObject):
    TypeId: ElementId = to_id(None)
    HorizontalAlignment: HorizontalTextAlignment = member("HorizontalTextAlignment", "Left")
    VerticalAlignment: VerticalTextAlignment = member("VerticalTextAlignment", "Top")
    KeepRotatedTextReadable: bool = False
    Rotation: float = 0.0

    def __init__(self, typeId: ElementId = None) -> None:
        self.TypeId = typeId or to_id(None)


class TextElement(Element):
    Coord = position()
    Width = setting("Width", "float", _DEFAULT_TEXT_WIDTH)
    HorizontalAlignment = setting("HorizontalAlignment", "HorizontalTextAlignment", "Left")
    VerticalAlignment = setting("VerticalAlignment", "VerticalTextAlignment", "Top")

    @property
    def Text(self) -> str:
        """Revit ends every note with a carriage return."""
        return f"{self._get('Text')}\r"

    @Text.setter
    def Text(self, value: str) -> None:
        self._put("Text", value.replace("\r\n", "\r").replace("\n", "\r").removesuffix("\r"))


class TextNote(TextElement):
    LeaderCount = always("int", 0)

    @staticmethod
    def Create(document: Document, viewId: ElementId, position: XYZ, text: str, typeId: ElementId) -> TextNote:
        return TextNote.Create(document, viewId, position, _DEFAULT_TEXT_WIDTH, text, TextNoteOptions(typeId))

    @staticmethod
    def Create(document: Document, viewId: ElementId, position: XYZ, text: str, options: TextNoteOptions) -> TextNote:
        return TextNote.Create(document, viewId, position, _DEFAULT_TEXT_WIDTH, text, options)

    @staticmethod
    def Create(
        document: Document, viewId: ElementId, position: XYZ, width: float, text: str, typeId: ElementId
    ) -> TextNote:
        return TextNote.Create(document, viewId, position, width, text, TextNoteOptions(typeId))

    @staticmethod
    def Create(
        document: Document, viewId: ElementId, position: XYZ, width: float, text: str, options: TextNoteOptions
    ) -> TextNote:
        view, kind = document._argument(viewId, "View"), document._argument(options.TypeId, "TextNoteType")
        note = view._annotate("TextNote", kind, position)
        note.Text, note.Width = text, width
        note.HorizontalAlignment, note.VerticalAlignment = options.HorizontalAlignment, options.VerticalAlignment
        return note

    @property
    def TextNoteType(self) -> TextNoteType:
        return self._related("typeId")

    @TextNoteType.setter
    def TextNoteType(self, value: TextNoteType) -> None:
        self.ChangeTypeId(value.Id)


class IndependentTag(Element):
    TagHeadPosition = position()
    HasLeader = setting("HasLeader", "bool", False)
    LeaderEndCondition = setting("LeaderEndCondition", "LeaderEndCondition", "Attached")
    TagOrientation = setting("TagOrientation", "TagOrientation", "Horizontal")
    IsOrphaned = always("bool", False)

    @staticmethod
    def Create(
        document: Document,
        ownerDBViewId: ElementId,
        referenceToTag: Reference,
        addLeader: bool,
        tagMode: TagMode,
        tagOrientation: TagOrientation,
        pnt: XYZ,
    ) -> IndependentTag:
        category = document._argument(referenceToTag.ElementId, "Element")._ask("category") or ""
        tags = {
            "TM_ADDBY_CATEGORY": f"{category.removesuffix('s')}Tags",
            "TM_ADDBY_MULTICATEGORY": "OST_MultiCategoryTags",
        }
        kind = (
            document._ask("defaultType", tags[str(tagMode)])
            if str(tagMode) in tags and category != "OST_Rooms"
            else None
        )
        if kind is None:
            raise NotSimulatedError(f"A tag for {category} in the mode {tagMode}")
        return IndependentTag.Create(
            document, to_id(kind), ownerDBViewId, referenceToTag, addLeader, tagOrientation, pnt
        )

    @staticmethod
    def Create(
        document: Document,
        symId: ElementId,
        ownerDBViewId: ElementId,
        referenceToTag: Reference,
        addLeader: bool,
        tagOrientation: TagOrientation,
        pnt: XYZ,
    ) -> IndependentTag:
        view, kind = document._argument(ownerDBViewId, "View"), document._argument(symId, "FamilySymbol")
        if isinstance(view, revit_type("DB.View3D")) and not view.IsLocked:
            raise revit_error("Argument", "The 3D view ownerDBViewId is not locked.")
        tag = view._annotate("IndependentTag", kind, pnt, document._argument(referenceToTag.ElementId, "Element"))
        tag.HasLeader, tag.TagOrientation = addLeader, tagOrientation
        return tag

    @property
    def TagText(self) -> str:
        return self._ask("tagText")

    def GetTaggedLocalElementIds(self) -> ISet[ElementId]:
        return id_list([self._ask("field", "subjectId")])

    def GetTaggedLocalElements(self) -> ICollection[Element]:
        return net_list(Element, [self._related("subjectId")])

    def GetTaggedElementIds(self) -> ICollection[LinkElementId]:
        return net_list(LinkElementId, map(LinkElementId, self.GetTaggedLocalElementIds()))

    def GetTaggedReferences(self) -> IList[Reference]:
        reference = revit_type("DB.Reference")
        return net_list(reference, map(reference, self.GetTaggedLocalElements()))


class SpatialElementTag(Element):
    TagHeadPosition = position()
    HasLeader = setting("HasLeader", "bool", False)
    IsOrphaned = always("bool", False)

    @property
    def TagText(self) -> str:
        return self._ask("tagText")

    @property
    def View(self) -> View:
        return self._related("ownerViewId")


class RoomTag(SpatialElementTag):
    @property
    def Room(self) -> Room:
        return self._related("subjectId")

    @property
    def IsInRoom(self) -> bool:
        return self.Room.IsPointInRoom(self.TagHeadPosition + to_xyz((0, 0, 1)))

    @property
    def TaggedLocalRoomId(self) -> ElementId:
        return self.Room.Id

    @property
    def RoomTagType(self) -> RoomTagType:
        return self._related("typeId")

    @RoomTagType.setter
    def RoomTagType(self, value: RoomTagType) -> None:
        self.ChangeTypeId(value.Id)


class CurveElement(Element):
    @property
    def GeometryCurve(self) -> Curve:
        return to_curve(self._ask("location"))


class SketchPlane(Element):
    @staticmethod
    def Create(document: Document, plane: Plane) -> SketchPlane:
        return document._create("SketchPlane", "")

    @staticmethod
    def Create(document: Document, datumId: ElementId) -> SketchPlane:
        return document._create("SketchPlane", "")
