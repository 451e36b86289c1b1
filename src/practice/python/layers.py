from __future__ import annotations

from .elements import ElementType
from .errors import NotSimulatedError
from .generics import net_list
from .ids import to_id
from .net import Disposable, NetObject, make


class CompoundStructureLayer(Disposable, NetObject):
    LayerId: int
    MaterialId: ElementId
    Width: float


class CompoundStructure(Disposable, NetObject):
    LayerCount: int
    _layers: list[CompoundStructureLayer]

    def GetLayers(self) -> IList[CompoundStructureLayer]:
        return net_list(CompoundStructureLayer, self._layers)

    def GetWidth(self) -> float:
        return sum(layer.Width for layer in self._layers)

    def GetLayerWidth(self, layerIdx: int) -> float:
        return self._layers[layerIdx].Width

    def GetMaterialId(self, layerIdx: int) -> ElementId:
        return self._layers[layerIdx].MaterialId


class HostObjAttributes(ElementType):
    def GetCompoundStructure(self) -> CompoundStructure:
        if self.FamilyName == "Curtain Wall":
            return None
        layers = [
            make(
                CompoundStructureLayer,
                LayerId=index,
                MaterialId=to_id(layer["materialId"]),
                Width=float(layer["width"]),
            )
            for index, layer in enumerate(self._ask("field", "layers") or ())
        ]
        if not layers:
            raise NotSimulatedError(f'The structure of "{self.Name}", which the IFC file does not give,')
        return make(CompoundStructure, LayerCount=len(layers), _layers=layers)
