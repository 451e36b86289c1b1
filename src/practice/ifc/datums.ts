import type { ElementData } from '../model/data.ts';
import { builtInsOf } from './built-ins.ts';
import { placeCurve, readCurve } from './curves.ts';
import type { IfcFile } from './file.ts';
import { inEnglish } from './languages.ts';
import { materialNames } from './materials.ts';
import { groupOf, type ParameterSources } from './parameters.ts';
import { newElement, type Product } from './products.ts';
import { type Property, propertyValue } from './properties.ts';
import type { Line } from './step.ts';

export type Level = { element: ElementData; line: Line; elevation: number };

export const readLevels = (file: IfcFile): Level[] => {
  const storeys = [...file.step.lines('IfcBuildingStorey')];
  // Some programs state 0 for every storey, and give the height in its placement alone.
  const areStated = storeys.length === 1 || storeys.some((line) => line.number(9));
  return storeys.map((line, index) => {
    const stated = areStated ? line.number(9) : undefined;
    const elevation = stated === undefined ? (file.placement(line)?.[14] ?? 0) : stated * file.units.length;
    const name = line.text(2) ?? line.text(7) ?? `Level ${index + 1}`;
    const properties = file.properties(line).filter((property) => !isRestated(property));
    const known = { Name: name, Elevation: elevation + 0, IfcGUID: line.text(0) };
    return {
      element: standalone(file, 'Level', 'OST_Levels', name, { properties, known, stated: { 'Building Story': 1 } }),
      line,
      elevation,
    };
  });
};

/** Revit exports its grids again for each level. */
export const readGrids = (file: IfcFile): ElementData[] => {
  const grids = new Map<string, ElementData>();
  for (const grid of file.step.lines('IfcGrid')) {
    const matrix = file.placement(grid);
    for (const axis of [7, 8, 9].flatMap((index) => grid.followAll(index))) {
      const name = axis.text(0);
      if (!name || grids.has(name)) continue;
      const element = standalone(file, 'Grid', 'OST_Grids', name, { properties: [], known: { Name: name } });
      const curve = readCurve(axis.follow(1), file.units.angle);
      grids.set(name, matrix && curve ? { ...element, location: placeCurve(matrix, curve) } : element);
    }
  }
  return [...grids.values()];
};

export const readMaterials = (file: IfcFile): ElementData[] =>
  [...materialNames(file.step)].map((name) => standalone(file, 'Material', 'OST_Materials', name, { properties: [] }));

export const readProjectInformation = (file: IfcFile): ElementData => {
  const { project, step } = file;
  const properties = [project, ...step.lines('IfcBuilding')].flatMap((line) => file.properties(line));
  return standalone(file, 'ProjectInfo', 'OST_ProjectInformation', 'Project Information', {
    properties: properties.filter((property) => !isRestated(property)),
    stated: {
      'Project Number': file.isFromRevit ? project.text(2) : undefined,
      'Project Name': project.text(5) ?? project.text(2),
      'Project Status': project.text(6),
    },
  });
};

/** The phases that elements are in. The file does not give their order, but what exists comes first. */
export const readPhases = (file: IfcFile, products: Product[]): ElementData[] => {
  const names = new Set<string>();
  for (const wanted of file.isFromRevit ? ['Phase Created', 'Phase', 'Phase Demolished'] : []) {
    for (const { properties } of products) {
      const name = propertyValue(properties, wanted);
      if (typeof name === 'string' && name && name !== 'None') names.add(name);
    }
  }
  if (names.size === 0) return [{ ...newElement('Phase', 'OST_Phases', 'New Construction'), isInvented: true }];
  const rank = (name: string): number => Number(inEnglish(name) !== 'Existing');
  return [...names].sort((a, b) => rank(a) - rank(b)).map((name) => newElement('Phase', 'OST_Phases', name));
};

/** Revit exports these as text, and in its API they are references. */
export const isRestated = ({ name, set }: Property): boolean =>
  /^(?:Category|Family|Family and Type|Type|Type Id|Host Id)$/.test(name) &&
  /^(?:Other|Pset_ProductRequirements)$/.test(groupOf(set));

const standalone = (
  file: IfcFile,
  className: string,
  category: string,
  name: string,
  sources: Omit<ParameterSources, 'builtIns'>,
): ElementData => ({
  ...newElement(className, category, name),
  ...file.parameters({ builtIns: builtInsOf(className, category), ...sources }),
});
