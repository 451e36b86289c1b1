import { categories } from './categories.ts';
import { inEnglish } from './languages.ts';
import { type Property, propertyValue } from './properties.ts';
import type { Line } from './step.ts';

/** The category that Revit exported, or the one of its OmniClass number where the IFC class leaves a choice. */
export const statedCategory = (line: Line, guess: string, properties: Property[]): string | undefined => {
  const [named] = properties.flatMap(({ name, value }) =>
    name === 'Category' ? (BY_NAME.get(inEnglish(String(value))) ?? []) : [],
  );
  if (named && (line.entity === 'IfcSpace') === SPATIAL.includes(named)) return named;
  const number = rivalsOf(guess).length > 0 && propertyValue(properties, 'OmniClass Number');
  return number ? OMNICLASS.find(([start]) => `${number}.`.startsWith(`${start}.`))?.[1] : undefined;
};

/** The categories that Revit exports as the same IFC classes as this one. */
export const rivalsOf = (category: string): string[] =>
  category === 'OST_GenericModel'
    ? [category, ...RIVALS.flat()]
    : (RIVALS.find((group) => group.includes(category)) ?? []);

/** The likeliest `BuiltInCategory` for a product's IFC class, given its type and the whole that it is a part of. */
export const guessCategory = (
  line: Line,
  type: Line | undefined,
  whole: Line | undefined,
  properties: Property[],
): string => {
  const entity = plainName(line.entity);
  const inWhole = `${plainName(whole?.entity ?? '')}>${entity}`;
  const variant = `${entity}.${line.text(8) ?? type?.text(9)}`;
  if (entity === 'Column' && propertyValue(properties, 'LoadBearing') === 0) return 'OST_Columns';
  // IFC2X3 has only general entities for services, and tells them apart by their types.
  const byType = /^(?:Flow|Distribution|EnergyConversion)/.test(entity) ? plainName(type?.entity ?? '') : '';
  return BY_KEY.get(inWhole) ?? BY_KEY.get(variant) ?? BY_KEY.get(byType) ?? BY_KEY.get(entity) ?? 'OST_GenericModel';
};

/** Revit's classes for an element and for its type, and the name of its system family. */
export const classesOf = (category: string, entity: string): [element: string, type?: string, family?: string] => {
  if (entity === 'IfcCurtainWall' && category === 'OST_Walls') return ['Wall', 'WallType', 'Curtain Wall'];
  if (entity === 'IfcSlab' && category === 'OST_StructuralFoundation') return ['Floor', 'FloorType', 'Foundation Slab'];
  return CLASSES[category] ?? ['FamilyInstance', 'FamilySymbol'];
};

/** Whether Revit has no element of its own for this part: a wall's layer, a roof's slope, a sketched stair's stringer. */
export const isPieceOf = (part: Line, whole: Line): boolean => {
  // Frames and leaves, unless Revit had them as families of their own, which have ids.
  if (/^Ifc(?:Door|Window)/.test(whole.entity) && !/^\d+$/.test(part.text(7) ?? '')) return true;
  if (/^Ifc(?:Door|Window|Wall|Space)/.test(part.entity) || whole.entity === 'IfcElementAssembly') return false;
  if (whole.entity === 'IfcStair' && /^Ifc(?:StairFlight|Slab)/.test(part.entity)) return false;
  if (part.entity === 'IfcBuildingElementPart') return true;
  if (/^Ifc(?:Roof|Ramp|Slab)/.test(whole.entity) && /^Ifc(?:Roof|Ramp|Slab)/.test(part.entity)) return true;
  return /^\d+$/.test(part.text(7) ?? '') && part.text(7) === whole.text(7) && whole.entity !== 'IfcCurtainWall';
};

/** `IfcWallStandardCase` and `IfcWallType` are both `Wall`. */
export const plainName = (entity: string): string => entity.replace(/^Ifc|(?:StandardCase|ElementedCase|Type)$/g, '');

const SPATIAL = ['OST_Rooms', 'OST_MEPSpaces', 'OST_Areas'];

const RIVALS = [
  'Furniture Casework FurnitureSystems',
  'Columns StructuralColumns',
  'PlumbingFixtures SpecialityEquipment MechanicalEquipment',
  'ElectricalEquipment ElectricalFixtures LightingFixtures LightingDevices FireAlarmDevices CommunicationDevices ' +
    'DataDevices SecurityDevices TelephoneDevices NurseCallDevices',
  'Site Planting Parking Entourage',
].map((group) => group.split(' ').map((name) => `OST_${name}`));

/** The numbers that Revit's own families have. A longer one comes before its start. */
const OMNICLASS = Object.entries({
  '23.40.05.17': 'OST_Planting',
  '23.40.20.21': 'OST_SpecialityEquipment',
  '23.40.20': 'OST_Furniture',
  '23.40.35': 'OST_Casework',
  '23.40.40': 'OST_SpecialityEquipment',
  '23.45': 'OST_PlumbingFixtures',
  '23.50': 'OST_SpecialityEquipment',
  '23.60.30.21': 'OST_MechanicalEquipment',
  '23.75.10': 'OST_MechanicalEquipment',
  '23.75.35': 'OST_MechanicalEquipment',
  '23.80.30': 'OST_ElectricalEquipment',
  '23.80.50.11.14': 'OST_LightingDevices',
  '23.80.50': 'OST_ElectricalFixtures',
  '23.80.70': 'OST_LightingFixtures',
  '23.85.30.21': 'OST_FireAlarmDevices',
  '23.85.50.14': 'OST_TelephoneDevices',
});

/** For each category: entities, `Entity.PREDEFINED_TYPE` and `Whole>Part`. */
const KEYS: Record<string, string> = {
  OST_Walls: 'Wall CurtainWall',
  OST_Doors: 'Door',
  OST_Windows: 'Window',
  OST_Floors: 'Slab Covering.FLOORING',
  OST_Roofs: 'Roof Slab.ROOF Covering.ROOFING',
  OST_Ceilings: 'Covering.CEILING',
  OST_Rooms: 'Space',
  OST_Stairs: 'Stair StairFlight',
  OST_StairsRuns: 'Stair>StairFlight',
  OST_StairsLandings: 'Stair>Slab',
  OST_StairsStringerCarriage: 'Stair>Member',
  OST_StairsRailing: 'Railing',
  OST_Ramps: 'Ramp RampFlight',
  OST_CurtainWallPanels: 'CurtainWall>Plate Plate.CURTAIN_PANEL',
  OST_CurtainWallMullions: 'CurtainWall>Member Member.MULLION',
  OST_StructuralColumns: 'Column',
  OST_StructuralFraming: 'Beam Member',
  OST_StructuralFoundation: 'Footing Pile CaissonFoundation DeepFoundation Slab.BASESLAB',
  OST_StructConnections: 'Plate Fastener MechanicalFastener DiscreteAccessory',
  OST_Rebar: 'ReinforcingBar ReinforcingMesh Tendon',
  OST_Assemblies: 'ElementAssembly',
  OST_Parts: 'BuildingElementPart',
  OST_Furniture: 'Furniture FurnishingElement',
  OST_FurnitureSystems: 'SystemFurnitureElement',
  OST_Topography: 'Site GeographicElement.TERRAIN',
  OST_Site: 'GeographicElement CivilElement',
  OST_Roads: 'Pavement Course Kerb',
  OST_SpecialityEquipment: 'TransportElement ElectricAppliance MedicalDevice',
  OST_PlumbingFixtures: 'SanitaryTerminal WasteTerminal Interceptor',
  OST_Sprinklers: 'FireSuppressionTerminal',
  OST_LightingFixtures: 'LightFixture Lamp',
  OST_LightingDevices: 'SwitchingDevice',
  OST_ElectricalFixtures: 'Outlet JunctionBox',
  OST_ElectricalEquipment: 'ElectricDistributionBoard ElectricDistributionPoint DistributionBoard Transformer',
  OST_FireAlarmDevices: 'Alarm',
  OST_CommunicationDevices: 'CommunicationsAppliance AudioVisualAppliance',
  OST_MechanicalEquipment:
    'EnergyConversionDevice FlowMovingDevice FlowStorageDevice Boiler Chiller Coil Fan Pump Tank SpaceHeater ' +
    'UnitaryEquipment HeatExchanger CoolingTower Compressor AirTerminalBox',
  OST_DuctCurves: 'DuctSegment',
  OST_DuctFitting: 'DuctFitting',
  OST_DuctTerminal: 'AirTerminal',
  OST_DuctAccessory: 'Damper DuctSilencer',
  OST_PipeCurves: 'PipeSegment',
  OST_PipeFitting: 'PipeFitting',
  OST_PipeAccessory: 'Valve FlowMeter',
  OST_CableTray: 'CableCarrierSegment',
  OST_CableTrayFitting: 'CableCarrierFitting',
  OST_Conduit: 'CableCarrierSegment.CONDUITSEGMENT FlowSegment.CONDUITSEGMENT',
};

const CLASSES: Record<string, [string, string?, string?]> = {
  OST_Walls: ['Wall', 'WallType', 'Basic Wall'],
  OST_Floors: ['Floor', 'FloorType', 'Floor'],
  OST_Roofs: ['FootPrintRoof', 'RoofType', 'Basic Roof'],
  OST_Ceilings: ['Ceiling', 'CeilingType', 'Compound Ceiling'],
  OST_Rooms: ['Room'],
  OST_MEPSpaces: ['Space'],
  OST_Areas: ['Area'],
  OST_Topography: ['TopographySurface'],
  OST_Stairs: ['Stairs', 'StairsType', 'Stair'],
  OST_StairsRuns: ['StairsRun', 'StairsRunType', 'Run'],
  OST_StairsLandings: ['StairsLanding', 'StairsLandingType', 'Landing'],
  OST_StairsStringerCarriage: ['Element', 'ElementType', 'Stringer'],
  OST_StairsRailing: ['Railing', 'RailingType', 'Railing'],
  OST_Ramps: ['Element', 'ElementType', 'Ramp'],
  OST_CurtainWallPanels: ['Panel', 'PanelType', 'System Panel'],
  OST_CurtainWallMullions: ['Mullion', 'MullionType', 'Rectangular Mullion'],
  OST_Rebar: ['Rebar', 'RebarBarType', 'Rebar Bar'],
  OST_Assemblies: ['AssemblyInstance', 'AssemblyType', 'Assembly'],
  OST_DuctCurves: ['Duct', 'DuctType', 'Duct'],
  OST_PipeCurves: ['Pipe', 'PipeType', 'Pipe Types'],
  OST_CableTray: ['CableTray', 'CableTrayType', 'Cable Tray with Fittings'],
  OST_Conduit: ['Conduit', 'ConduitType', 'Conduit with Fittings'],
};

const BY_KEY = new Map(
  Object.entries(KEYS).flatMap(([category, keys]) => keys.split(' ').map((key) => [key, category] as const)),
);
const BY_NAME = new Map(Object.entries(categories).map(([category, { name }]) => [name, category]));
