from __future__ import annotations

from .enums import member
from .errors import revit_error
from .events import raise_document_changed
from .failures import FailureHandlingOptions, FailuresAccessor
from .net import Disposable, NetObject, make


class Scope(Disposable):
    """What transactions, groups and sub-transactions share. `with` does not start one, and rolls back an open one."""

    _kind: str
    _document: Document
    _title = ""
    _handle = 0
    _status = "Uninitialized"

    def _start(self) -> TransactionStatus:
        if self.HasStarted():
            raise revit_error("InvalidOperation", "It was started already and has not been completed yet.")
        self._handle = self._document._ask("start", self._kind, self._title)
        self._status = "Started"
        return self.GetStatus()

    def _end(self, how: str, *arguments: object) -> TransactionStatus:
        ending = self._document._ask(how, self._handle, *arguments)
        self._status = "Committed" if ending["committed"] else "RolledBack"
        raise_document_changed(self._document, ending.get("event"))
        return self.GetStatus()

    def _rename(self, name: str) -> None:
        self._title = name
        self._document._ask("nameScope", self._handle, name)

    def Commit(self) -> TransactionStatus:
        return self._end("commit")

    def RollBack(self) -> TransactionStatus:
        return self._end("rollBack")

    def GetStatus(self) -> TransactionStatus:
        # The guard rolls back whatever a run leaves open.
        if self._status == "Started" and not self._document._ask("isOpen", self._handle):
            self._status = "RolledBack"
        return member("TransactionStatus", self._status)

    def HasStarted(self) -> bool:
        return str(self.GetStatus()) == "Started"

    def HasEnded(self) -> bool:
        return str(self.GetStatus()) in ("Committed", "RolledBack")

    def Dispose(self) -> None:
        if self.HasStarted():
            self._end("dispose")


class Transaction(Scope, NetObject):
    _kind = "transaction"
    _preprocessor: IFailuresPreprocessor | None = None

    def __init__(self, document: Document) -> None:
        self._document = document

    def __init__(self, document: Document, name: str) -> None:
        self._document = document
        self._title = _not_empty(name)

    def Start(self) -> TransactionStatus:
        if not self._title:
            raise revit_error("InvalidOperation", "A transaction must be given a name before it is started.")
        return self._start()

    def Start(self, name: str) -> TransactionStatus:
        self._title = _not_empty(name)
        return self._start()

    def Commit(self, options: FailureHandlingOptions = None) -> TransactionStatus:
        preprocessor = (options or self)._preprocessor
        if preprocessor is None:
            return self._end("commit")
        accessor = make(
            FailuresAccessor, _document=self._document, _failures=self._document._ask("failures", self._handle)
        )
        if str(preprocessor.PreprocessFailures(accessor)) == "ProceedWithRollBack":
            return self._end("rollBack")
        return self._end("commit", accessor._failures)

    def RollBack(self, options: FailureHandlingOptions = None) -> TransactionStatus:
        return self._end("rollBack")

    def GetName(self) -> str:
        return self._title

    def SetName(self, name: str) -> None:
        self._rename(_not_empty(name))

    def GetFailureHandlingOptions(self) -> FailureHandlingOptions:
        return make(FailureHandlingOptions, _preprocessor=self._preprocessor)

    def SetFailureHandlingOptions(self, options: FailureHandlingOptions) -> None:
        self._preprocessor = options._preprocessor


class TransactionGroup(Scope, NetObject):
    _kind = "group"
    IsFailureHandlingForcedModal: bool = False

    def __init__(self, document: Document, transGroupName: str = "") -> None:
        self._document = document
        self._title = transGroupName

    def Start(self, transGroupName: str = "") -> TransactionStatus:
        self._title = transGroupName or self._title
        return self._start()

    def Assimilate(self) -> TransactionStatus:
        return self._end("commit")

    def GetName(self) -> str:
        return self._title

    def SetName(self, name: str) -> None:
        self._rename(name)


class SubTransaction(Scope, NetObject):
    _kind = "sub"

    def __init__(self, document: Document) -> None:
        self._document = document

    def Start(self) -> TransactionStatus:
        return self._start()


def _not_empty(name: str) -> str:
    if not name:
        raise revit_error("Argument", "The name argument is an empty string.")
    return name
