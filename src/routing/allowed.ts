// Tools that a person has allowed to run unasked. One file each, so that no two processes edit the same.

import * as z from 'zod';
import { sha256 } from '../platform/digest.ts';
import { jsonFiles, STORES } from '../platform/stores.ts';
import type { Item } from './catalog.ts';

const allowanceSchema = z.object({
  version: z.literal(1),
  name: z.string(),
  /** The program and its year, such as `Revit 2025`. An allowance outlives a restart. */
  program: z.string(),
  definition: z.string(),
  allowed_at: z.string(),
});

export type Allowance = z.infer<typeof allowanceSchema>;

const allowances = jsonFiles(STORES.allowedHostTools, allowanceSchema);

/** A damaged file allows nothing. */
export const isAllowed = (item: Item): boolean => allowances.read(fileOf(keyOf(item)))?.definition === item.definition;

/** With any arguments, until its definition changes. Only for a person's choice. */
export const allowTool = (item: Item): void => {
  const allowed_at = new Date().toISOString();
  const allowance: Allowance = { version: 1, ...keyOf(item), definition: item.definition, allowed_at };
  allowances.write(fileOf(allowance), allowance);
};

export const disallowTool = (tool: Item | Allowance): void =>
  allowances.remove(fileOf('host' in tool ? keyOf(tool) : tool));

export const listAllowed = (): Allowance[] =>
  [...allowances.readAll().values()].sort((a, b) => Date.parse(a.allowed_at) - Date.parse(b.allowed_at));

type Key = Pick<Allowance, 'name' | 'program'>;

const keyOf = ({ name, host }: Item): Key => ({
  name,
  program: host.practice ? 'practice' : `${host.app} ${host.version}`,
});

const fileOf = ({ name, program }: Key): string => `${sha256(`${program}\n${name}`).slice(0, 32)}.json`;
