// Tools that a person has allowed to run unasked. One file each, so that no two processes edit the same.

import path from 'node:path';
import * as z from 'zod';
import { writeAtomic } from '../platform/atomic.ts';
import { sha256 } from '../platform/digest.ts';
import { listFolder, readIfPresent, removeFile } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';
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

export const isAllowed = (item: Item): boolean => read(fileOf(keyOf(item)))?.definition === item.definition;

/** With any arguments, until its definition changes. Only for a person's choice. */
export const allowTool = (item: Item): void => {
  const allowed_at = new Date().toISOString();
  const allowance: Allowance = { version: 1, ...keyOf(item), definition: item.definition, allowed_at };
  writeAtomic(fileOf(allowance), JSON.stringify(allowance), { mode: 0o600 });
};

export const disallowTool = (tool: Item | Allowance): void => removeFile(fileOf('host' in tool ? keyOf(tool) : tool));

export const listAllowed = (): Allowance[] =>
  listFolder(folder())
    .flatMap((name) => (name.endsWith('.json') && read(path.join(folder(), name))) || [])
    .sort((a, b) => Date.parse(a.allowed_at) - Date.parse(b.allowed_at));

type Key = Pick<Allowance, 'name' | 'program'>;

const folder = (): string => homePath('allowed-host-tools');

const keyOf = ({ name, host }: Item): Key => ({
  name,
  program: host.practice ? 'practice' : `${host.app} ${host.version}`,
});

const fileOf = ({ name, program }: Key): string =>
  path.join(folder(), `${sha256(`${program}\n${name}`).slice(0, 32)}.json`);

/** A damaged file allows nothing. */
const read = (file: string): Allowance | undefined => {
  try {
    return allowanceSchema.parse(JSON.parse(readIfPresent(file) ?? ''));
  } catch {
    return undefined;
  }
};
