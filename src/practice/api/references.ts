import type { ParameterDefinition } from '../model/data.ts';
import type { ModelElement } from '../model/element.ts';

/** How Python holds an element. Those of one `layout` have the same parameters, so it fetches them once. */
export type Reference = [id: number, className: string, layout: number];

const layouts = new WeakMap<readonly ParameterDefinition[], number>();
let lastLayout = 0;

export const referenceTo = ({ id, className, parameters }: ModelElement): Reference => {
  const layout = layouts.get(parameters) ?? ++lastLayout;
  layouts.set(parameters, layout);
  return [id, className, layout];
};

export const idsOf = (elements: ModelElement[]): number[] => elements.map(({ id }) => id);
