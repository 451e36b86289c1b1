// IFC has no views, phases or fill patterns, and ordinary scripts need them, so each document gets a few.
import { randomUUID } from 'node:crypto';
import type { ElementData, ParameterDefinition } from './data.ts';
import { type ModelElement, readNumber, type ViewState } from './element.ts';

const SESSION_GUID = randomUUID();

const VIEW_PARAMETERS: ParameterDefinition[] = [
  { name: 'View Name', storage: 'String', builtIn: ['VIEW_NAME'], readOnly: false },
];

export const inventElements = (loaded: ElementData[]): ModelElement[] => {
  let id = loaded.at(-1)?.id ?? 0;
  return [
    blankElement(++id, 'Phase', 'OST_Phases', 'New Construction'),
    blankElement(++id, 'FillPatternElement', '', '<Solid fill>'),
    ...byElevation(loaded).map((level) => newView(++id, level.name, { type: 'FloorPlan', levelId: level.id })),
    newView(++id, '{3D}', { type: 'ThreeD' }),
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

export const elevationOf = (level: ModelElement | undefined): number => readNumber(level, 'LEVEL_ELEV') ?? 0;

/** The levels among `elements`, lowest first. */
export const byElevation = (elements: ModelElement[]): ModelElement[] =>
  elements.filter(({ className }) => className === 'Level').sort((a, b) => elevationOf(a) - elevationOf(b));

const newView = (id: number, name: string, view: Pick<ViewState, 'type' | 'levelId'>): ModelElement => ({
  ...blankElement(id, view.type === 'ThreeD' ? 'View3D' : 'ViewPlan', 'OST_Views', name, VIEW_PARAMETERS),
  values: [name],
  view: { ...view, overrides: new Map(), hidden: new Set(), hiddenForNow: new Set() },
});
