"""The built-in tools that need the Revit API."""

import linecache
import re
from types import CodeType

from _practice import syntax
from _practice.modules import DB

from .standins import RevitContext

_CODE_NAME = "<code>"


def run_code(names: dict[str, object], code: str) -> None:
    linecache.cache[_CODE_NAME] = (len(code), None, code.splitlines(True), _CODE_NAME)
    compiled = syntax.compile_script(code.removeprefix("\ufeff"))
    exec(_renamed(compiled), {**names, "RevitContext": RevitContext})


def find(names: dict[str, object], query: str) -> dict[str, list[object]]:
    doc, found, missing = names["doc"], [], []
    by_guid: dict[str, DB.Element] | None = None
    for token in re.findall(r"[^\s,;]+", query):
        element = doc.GetElement(DB.ElementId(int(token)) if re.fullmatch(r"-?\d{1,18}", token) else token)
        if element is None and len(token) == 22:
            by_guid = by_guid or _by_ifc_guid(doc)
            element = by_guid.get(token)
        (missing if element is None else found).append(token if element is None else element)
    return {"elements": found, "not_found": missing}


def comment(names: dict[str, object], comment: str) -> dict[str, list[object]]:
    doc, written = names["doc"], []
    with DB.Transaction(doc, "Comment") as transaction:
        transaction.Start()
        for element_id in names["uidoc"].Selection.GetElementIds():
            parameter = doc.GetElement(element_id).get_Parameter(DB.BuiltInParameter.ALL_MODEL_INSTANCE_COMMENTS)
            if parameter is not None and not parameter.IsReadOnly:
                parameter.Set(comment)
                written.append(element_id)
        transaction.Commit()
    return {"commented": written}


def _by_ifc_guid(doc: DB.Document) -> dict[str, DB.Element]:
    elements = DB.FilteredElementCollector(doc).WhereElementIsNotElementType()
    guids = ((element.get_Parameter(DB.BuiltInParameter.IFC_GUID), element) for element in elements)
    return {guid.AsString(): element for guid, element in guids if guid is not None}


def _renamed(code: CodeType) -> CodeType:
    """Tracebacks then show this code's lines, and not those of the script that started it."""
    inner = tuple(_renamed(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_filename=_CODE_NAME, co_consts=inner)
