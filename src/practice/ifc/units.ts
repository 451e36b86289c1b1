import type { ModelData } from '../model/data.ts';
import type { Line } from './step.ts';

export type Dimension = 'length' | 'area' | 'volume' | 'angle';

/** What to multiply the file's values by, to get feet and radians. */
export type Units = Record<Dimension, number>;

export const FOOT = 0.3048;

export const readUnits = (project: Line): Units => {
  const assigned = project.follow(8)?.followAll(0) ?? [];
  const factor = (dimension: Dimension): number => {
    const unit = assigned.find((line) => line.text(1) === UNIT_TYPES[dimension]);
    return unitFactor(unit, dimension);
  };
  return { length: factor('length'), area: factor('area'), volume: factor('volume'), angle: factor('angle') };
};

/** The factor for one unit. With none, values are in metres and radians. */
export const unitFactor = (unit: Line | undefined, dimension: Dimension): number =>
  inSi(unit, POWERS[dimension]) / FOOT ** POWERS[dimension];

export const lengthUnitName = (units: Units): ModelData['lengthUnit'] => {
  const isAbout = (metres: number): boolean => Math.abs((units.length * FOOT) / metres - 1) < 1e-3;
  if (isAbout(FOOT)) return 'feet';
  if (isAbout(0.0254)) return 'inches';
  if (isAbout(0.01)) return 'centimeters';
  return isAbout(0.001) ? 'millimeters' : 'meters';
};

const UNIT_TYPES = { length: 'LENGTHUNIT', area: 'AREAUNIT', volume: 'VOLUMEUNIT', angle: 'PLANEANGLEUNIT' };
const POWERS = { length: 1, area: 2, volume: 3, angle: 0 };
const PREFIXES: Record<string, number> = {
  KILO: 3,
  HECTO: 2,
  DECA: 1,
  DECI: -1,
  CENTI: -2,
  MILLI: -3,
  MICRO: -6,
  NANO: -9,
};

const inSi = (unit: Line | undefined, power: number, depth = 0): number => {
  if (unit?.entity === 'IfcSIUnit') return 10 ** ((PREFIXES[unit.text(2) ?? ''] ?? 0) * (power || 1));
  if (!unit?.entity.startsWith('IfcConversionBasedUnit') || depth > 8) return 1;
  const measure = unit.follow(3);
  return (measure?.number(0) ?? 1) * inSi(measure?.follow(1), power, depth + 1);
};
