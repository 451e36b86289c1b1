// What we have set up for this account: so that a repeat respects what the user changed, and uninstall undoes only ours.
import * as z from 'zod';
import { writeAtomic } from '../platform/atomic.ts';
import { readIfPresent } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';
import { POLICIES } from './agent-settings.ts';

const recordSchema = z.object({
  /** The config files in which we switched pyRevit's host on. */
  switched_on: z.array(z.string()).default([]),
  /** The loosest values that a setup has left or found. Anything stricter is the user's doing. */
  enabled: z.boolean().optional(),
  policy: z.enum(POLICIES).optional(),
  /** The clients that a setup has registered with. */
  clients: z.array(z.string()).default([]),
});

export type SetupRecord = z.infer<typeof recordSchema>;

export const readSetupRecord = (): SetupRecord => {
  try {
    return recordSchema.parse(JSON.parse(readIfPresent(recordFile()) ?? '{}'));
  } catch {
    // There has been a setup, so whatever is strict now may be the user's choice.
    return { switched_on: [], enabled: true, policy: 'auto', clients: [] };
  }
};

export const updateSetupRecord = (change: (record: SetupRecord) => Partial<SetupRecord>): void => {
  const record = readSetupRecord();
  const next = { ...record, ...change(record) };
  if (JSON.stringify(next) !== JSON.stringify(record))
    writeAtomic(recordFile(), JSON.stringify({ version: 1, ...next }));
};

const recordFile = (): string => homePath('setup.json');
