from __future__ import annotations

from .elements import Element
from .enums import member
from .errors import revit_error
from .ids import to_id
from .members import static_property
from .net import Disposable, NetObject, make, revit_type


class Color(revit_type("DB.APIObject")):
    _channels: tuple[int, int, int] | None

    def __init__(self, red: int, green: int, blue: int) -> None:
        if not all(0 <= channel <= 255 for channel in (red, green, blue)):
            raise OverflowError("Value was either too large or too small for an unsigned byte.")
        self._channels = (red, green, blue)

    def _channel(self, index: int) -> int:
        if self._channels is None:
            raise revit_error("InvalidOperation", "The color is not valid.")
        return self._channels[index]

    @static_property
    def InvalidColorValue() -> Color:
        return make(Color, _channels=None)

    @property
    def IsValid(self) -> bool:
        return self._channels is not None

    @property
    def Red(self) -> int:
        return self._channel(0)

    @property
    def Green(self) -> int:
        return self._channel(1)

    @property
    def Blue(self) -> int:
        return self._channel(2)


class FillPattern(Disposable, NetObject):
    Name: str
    IsSolidFill: bool
    Target: FillPatternTarget


class FillPatternElement(Element):
    """Each document has one: the solid fill."""

    def GetFillPattern(self) -> FillPattern:
        return make(FillPattern, Name=self.Name, IsSolidFill=True, Target=member("FillPatternTarget", "Drafting"))

    @staticmethod
    def GetFillPatternElementByName(document: Document, target: FillPatternTarget, name: str) -> FillPatternElement:
        (solid,) = document._of_class("FillPatternElement") or [None]
        return solid if solid and solid.Name == name and str(target) == "Drafting" else None


_FILLS = [f"{part}{layer}Pattern" for part in ("Surface", "Cut") for layer in ("Foreground", "Background")]

# Each setting's property, its setter, its type and its default.
_SETTINGS = [
    *((f"{name}Color", f"Set{name}Color", "Color", None) for name in (*_FILLS, "ProjectionLine", "CutLine")),
    *((f"{name}Id", f"Set{name}Id", "ElementId", -1) for name in (*_FILLS, "ProjectionLinePattern", "CutLinePattern")),
    *((f"Is{name}Visible", f"Set{name}Visible", "bool", True) for name in _FILLS),
    *((f"{name}Weight", f"Set{name}Weight", "int", -1) for name in ("ProjectionLine", "CutLine")),
    ("Halftone", "SetHalftone", "bool", False),
    ("Transparency", "SetSurfaceTransparency", "int", 0),
]


def _accessors(name: str, kind: str, default: object) -> tuple[property, object]:
    def read(self: OverrideGraphicSettings) -> object:
        value = self._settings.get(name, default)
        return make(Color, _channels=value) if kind == "Color" else to_id(value) if kind == "ElementId" else value

    def write(self: OverrideGraphicSettings, value: object) -> OverrideGraphicSettings:
        if (
            kind == "int"
            and value != default
            and not (0 <= value <= 100 if name == "Transparency" else 1 <= value <= 16)
        ):
            raise revit_error("Argument", f"{value} is out of range for {name}.")
        self._settings[name] = value._channels if kind == "Color" else value.Value if kind == "ElementId" else value
        return self

    read.__annotations__["return"] = write.__annotations__["value"] = kind
    return property(read), write


class OverrideGraphicSettings(Disposable, NetObject):
    _settings: dict[str, object]

    def __init__(self) -> None:
        self._settings = {}

    def __init__(self, overrideGraphicSettings: OverrideGraphicSettings) -> None:
        self._settings = dict(overrideGraphicSettings._settings)

    for _property, _setter, *_facts in _SETTINGS:
        locals()[_property], locals()[_setter] = _accessors(_property, *_facts)
