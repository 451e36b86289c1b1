"""Materials, and the layers of wall, floor, roof and ceiling types."""

from __future__ import annotations

from .elements import Element, ElementType
from .enums import member
from .errors import NotSimulatedError, revit_error
from .generics import net_list
from .graphics import Color
from .host import note
from .ids import to_id
from .net import Disposable, NetObject, hold, make
from .stored import setting


class Material(Element):
    MaterialClass = setting("MaterialClass", "str", "", "Material.MaterialClass")
    MaterialCategory = setting("MaterialCategory", "str", "", "Material.MaterialCategory")
    Transparency = setting("Transparency", "int", 0, "Material.Transparency")
    UseRenderAppearanceForShading = setting("UseRenderAppearanceForShading", "bool", False)

    @property
    def Color(self) -> Color:
        return make(Color, _channels=self._get("Color", "Material.Color") or (120, 120, 120))

    @Color.setter
    def Color(self, value: Color) -> None:
        self._put("Color", value._channels)

    @staticmethod
    def Create(document: Document, name: str) -> ElementId:
        return document._create("Material", "OST_Materials", name=name).Id


class CompoundStructureLayer(Disposable, NetObject):
    LayerId: int
    MaterialId: ElementId = to_id(None)
    Width: float = 0.0
    _role: str | None

    def __init__(self, width: float, function: MaterialFunctionAssignment, materialId: ElementId) -> None:
        hold(self, LayerId=-1, _Width=float(width), _MaterialId=materialId, _role=str(function))

    @property
    def Function(self) -> MaterialFunctionAssignment:
        if self._role is None:
            note("missing", "CompoundStructureLayer.Function")
        return member("MaterialFunctionAssignment", self._role or "None")

    @Function.setter
    def Function(self, value: MaterialFunctionAssignment) -> None:
        self._role = str(value)


class CompoundStructure(Disposable, NetObject):
    """A copy, as in Revit: a change counts once it is given to `SetCompoundStructure`."""

    _layers: list[dict]

    @staticmethod
    def CreateSimpleCompoundStructure(layers: IList[CompoundStructureLayer]) -> CompoundStructure:
        return make(CompoundStructure, _layers=[_facts(layer) for layer in layers])

    @staticmethod
    def CreateSingleLayerCompoundStructure(
        layerFunction: MaterialFunctionAssignment, width: float, materialId: ElementId
    ) -> CompoundStructure:
        return make(CompoundStructure, _layers=[_facts(CompoundStructureLayer(width, layerFunction, materialId))])

    @property
    def LayerCount(self) -> int:
        return len(self._layers)

    def GetLayers(self) -> IList[CompoundStructureLayer]:
        return net_list(CompoundStructureLayer, map(self._layer, range(len(self._layers))))

    def SetLayers(self, layers: IList[CompoundStructureLayer]) -> None:
        self._layers = [_facts(layer) for layer in layers]

    def GetWidth(self) -> float:
        return float(sum(layer["width"] for layer in self._layers))

    def GetLayerWidth(self, layerIdx: int) -> float:
        return self._layer(layerIdx).Width

    def SetLayerWidth(self, layerIdx: int, width: float) -> None:
        self._layers[self._layer(layerIdx).LayerId]["width"] = width

    def GetMaterialId(self, layerIdx: int) -> ElementId:
        return self._layer(layerIdx).MaterialId

    def SetMaterialId(self, layerIdx: int, materialId: ElementId) -> None:
        self._layers[self._layer(layerIdx).LayerId]["materialId"] = materialId.Value

    def GetLayerFunction(self, layerIdx: int) -> MaterialFunctionAssignment:
        return self._layer(layerIdx).Function

    def GetFirstCoreLayerIndex(self) -> int:
        note("missing", "which layers are the core")
        return 0

    def GetLastCoreLayerIndex(self) -> int:
        return self.GetFirstCoreLayerIndex() + len(self._layers) - 1

    def _layer(self, index: int) -> CompoundStructureLayer:
        if not 0 <= index < len(self._layers):
            raise revit_error("ArgumentOutOfRange", "The layer index is out of range.")
        facts = self._layers[index]
        sizes = {"_Width": float(facts["width"]), "_MaterialId": to_id(facts["materialId"])}
        return make(CompoundStructureLayer, LayerId=index, _role=facts.get("role"), **sizes)


class HostObjAttributes(ElementType):
    def GetCompoundStructure(self) -> CompoundStructure:
        layers = self._ask("field", "layers")
        if not layers and not self._ask("field", "isCurtain"):
            raise NotSimulatedError(f'The structure of "{self.Name}", which the IFC file does not give,')
        return make(CompoundStructure, _layers=layers) if layers else None

    def SetCompoundStructure(self, compoundStructure: CompoundStructure) -> None:
        if not compoundStructure.GetWidth() > 0 or any(layer["width"] < 0 for layer in compoundStructure._layers):
            raise revit_error("Argument", "The CompoundStructure is not valid.")
        self._ask("setLayers", compoundStructure._layers)


def _facts(layer: CompoundStructureLayer) -> dict[str, object]:
    return {"width": layer.Width, "materialId": layer.MaterialId.Value, "role": layer._role}
