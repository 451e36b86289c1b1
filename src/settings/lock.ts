import { readFileSync, statSync } from 'node:fs';
import * as z from 'zod';
import { writeAtomic } from '../platform/atomic.ts';
import { ifPresent, placeMark, removeFile } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';
import { traced } from '../platform/trace.ts';

const lockSchema = z.object({ since: z.string().optional(), reason: z.string().optional() });

export type Lock = z.infer<typeof lockSchema>;

/** The file's presence is the lock, so one that is empty or cannot be read still holds. */
export const readLock = (): Lock | undefined => {
  try {
    if (!ifPresent(() => statSync(lockFile(), { throwIfNoEntry: false }))) return undefined;
    return lockSchema.parse(JSON.parse(readFileSync(lockFile(), 'utf8')));
  } catch {
    return {};
  }
};

export const lockWorkstation = (reason?: string): void => {
  placeMark(lockFile());
  const facts = JSON.stringify({ version: 1, since: new Date().toISOString(), reason });
  traced("Writing the lock's reason", () => writeAtomic(lockFile(), `${facts}\n`));
};

/** Only for a person who has just said yes. `unlockWorkstation` is the way in. */
export const removeLock = (): void => removeFile(lockFile());

const lockFile = (): string => homePath('workstation.lock');
