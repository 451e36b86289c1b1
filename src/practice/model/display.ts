import type { ModelData, ParameterDefinition, UnitKind } from './data.ts';
import type { Document } from './document.ts';
import { categoryName, type ModelElement } from './element.ts';
import { readValue } from './values.ts';

type Unit = { perInternal: number; decimals: number; symbol: string };

const METERS = 0.3048;

const LENGTHS: Record<ModelData['lengthUnit'], Unit> = {
  millimeters: { perInternal: METERS * 1000, decimals: 0, symbol: '' },
  centimeters: { perInternal: METERS * 100, decimals: 1, symbol: '' },
  meters: { perInternal: METERS, decimals: 3, symbol: '' },
  feet: { perInternal: 1, decimals: 2, symbol: "'" },
  inches: { perInternal: 12, decimals: 2, symbol: '"' },
};

const isMetric = ({ data }: Document): boolean => data.lengthUnit.endsWith('meters');

/** `Parameter.AsValueString`: the value in the project's units, as Revit's palette would show it. */
export const displayValue = (document: Document, element: ModelElement, slot: number): string | null => {
  const [definition, value] = [element.parameters[slot], readValue(document, element, slot)];
  if (!definition || typeof value !== 'number') return typeof value === 'string' ? value : null;
  if (definition.builtIn?.[0] === 'ELEM_CATEGORY_PARAM') return categoryName(element);
  if (definition.builtIn?.[0] === 'ELEM_PARTITION_PARAM') return document.elements.get(value)?.name ?? '';
  if (definition.storage === 'ElementId') return displayReference(document.elements.get(value), definition);
  if (definition.builtIn?.[0] === 'VIEW_SCALE_PULLDOWN_METRIC') return ` 1 : ${value}`;
  if (definition.unit === 'yesNo') return value ? 'Yes' : 'No';
  if (definition.choices) return definition.choices[value] ?? null;
  return displayMeasure(document, definition.unit, value);
};

export const displayMeasure = (document: Document, kind: UnitKind | undefined, value: number): string => {
  if (kind === 'length' && document.data.lengthUnit === 'feet') return feetAndInches(value);
  const unit = displayUnit(document, kind);
  return unit ? (value * unit.perInternal).toFixed(unit.decimals) + unit.symbol : String(Number(value.toFixed(6)));
};

/** How many displayed units make one internal unit. */
export const displayScale = (document: Document, kind: UnitKind | undefined): number =>
  displayUnit(document, kind)?.perInternal ?? 1;

const displayUnit = (document: Document, kind: UnitKind | undefined): Unit | undefined => {
  const [foot, area, volume] = isMetric(document) ? [METERS, ' m²', ' m³'] : [1, ' SF', ' CF'];
  if (kind === 'length') return LENGTHS[document.data.lengthUnit];
  if (kind === 'area') return { perInternal: foot ** 2, decimals: 2, symbol: area };
  if (kind === 'volume') return { perInternal: foot ** 3, decimals: 2, symbol: volume };
  return kind === 'angle' ? { perInternal: 180 / Math.PI, decimals: 2, symbol: '°' } : undefined;
};

const displayReference = (target: ModelElement | undefined, { builtIn }: ParameterDefinition): string => {
  if (builtIn?.[0] === 'WALL_HEIGHT_TYPE') return target ? `Up to level: ${target.name}` : 'Unconnected';
  if (!target) return 'None';
  if (builtIn?.[0] === 'ELEM_FAMILY_PARAM') return target.familyName ?? '';
  if (builtIn?.[0] === 'ELEM_FAMILY_AND_TYPE_PARAM') return `${target.familyName}: ${target.name}`;
  return builtIn?.[0] === 'SYMBOL_ID_PARAM' ? String(target.id) : target.name;
};

/** To the nearest 1/32 inch. */
const feetAndInches = (feet: number): string => {
  const steps = Math.round(Math.abs(feet) * 384);
  const rest = steps % 32;
  const divisor = rest & -rest;
  const fraction = rest ? ` ${rest / divisor}/${32 / divisor}` : '';
  return `${feet < 0 && steps ? '-' : ''}${Math.floor(steps / 384)}' - ${Math.floor((steps % 384) / 32)}${fraction}"`;
};
