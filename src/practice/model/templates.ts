import { builtInIds } from '../ifc/definitions.ts';
import type { Document } from './document.ts';
import { type ModelElement, readBuiltIn, readNumber, writeBuiltIns } from './element.ts';

/** The parameters that a template sets, besides category graphics and filters. */
export const TEMPLATE_PARAMETERS = [
  'VIEW_SCALE',
  'VIEW_SCALE_PULLDOWN_METRIC',
  'VIEW_DETAIL_LEVEL',
  'VIEW_DISCIPLINE',
  'MODEL_GRAPHICS_STYLE',
];

/** The view's template if that controls this setting, and else the view itself. */
export const governorOf = (document: Document, view: ModelElement, builtIn: string): ModelElement => {
  const template = document.elements.get(readNumber(view, 'VIEW_TEMPLATE'));
  return template && controls(template, builtIn) ? template : view;
};

/** Copies what the template controls, once. */
export const applyTemplate = (document: Document, { id }: ModelElement, template: ModelElement): void =>
  document.update(id, (draft) => {
    for (const name of TEMPLATE_PARAMETERS) {
      if (controls(template, name)) writeBuiltIns(draft, { [name]: readBuiltIn(template, name) });
    }
    if (controls(template, 'VIS_GRAPHICS_FILTERS'))
      draft.settings = { ...draft.settings, Filters: template.settings?.Filters };
    if (!draft.view || !template.view || !controls(template, 'VIS_GRAPHICS_MODEL')) return;
    const isOwn = (target: number | string): boolean => typeof target === 'number';
    draft.view.hidden = new Set([...[...draft.view.hidden].filter(isOwn), ...template.view.hidden]);
    draft.view.overrides = new Map([
      ...[...draft.view.overrides].filter(([key]) => isOwn(key)),
      ...template.view.overrides,
    ]);
  });

const controls = ({ settings }: ModelElement, builtIn: string): boolean => {
  const names = builtIn.startsWith('VIEW_SCALE') ? ['VIEW_SCALE', 'VIEW_SCALE_PULLDOWN_METRIC'] : [builtIn];
  const free = Array.isArray(settings?.NotControlled) ? settings.NotControlled : [];
  return !names.some((name) => free.includes(builtInIds[name]));
};
