import { type Makeup, makeupReader } from './materials.ts';
import { parameterMaker } from './parameters.ts';
import { type Property, propertyReader } from './properties.ts';
import { type Relations, readRelations } from './relations.ts';
import type { Line, Step } from './step.ts';
import { readUnits, type Units } from './units.ts';
import { compose, type Matrix, matrixOf } from './vectors.ts';

/** What the stages of loading share. */
export type IfcFile = {
  step: Step;
  project: Line;
  isFromRevit: boolean;
  units: Units;
  relations: Relations;
  /** Feet to add to the file's heights, so that its levels stand at the elevations that it states. */
  lift: number;
  /** From a product's own coordinates to the model's, in feet. */
  placement: (product: Line) => Matrix | undefined;
  properties: (line: Line, ownSets?: number[]) => Property[];
  makeup: (line: Line | undefined) => Makeup | undefined;
  parameters: ReturnType<typeof parameterMaker>;
};

export const readFile = (step: Step, project: Line): IfcFile => {
  const units = readUnits(project);
  const relations = readRelations(step);
  const readProperties = propertyReader(step, units);
  const readMakeup = makeupReader(step, units.length);
  const place = (product: Line, lift: number): Matrix | undefined => {
    const id = product.number(5);
    const matrix = id ? step.api.GetWorldTransformMatrix(step.model, id) : [];
    const feet = units.length;
    return matrix[15] ? compose(matrixOf([feet, 0, 0], [0, feet, 0], [0, 0, feet], [0, 0, lift]), matrix) : undefined;
  };
  // An export in shared coordinates stands at its height above the sea, while its levels keep the project's elevations.
  const [building] = step.lines('IfcBuilding');
  const base = (building && place(building, 0)?.[14]) ?? 0;
  const areRelative = [...step.lines('IfcBuildingStorey')].every(
    (storey) => Math.abs((place(storey, -base)?.[14] ?? 0) - (storey.number(9) ?? Number.NaN) * units.length) < 0.01,
  );
  const lift = areRelative ? 0 - base : 0;
  // Programs that shrink or trim a file replace its application, but keep Revit's names of the form `Family:Type:id`.
  const applications = [...step.lines('IfcApplication')].map((line) => `${line.text(2)} ${line.text(3)}`);
  const firstElements = applications.length > 0 ? step.ids('IfcElement').slice(0, 20) : [];
  const isFromRevit = /revit/i.test(applications.join()) || firstElements.some((id) => isNamedByRevit(step.line(id)));
  return {
    step,
    project,
    isFromRevit,
    units,
    relations,
    lift,
    placement: (product) => place(product, lift),
    properties: (line, ownSets = []) => readProperties([...ownSets, ...(relations.propertySets.get(line.id) ?? [])]),
    makeup: (line) => readMakeup(line && relations.material.get(line.id)),
    parameters: parameterMaker(isFromRevit),
  };
};

const isNamedByRevit = (line: Line | undefined): boolean => {
  const tag = line?.text(2)?.match(/^[^:]+:.+:(\d+)$/)?.[1];
  return tag !== undefined && tag === line?.text(7);
};
