"""Paths, and the options for opening, saving and exporting."""

from __future__ import annotations

from . import names
from .enums import member
from .host import ask
from .net import Disposable, NetObject, NetType, make, revit_type


class ModelPath(Disposable, NetObject):
    _path: str
    CloudPath: bool
    ServerPath: bool
    Empty: bool


class FilePath(ModelPath):
    def __init__(self, path: str) -> None:
        self.__dict__.update(_path=path, CloudPath=False, ServerPath=False, Empty=not path)


class ModelPathUtils(NetObject):
    @staticmethod
    def ConvertUserVisiblePathToModelPath(strPath: str) -> ModelPath:
        return FilePath(strPath)

    @staticmethod
    def ConvertModelPathToUserVisiblePath(path: ModelPath) -> str:
        return path._path


class BasicFileInfo(Disposable, NetObject):
    IsWorkshared: bool
    IsCentral: bool
    IsLocal: bool
    IsCreatedLocal: bool
    IsSavedInCurrentVersion: bool
    IsSavedInLaterVersion: bool
    CentralPath: str
    Format: str

    @staticmethod
    def Extract(file: str) -> BasicFileInfo:
        ask("application", "checkModelFile", file)
        is_local = ask("application", "isWorkshared")
        flags = dict.fromkeys(("IsWorkshared", "IsLocal", "IsCreatedLocal"), is_local)
        flags.update(IsCentral=False, IsSavedInCurrentVersion=True, IsSavedInLaterVersion=False)
        return make(BasicFileInfo, CentralPath=central_path(file) if is_local else "", Format="IFC", **flags)


def central_path(local: str) -> str:
    """No such file exists."""
    return f"{local.rpartition('.')[0]} (practice central).rvt"


class WorksetConfiguration(Disposable, NetObject):
    def __init__(self, option: WorksetConfigurationOption = None) -> None:
        pass


class OpenOptions(Disposable, NetObject):
    """Only detaching has an effect, and only in the workshared mode."""

    Audit: bool = False
    AllowOpeningLocalByWrongUser: bool = False
    IgnoreExtensibleStorageSchemaConflict: bool = False
    DetachFromCentralOption: DetachFromCentralOption = member("DetachFromCentralOption", "DoNotDetach")

    def __init__(self) -> None:
        pass

    def SetOpenWorksetsConfiguration(self, openConfiguration: WorksetConfiguration) -> None:
        pass


def _declare_options(name: str) -> None:
    """Options for something that the guard blocks. They can be made and set, so that a script gets that far."""

    def construct(self: NetObject) -> None:
        pass

    def choose_views(self: NetObject, viewsAndSheets: IList[ElementId]) -> None:
        pass

    def store(self: NetObject, setting: str, value: object) -> None:
        if names.find_in_revit(f"DB.{name}", setting)[0] is False:
            raise names.missing(f"DB.{name}", setting, f"'{name}' object")
        self.__dict__[setting] = value

    base = names.BASES.get(f"DB.{name}")
    body = NetType.__prepare__(name, ())
    body["__module__"], body["__init__"], body["__setattr__"] = __name__, construct, store
    if name == "ImageExportOptions":
        body["SetViewsAndSheets"] = choose_views
    NetType(name, (revit_type(base) if base else NetObject,), body)


for _name in (
    "Save",
    "SaveAs",
    "TransactWithCentral",
    "SynchronizeWithCentral",
    "ImageExport",
    "IFCExport",
    "DWGExport",
    "PDFExport",
    "ViewScheduleExport",
):
    _declare_options(f"{_name}Options")
