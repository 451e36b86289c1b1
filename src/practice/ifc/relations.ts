import type { Step } from './step.ts';

/** The file's relationships, each from an object's line to the lines that it is related to. */
export type Relations = {
  container: Map<number, number>;
  /** The whole that an object is a part of. */
  whole: Map<number, number>;
  type: Map<number, number>;
  material: Map<number, number>;
  /** From a door or window to what its opening is cut in. */
  host: Map<number, number>;
  propertySets: Map<number, number[]>;
};

export const readRelations = (step: Step): Relations => {
  const read = (entity: string, from: number, to: number): Map<number, number> => {
    const related = new Map<number, number>();
    for (const line of step.lines(entity)) {
      const target = line.number(to);
      if (target) for (const id of line.numbers(from)) related.set(id, target);
    }
    return related;
  };
  const voided = read('IfcRelVoidsElement', 5, 4);
  const host = new Map<number, number>();
  for (const [filling, opening] of read('IfcRelFillsElement', 5, 4)) {
    const wall = voided.get(opening);
    if (wall) host.set(filling, wall);
  }
  const propertySets = new Map<number, number[]>();
  for (const line of step.lines('IfcRelDefinesByProperties')) {
    const sets = line.numbers(5);
    for (const id of line.numbers(4)) append(propertySets, id, ...sets);
  }
  return {
    container: read('IfcRelContainedInSpatialStructure', 4, 5),
    whole: read('IfcRelAggregates', 5, 4),
    type: read('IfcRelDefinesByType', 4, 5),
    material: read('IfcRelAssociatesMaterial', 4, 5),
    host,
    propertySets,
  };
};

export const append = <Key, Item>(lists: Map<Key, Item[]>, key: Key, ...items: Item[]): void => {
  const list = lists.get(key);
  if (list) list.push(...items);
  else lists.set(key, items);
};

/** The value under `key`, made on first use. */
export const remember = <Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value => {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
};
