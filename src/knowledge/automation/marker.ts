import type { SyntaxNode } from '@lezer/common';
import * as z from 'zod';
import { errorMessage } from '../../platform/errors.ts';
import { validate } from '../../platform/validate.ts';
import type { DeclaredInput, Definition } from '../library/types.ts';
import { literalOf } from '../python/literals.ts';
import { childrenOf, textOf } from '../python/parse.ts';

/** The marker that a decorator makes, what is wrong with it, or undefined for any other decorator. */
export const readMarker = (decorator: SyntaxNode, source: string): Definition['marker'] => {
  const kind = textOf(decorator, source).match(/^@\s*automation\.(operation|type)\s*\(/)?.[1];
  const list = decorator.getChild('ArgList');
  if (!kind || !list) return undefined;
  try {
    const given = { ...(kind === 'type' && { mode: 'infrastructure', context: 'none' }), ...argumentsOf(list, source) };
    const { automation_id, PlainEnglish, ...rest } = validate(markerSchema, given, 'The marker is malformed');
    return { id: automation_id, plain_english: PlainEnglish, ...rest };
  } catch (error) {
    return { problem: errorMessage(error) };
  }
};

const typeSchema = z.enum(['string', 'number', 'integer', 'boolean', 'element', 'scalar']);

const inputSchema = z
  .string()
  .transform((spec) => {
    const [, name, type, optional] = spec.match(/^\s*([A-Za-z_]\w*)\s*:\s*(\w+)\s*(\?)?\s*$/) ?? [];
    return { name, type, required: !optional };
  })
  .pipe(z.object({ name: z.string('must look like "name: type"'), type: typeSchema, required: z.boolean() }));

const hasUniqueNames = (inputs: DeclaredInput[]): boolean =>
  new Set(inputs.map(({ name }) => name)).size === inputs.length;

// In the order of the decorator's parameters. One that a later pyRevit adds is ignored.
const markerSchema = z.object({
  automation_id: z.string().trim().min(1),
  PlainEnglish: z.string().trim().min(1),
  mode: z.enum(['query', 'pure', 'modify', 'navigation', 'interactive', 'infrastructure']).default('query'),
  effects: z.array(z.string().min(1)).default([]),
  context: z.enum(['document', 'none', 'ui', 'application']).default('document'),
  transaction: z.enum(['none', 'caller', 'owner']).default('none'),
  inputs: z.array(inputSchema).refine(hasUniqueNames, 'a name is declared twice').optional(),
});

const argumentsOf = (list: SyntaxNode, source: string): Record<string, unknown> => {
  const groups: SyntaxNode[][] = [[]];
  for (const part of childrenOf(list).slice(1, -1)) {
    if (part.name === ',') groups.push([]);
    else groups.at(-1)?.push(part);
  }
  const known = Object.keys(markerSchema.shape);
  const entries = groups.flatMap(([first, second, third], position): [string, unknown][] => {
    if (!first) return [];
    const isNamed = second?.name === 'AssignOp';
    const name = (isNamed ? textOf(first, source) : known[position]) ?? '';
    const node = isNamed ? third : first;
    if (!known.includes(name) || (name === 'inputs' && node?.name === 'None')) return [];
    const value = literalOf(node, source);
    if (value === undefined) throw new Error(`The marker is malformed: ${name} is not a literal`);
    return [[name, value]];
  });
  return Object.fromEntries(entries);
};
