// IFC has no views, phases or fill patterns, and ordinary scripts need them, so each document gets a few.
import { randomUUID } from 'node:crypto';
import { builtInsOf } from '../ifc/built-ins.ts';
import type { ElementData, ParameterDefinition } from './data.ts';
import { type ModelElement, readNumber, type ViewState, writeBuiltIns } from './element.ts';

const SESSION_GUID = randomUUID();

const VIEW_PARAMETERS = builtInsOf('ViewPlan', 'OST_Views');
const SHEET_PARAMETERS = builtInsOf('ViewSheet', 'OST_Sheets');

export const inventElements = (loaded: ElementData[]): ModelElement[] => {
  let id = loaded.at(-1)?.id ?? 0;
  const viewType = (name: string, type: ViewState['type']): ModelElement => ({
    ...blankElement(++id, 'ViewFamilyType', '', name),
    ...{ isType: true, familyName: name, viewType: type },
  });
  const types = [
    viewType('Floor Plan', 'FloorPlan'),
    viewType('3D View', 'ThreeD'),
    viewType('Sheet', 'DrawingSheet'),
  ] as const;
  return [
    ...types,
    blankElement(++id, 'Phase', 'OST_Phases', 'New Construction'),
    blankElement(++id, 'FillPatternElement', '', '<Solid fill>'),
    ...byElevation(loaded).map((level) => newView(++id, level.name, types[0], level.id)),
    newView(++id, '{3D}', types[1]),
  ];
};

export const blankElement = (
  id: number,
  className: string,
  category: string,
  name: string,
  parameters: readonly ParameterDefinition[] = [],
): ModelElement => ({
  id,
  uniqueId: `${SESSION_GUID}-${id.toString(16).padStart(8, '0')}`,
  className,
  category,
  name,
  parameters,
  values: parameters.map(() => null),
});

export const newView = (
  id: number,
  name: string,
  { id: typeId, viewType: type = 'ThreeD' }: ModelElement,
  levelId?: number,
): ModelElement => {
  const view =
    type === 'DrawingSheet'
      ? blankElement(id, 'ViewSheet', 'OST_Sheets', name, SHEET_PARAMETERS)
      : blankElement(id, type === 'ThreeD' ? 'View3D' : 'ViewPlan', 'OST_Views', name, VIEW_PARAMETERS);
  writeBuiltIns(view, { VIEW_NAME: name, SHEET_NAME: name });
  return { ...view, typeId, view: { type, levelId, overrides: new Map(), hidden: new Set(), hiddenForNow: new Set() } };
};

export const elevationOf = (level: ModelElement | undefined): number => readNumber(level, 'LEVEL_ELEV') ?? 0;

/** The levels among `elements`, lowest first. */
export const byElevation = (elements: ModelElement[]): ModelElement[] =>
  elements.filter(({ className }) => className === 'Level').sort((a, b) => elevationOf(a) - elevationOf(b));
