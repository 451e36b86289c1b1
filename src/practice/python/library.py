"""The small part of pyRevit's own library that agents' scripts lean on."""

from __future__ import annotations

import builtins
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType

from . import queries
from .application import UIApplication
from .documents import Document, active_document, to_document
from .errors import NotSimulatedError
from .generics import List
from .host import current
from .ids import ElementId
from .net import make
from .transactions import Scope, SubTransaction, Transaction, TransactionGroup


def script_names() -> dict[str, object]:
    """`doc`, `uidoc`, `app` and `uiapp` for the run. A document that is not the active one has no `uidoc`."""
    uiapp = make(UIApplication)
    doc = to_document(current.document)
    uidoc = uiapp.ActiveUIDocument
    return {"doc": doc, "uidoc": uidoc if uidoc.Document == doc else None, "app": uiapp.Application, "uiapp": uiapp}


def _script_path() -> str | None:
    """Set while a pyRevit command runs."""
    return getattr(builtins, "__commandpath__", None)


class _Partial:
    def __getattr__(self, name: str) -> object:
        raise (
            AttributeError(name)
            if name[0] == "_"
            else NotSimulatedError(f"pyRevit's {type(self).__name__.strip('_')}.{name}")
        )


class _HostApplication(_Partial):
    uiapp = property(lambda self: make(UIApplication))
    app = property(lambda self: self.uiapp.Application)
    uidoc = property(lambda self: self.uiapp.ActiveUIDocument)
    doc = property(lambda self: active_document())
    docs = property(lambda self: list(self.app.Documents))
    active_view = property(lambda self: active_document().ActiveView)
    version = property(lambda self: self.app.VersionNumber)
    username = property(lambda self: self.app.Username)

    def is_newer_than(self, version: int | str, or_equal: bool = False) -> bool:
        return int(self.version) > int(version) - or_equal

    def is_older_than(self, version: int | str) -> bool:
        return int(self.version) < int(version)


class _Block(_Partial):
    """A `with` block that ends its scope, and rolls it back if the block raises."""

    _scope: Scope

    def __enter__(self) -> _Block:
        self._scope.Start()
        return self

    def __exit__(self, error_type: type | None, *error: object) -> None:
        if error_type or isinstance(self, _DryTransaction):
            self._scope.Dispose()
        else:
            self._scope.Commit()

    def has_started(self) -> bool:
        return self._scope.HasStarted()

    def has_ended(self) -> bool:
        return self._scope.HasEnded()

    status = property(lambda self: self._scope.GetStatus())


class _Transaction(_Block):
    def __init__(
        self, name: str | None = None, doc: Document | None = None, *flags: bool, nested: bool = False, **options: bool
    ) -> None:
        document = doc or active_document()
        self._scope = (
            SubTransaction(document)
            if nested or document.IsModifiable
            else Transaction(document, name or "pyRevit Transaction")
        )


class _DryTransaction(_Transaction):
    pass


class _TransactionGroup(_Block):
    def __init__(self, name: str | None = None, doc: Document | None = None, *flags: bool, **options: bool) -> None:
        self._scope = TransactionGroup(doc or active_document(), name or "pyRevit Transaction")


class _ElementSelection(_Partial):
    def __init__(self) -> None:
        self.element_ids = list(HOST_APP.uidoc.Selection.GetElementIds())
        self.elements = [active_document().GetElement(each) for each in self.element_ids]
        self.is_empty = not self.elements
        self.first = next(iter(self.elements), None)

    def __iter__(self) -> Iterator[object]:
        return iter(self.elements)

    def __len__(self) -> int:
        return len(self.elements)

    def __getitem__(self, index: int) -> object:
        return self.elements[index]

    def set_to(self, elements: object) -> None:
        listed = elements if isinstance(elements, Iterable) else [elements]
        ids = List[ElementId](each if isinstance(each, ElementId) else each.Id for each in listed)
        HOST_APP.uidoc.Selection.SetElementIds(ids)
        self.__init__()


class _Timer:
    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self.start = time.time()

    def get_time(self) -> float:
        return time.time() - self.start


HOST_APP = _HostApplication()

# Names whose value changes from run to run.
LIVE: dict[str, dict[str, Callable[[], object]]] = {
    "pyrevit.revit": {
        name: lambda name=name: getattr(HOST_APP, name) for name in ("doc", "docs", "uidoc", "active_view")
    }
}


def contents(DB: ModuleType, UI: ModuleType) -> dict[str, dict[str, object]]:
    scopes = {"Transaction": _Transaction, "DryTransaction": _DryTransaction, "TransactionGroup": _TransactionGroup}
    query = {name: value for name, value in vars(queries).items() if name.startswith(("get_", "find_"))}
    return {
        "pyrevit": {"DB": DB, "UI": UI, "HOST_APP": HOST_APP, "PyRevitException": queries.PyRevitException},
        "pyrevit.api": {"DB": DB, "UI": UI},
        "pyrevit.compat": {
            "PY2": False,
            "PY3": True,
            "get_elementid_value_func": lambda: lambda element_id: element_id.Value,
            "get_elementid_from_value_func": lambda: DB.ElementId,
        },
        "pyrevit.framework": {"List": List},
        "pyrevit.coreutils": {"Timer": _Timer},
        "pyrevit.revit": {**scopes, "get_selection": _ElementSelection},
        "pyrevit.revit.query": query,
        "pyrevit.revit.units": {"parse_length": queries.parse_length, "parse_slope": queries.parse_slope},
        "pyrevit.revit.db": {},
        "pyrevit.revit.db.query": query,
        "pyrevit.forms": {},
        "pyrevit.script": {
            "exit": lambda: sys.exit(),
            "get_script_path": _script_path,
            "get_bundle_file": lambda file_name: os.path.join(_script_path(), file_name),
        },
    }
