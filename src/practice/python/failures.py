from __future__ import annotations

from .enums import member
from .errors import NotSimulatedError, revit_error
from .generics import net_list
from .ids import id_list
from .net import Disposable, NetObject, make
from .system import Guid
from .units import constants


class GuidEnum(NetObject):
    Guid: Guid

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GuidEnum) and other.Guid == self.Guid

    def __hash__(self) -> int:
        return hash(self.Guid)


class FailureDefinitionId(GuidEnum):
    def __init__(self, guid: Guid) -> None:
        self.__dict__["Guid"] = guid


# The warnings that the practice host can raise, by their class in `BuiltInFailures`.
_DEFINITIONS = {
    "GeneralFailures": {"DuplicateValue": "6e1efefe-c8e0-483d-8482-150b9f1da21a"},
    "OverlapFailures": {"WallsOverlap": "8695a52f-2a88-4ca2-bedc-3676d5857af6"},
    "RoomFailures": {
        "RoomNotEnclosed": "ce3275c6-1c51-402e-8de3-df3a3d566f5c",
        "RoomsInSameRegion": "83d4a67c-818c-4291-adaf-f2d33064fea8",
    },
}
_IDS = {name: FailureDefinitionId(Guid(guid)) for group in _DEFINITIONS.values() for name, guid in group.items()}

constants("DB.BuiltInFailures", {})
for _group, _names in _DEFINITIONS.items():
    constants(f"DB.BuiltInFailures.{_group}", {name: _IDS[name] for name in _names})


class _Failure(Disposable):
    _failure: dict[str, object]

    def GetDescriptionText(self) -> str:
        return self._failure["description"]

    def GetFailureDefinitionId(self) -> FailureDefinitionId:
        if self._failure["definition"] not in _IDS:
            raise NotSimulatedError("The definition of this failure")
        return _IDS[self._failure["definition"]]

    def HasResolutions(self) -> bool:
        return False

    def GetSeverity(self) -> FailureSeverity:
        return member("FailureSeverity", self._failure["severity"])


class FailureMessage(_Failure, NetObject):
    def GetFailingElements(self) -> ICollection[ElementId]:
        return id_list(self._failure["element_ids"])

    def GetAdditionalElements(self) -> ICollection[ElementId]:
        return id_list([])


class FailureMessageAccessor(_Failure, NetObject):
    def GetFailingElementIds(self) -> ICollection[ElementId]:
        return id_list(self._failure["element_ids"])


class FailuresAccessor(Disposable, NetObject):
    """What a script's own preprocessor sees, before the guard does."""

    _document: Document
    _failures: list[dict[str, object]]

    def GetDocument(self) -> Document:
        return self._document

    def GetFailureMessages(self) -> IList[FailureMessageAccessor]:
        return net_list(
            FailureMessageAccessor, [make(FailureMessageAccessor, _failure=each) for each in self._failures]
        )

    def DeleteWarning(self, failure: FailureMessageAccessor) -> None:
        if failure._failure["severity"] != "Warning":
            raise revit_error("Argument", "The severity of the failure is not Warning.")
        self._failures = [each for each in self._failures if each is not failure._failure]

    def DeleteAllWarnings(self) -> None:
        self._failures = [each for each in self._failures if each["severity"] != "Warning"]


class FailureHandlingOptions(Disposable, NetObject):
    """All but the preprocessor concern dialogs, which the guard never lets through."""

    _preprocessor: IFailuresPreprocessor | None = None

    def SetFailuresPreprocessor(self, preprocessor: IFailuresPreprocessor | None) -> FailureHandlingOptions:
        self._preprocessor = preprocessor
        return self

    def SetClearAfterRollback(self, bFlag: bool) -> FailureHandlingOptions:
        return self

    def SetForcedModalHandling(self, bFlag: bool) -> FailureHandlingOptions:
        return self

    def SetDelayedMiniWarnings(self, bFlag: bool) -> FailureHandlingOptions:
        return self
