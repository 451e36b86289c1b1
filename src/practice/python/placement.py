from __future__ import annotations

import math

from .boxes import Transform
from .errors import NotSimulatedError
from .geometry import Line, segment, to_curve
from .ids import id_list, values_of
from .net import Disposable, NetObject, revit_type
from .xyz import coordinates, to_xyz


class Location(revit_type("DB.APIObject")):
    _element: Element

    def Move(self, translation: XYZ) -> bool:
        ElementTransformUtils.MoveElement(self._element.Document, self._element.Id, translation)
        return True

    def Rotate(self, axis: Line, angle: float) -> bool:
        ElementTransformUtils.RotateElement(self._element.Document, self._element.Id, axis, angle)
        return True


class LocationPoint(Location):
    @property
    def Point(self) -> XYZ:
        return to_xyz(self._element._ask("location")["point"])

    @Point.setter
    def Point(self, value: XYZ) -> None:
        self.Move(value - self.Point)

    @property
    def Rotation(self) -> float:
        return float(self._element._ask("location")["rotation"])


class LocationCurve(Location):
    @property
    def Curve(self) -> Curve:
        return to_curve(self._element._ask("location"))

    @Curve.setter
    def Curve(self, value: Curve) -> None:
        if not isinstance(value, Line):
            raise NotSimulatedError("Setting a location to an arc")
        self._element._ask("setLine", segment(value))


class CopyPasteOptions(Disposable, NetObject):
    def __init__(self) -> None:
        pass


class ElementTransformUtils(NetObject):
    @staticmethod
    def MoveElement(document: Document, elementToMove: ElementId, translation: XYZ) -> None:
        document._ask("move", [elementToMove.Value], coordinates(translation))

    @staticmethod
    def MoveElements(document: Document, elementsToMove: ICollection[ElementId], translation: XYZ) -> None:
        document._ask("move", values_of(elementsToMove), coordinates(translation))

    @staticmethod
    def CopyElement(document: Document, elementToCopy: ElementId, translation: XYZ) -> ICollection[ElementId]:
        return id_list(document._ask("copy", [elementToCopy.Value], coordinates(translation)))

    @staticmethod
    def CopyElements(
        document: Document, elementsToCopy: ICollection[ElementId], translation: XYZ
    ) -> ICollection[ElementId]:
        return id_list(document._ask("copy", values_of(elementsToCopy), coordinates(translation)))

    @staticmethod
    def CopyElements(
        sourceDocument: Document,
        elementsToCopy: ICollection[ElementId],
        destinationDocument: Document,
        transform: Transform | None,
        options: CopyPasteOptions | None,
    ) -> ICollection[ElementId]:
        transform = transform or Transform.Identity
        is_shift = (Transform.CreateTranslation(-transform.Origin) * transform).IsIdentity
        if sourceDocument != destinationDocument or not is_shift:
            raise NotSimulatedError("Copying to another document, or with a transform that turns,")
        return ElementTransformUtils.CopyElements(sourceDocument, elementsToCopy, transform.Origin)

    @staticmethod
    def MirrorElement(document: Document, elementToMirror: ElementId, plane: Plane) -> None:
        ElementTransformUtils.MirrorElements(document, id_list([elementToMirror.Value]), plane, True)

    @staticmethod
    def MirrorElements(
        document: Document, elementsToMirror: ICollection[ElementId], plane: Plane, mirrorCopies: bool
    ) -> IList[ElementId]:
        if abs(plane.Normal.Z) > 1e-9:
            raise NotSimulatedError("Mirroring in a plane that is not upright")
        ids = values_of(elementsToMirror)
        ids = document._ask("copy", ids, (0, 0, 0)) if mirrorCopies else ids
        document._ask("mirror", ids, coordinates(plane.Origin), coordinates(plane.Normal))
        return id_list(ids if mirrorCopies else [])

    @staticmethod
    def RotateElement(document: Document, elementToRotate: ElementId, axis: Line, angle: float) -> None:
        _rotate(document, [elementToRotate.Value], axis, angle)

    @staticmethod
    def RotateElements(document: Document, elementsToRotate: ICollection[ElementId], axis: Line, angle: float) -> None:
        _rotate(document, values_of(elementsToRotate), axis, angle)


def _rotate(document: Document, ids: list[int], axis: Line, angle: float) -> None:
    if not math.isclose(abs(axis.Direction.Z), 1):
        raise NotSimulatedError("Rotating about an axis that is not vertical")
    document._ask("rotate", ids, coordinates(axis.Origin), angle * math.copysign(1, axis.Direction.Z))
