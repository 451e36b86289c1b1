import type { ParameterDefinition, UnitKind } from '../model/data.ts';

/** The value of each `BuiltInParameter` that is simulated. */
export const builtInIds: Record<string, number> = {};

/** The English name of each. */
export const builtInLabels: Record<string, string> = {};

/** A list is the choices of an integer, by value. */
type Kind = UnitKind | 'text' | 'integer' | 'number' | 'element' | string[];

const STORAGE: Record<string, ParameterDefinition['storage']> = {
  text: 'String',
  integer: 'Integer',
  yesNo: 'Integer',
  element: 'ElementId',
};

/** `names` are the enum's names for one value, separated by spaces. */
export const editable = (id: number, names: string, name: string, kind: Kind = 'text'): ParameterDefinition => {
  const builtIn = names.split(' ');
  for (const each of builtIn) [builtInIds[each], builtInLabels[each]] = [id, name];
  if (Array.isArray(kind)) return { name, storage: 'Integer', choices: kind, builtIn, readOnly: false };
  const hasUnit = kind !== 'text' && kind !== 'integer' && kind !== 'number' && kind !== 'element';
  return { name, storage: STORAGE[kind] ?? 'Double', ...(hasUnit && { unit: kind }), builtIn, readOnly: false };
};

export const fixed = (...args: Parameters<typeof editable>): ParameterDefinition => ({
  ...editable(...args),
  readOnly: true,
});

/** Found by `get_Parameter`, but not listed among the element's parameters. */
export const unlisted = (definition: ParameterDefinition): ParameterDefinition => ({ ...definition, isUnlisted: true });
