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
  /** On a `FamilySymbol`. */
  familyId?: number;
  levelId?: number;
  hostId?: number;
  /** On doors and windows. The room that it faces is `toRoomId`. */
  fromRoomId?: number;
  toRoomId?: number;
  location?: Location;
  materialIds?: number[];
  /** On the types of walls, floors, roofs and ceilings. A layer without a material has -1. */
  layers?: { materialId: number; width: number }[];
  /** The entity that it was read from, the lines whose geometry it is drawn with, and the elements that make it up. */
  ifc?: { entity: string; shapeLines: number[]; partIds?: number[] };
  /** Elements with the same parameters share this array and its members, so never change it. */
  parameters: readonly ParameterDefinition[];
  /** One for each of `parameters`; null is "has no value". An `ElementId` is a number, -1 when invalid. */
  values: ParameterValue[];
};

export type ParameterDefinition = {
  name: string;
  storage: 'String' | 'Double' | 'Integer' | 'ElementId';
  unit?: UnitKind;
  /** Its `BuiltInParameter` names. The first is the one that Revit reports, and the others find it too. */
  builtIn?: readonly string[];
  readOnly: boolean;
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
