from __future__ import annotations

from .enums import member
from .errors import revit_error
from .generics import net_list
from .ids import id_list
from .net import Disposable, NetObject, make


class _Failure(Disposable):
    _failure: dict[str, object]

    def GetDescriptionText(self) -> str:
        return self._failure["description"]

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
