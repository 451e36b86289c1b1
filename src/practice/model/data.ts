/** A loaded model as plain data that can be structured-cloned. Lengths are in feet and angles in radians. */
export type ModelData = {
  /** The file's name without its extension, as Revit titles a document. */
  title: string;
  path: string;
  /** `IFC2X3`, `IFC4` or `IFC4X3`. */
  schema: string;
  /** The file's own unit of length, in which values are displayed. */
  lengthUnit: 'millimeters' | 'centimeters' | 'meters' | 'feet' | 'inches';
  /** Sorted by id. Levels, types, families, materials and the project's information are elements too. */
  elements: ElementData[];
  /** The file's text, from which `openShapes` builds geometry when it is first needed. */
  source: Uint8Array;
  /** Feet that were added to the file's heights, so that its levels stand at their stated elevations. */
  lift: number;
  isFromRevit: boolean;
  /** True for a Revit export without Revit's own property sets: what it leaves blank may well have a value. */
  lacksRevitProperties: boolean;
};

export type ElementData = {
  id: number;
  uniqueId: string;
  /** Revit's class: `Wall`, `WallType`, `FamilyInstance`, `FamilySymbol`, `Family`, `Level`, `Room`, `Material`… */
  className: string;
  /** A `BuiltInCategory` name. On a `Family` it is the `FamilyCategory`; Revit gives a family no `Category`. */
  category: string;
  /** `Element.Name`: an instance has its type's name, and a room its name and then its number. */
  name: string;
  isType?: true;
  typeId?: number;
  /** On types: `Basic Wall`, or a loadable family's name. */
  familyName?: string;
  /** On the type of a curtain wall. */
  isCurtain?: boolean;
  /** On a `FamilySymbol`. */
  familyId?: number;
  levelId?: number;
  hostId?: number;
  /** The host as Revit exported it, such as `Floor: Generic 150mm`. */
  hostName?: string;
  /** On a wall whose export says which side is its exterior. */
  isFlipped?: boolean;
  /** The category is only the likeliest one for its IFC class. */
  isCategoryGuessed?: true;
  isLocationMeasured?: boolean;
  /** The name of its workset, from a workshared model's export. */
  workset?: string;
  /** Made up, because Revit's models always have one and IFC never does. */
  isInvented?: boolean;
  /** On doors and windows. The room that it faces is `toRoomId`. */
  fromRoomId?: number;
  toRoomId?: number;
  location?: Location;
  materialIds?: number[];
  /** On the types of walls, floors, roofs and ceilings. A layer without a material has -1. */
  layers?: { materialId: number; width: number; role?: string }[];
  /** The entity that it was read from, the lines whose geometry it is drawn with, and the elements that make it up. */
  ifc?: { entity: string; shapeLines: number[]; partIds?: number[] };
  /** Elements with the same parameters share this array and its members, so never change it. */
  parameters: readonly ParameterDefinition[];
  /** One for each of `parameters`; null is "has no value". An `ElementId` is a number, -1 when invalid. */
  values: ParameterValue[];
  /** The positions of the values that were worked out, rather than exported. */
  measured?: readonly number[];
};

export type ParameterDefinition = {
  name: string;
  storage: 'String' | 'Double' | 'Integer' | 'ElementId';
  unit?: UnitKind;
  /** Its `BuiltInParameter` names. The first is the one that Revit reports, and the others find it too. */
  builtIn?: readonly string[];
  readOnly: boolean;
  /** Its name in the file, in another language or an earlier Revit. */
  alias?: string;
  /** The names of an integer's values. */
  choices?: string[];
  /** The property set that it came from, in English if it is one of Revit's groups. */
  group?: string;
  isUnlisted?: true;
};

export type ParameterValue = string | number | null;

/** `yesNo` is an Integer. A Double without a kind is a plain number. `unconverted` is in the file's own unit. */
export type UnitKind = 'length' | 'area' | 'volume' | 'angle' | 'yesNo' | 'unconverted';

export type Point = [x: number, y: number, z: number];
export type Box = { min: Point; max: Point };

/** A curve with `mid` is an arc through that point. */
export type Location = { point: Point; rotation: number } | { start: Point; end: Point; mid?: Point };

/** Red, green and blue, from 0 to 255. */
export type Rgb = [red: number, green: number, blue: number];
