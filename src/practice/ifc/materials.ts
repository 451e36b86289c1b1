import { remember } from './relations.ts';
import type { Line, Step } from './step.ts';

/** What something is made of: the names of its materials, and its layers if it is built up of any. */
export type Makeup = { names: string[]; layers: { name?: string; width: number }[]; isFlipped?: boolean };

/** Gives the function that reads what a material association leads to. */
export const makeupReader = (step: Step, feetPerUnit: number): ((line: number | undefined) => Makeup | undefined) => {
  const known = new Map<number, Makeup>();
  const read = (id: number, depth: number): Makeup =>
    remember(known, id, (): Makeup => {
      const line = depth < 6 ? step.line(id) : undefined;
      if (line?.entity === 'IfcMaterial') return { names: [nameOf(line)], layers: [] };
      const inner = (line?.numbers(LEADS_TO[line.entity] ?? 99) ?? []).map((next) => read(next, depth + 1));
      const names = [...new Set(inner.flatMap((makeup) => makeup.names))];
      if (!line || !/^IfcMaterialLayer(?:WithOffsets)?$/.test(line.entity)) {
        // Revit lays the layers of a wall that is not flipped against the wall's Y axis.
        const isFlipped = line?.entity === 'IfcMaterialLayerSetUsage' ? line.text(2) === 'POSITIVE' : undefined;
        return { names, layers: inner.flatMap((makeup) => makeup.layers), isFlipped };
      }
      return { names, layers: [{ name: names[0], width: (line.number(1) ?? 0) * feetPerUnit }] };
    });
  return (line): Makeup | undefined => (line === undefined ? undefined : read(line, 0));
};

export const materialNames = (step: Step): Set<string> => new Set([...step.lines('IfcMaterial')].map(nameOf));

const nameOf = (material: Line): string => material.text(0) ?? 'Unnamed';

/** The attribute of each entity that leads towards its materials. */
const LEADS_TO: Record<string, number> = {
  IfcMaterialList: 0,
  IfcMaterialLayerSetUsage: 0,
  IfcMaterialLayerSet: 0,
  IfcMaterialLayer: 0,
  IfcMaterialLayerWithOffsets: 0,
  IfcMaterialProfileSetUsage: 0,
  IfcMaterialProfileSetUsageTapering: 0,
  IfcMaterialProfileSet: 2,
  IfcMaterialProfile: 2,
  IfcMaterialConstituentSet: 2,
  IfcMaterialConstituent: 2,
};
