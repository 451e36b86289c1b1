// Whether Revit has a name that the practice host lacks.
import { INSTEAD } from '../../knowledge/hints/invented.ts';
import { readApiDocs } from '../../knowledge/revit-api/docs.ts';
import { baseTypes, lineage, shortName } from '../../knowledge/revit-api/lineage.ts';
import { categories } from '../ifc/categories.ts';

/** `isInRevit` is null when we cannot tell. `year` is that of the documentation that was asked, if any. */
export type Finding = { isInRevit: boolean | null; year?: string };

/** Members that scripts probe elements and locations for with `hasattr`, and the classes that have them. */
const ONLY_ON: Record<string, string> = {
  Symbol: 'FamilyInstance TextElement',
  Host: 'FamilyInstance Opening',
  Room: 'FamilyInstance Space RoomTag',
  FromRoom: 'FamilyInstance',
  ToRoom: 'FamilyInstance',
  FacingOrientation: 'FamilyInstance',
  Family: 'FamilySymbol',
  FamilyName: 'ElementType',
  WallType: 'Wall',
  FloorType: 'Floor',
  Orientation: 'Wall',
  GetCompoundStructure: 'HostObjAttributes',
  Level: 'SpatialElement',
  Elevation: 'Level',
  Number: 'SpatialElement ProjectInfo',
  Area: 'SpatialElement AreaTag',
  Perimeter: 'SpatialElement',
  Volume: 'Room Space Rebar',
  Width: 'Wall WallType MEPCurve TextElement',
  Height: 'Stairs StairsRun MEPCurve TextElement',
  Curve: 'LocationCurve Grid Dimension',
  Point: 'LocationPoint ScheduleSheetInstance',
  Rotation: 'LocationPoint Viewport ScheduleSheetInstance',
  IsTemplate: 'View',
  ViewType: 'View',
  GenLevel: 'View',
  SheetNumber: 'ViewSheet',
  ...{ Mark: '', Comments: '', Type: '', TypeName: '', Length: '' },
};

/** `owner` is a namespace or a type, named without `Autodesk.Revit.`. */
export const findInRevit = (owner: string, name: string, isNamespace: boolean, wantedYear?: string): Finding => {
  const docs = readApiDocs(wantedYear);
  const year = docs?.year;
  const owners = lineage(owner);
  const listed = owners.map((each) => docs?.types.get(each)?.members);
  if (docs?.types.has(`${owner}.${name}`) || listed.some((members) => members?.has(name.replace(/^[gs]et_/, '')))) {
    return { isInRevit: true, year };
  }
  if (isInvented(owners, name, isNamespace)) return { isInRevit: false };
  // The files leave out what has no description, as most categories have not.
  const isListed = isNamespace ? docs : listed[0]?.size && owner !== 'DB.BuiltInCategory';
  return { isInRevit: isListed || (owner in baseTypes && listed.some(Boolean)) ? false : null, year };
};

const isInvented = (owners: string[], name: string, isNamespace: boolean): boolean => {
  const classes = owners.map(shortName);
  if (classes.some((each) => INSTEAD.has(`${each}.${name}`))) return true;
  if (isNamespace) return /^[a-z]/.test(name) || Object.keys(baseTypes).some((type) => shortName(type) === name);
  if (classes[0] === 'BuiltInCategory') return !name.startsWith('OST_') || `${name}s` in categories;
  if (/^(?![gs]et_|flip)[a-z]/.test(name)) return true;
  const holders = ONLY_ON[name]?.split(' ');
  const isProbed = holders && classes.some((each) => each === 'Element' || each === 'Location');
  return isProbed ? !classes.some((each) => holders.includes(each)) : false;
};
