import { writeAtomic } from '../platform/atomic.ts';
import { STORES, storePath } from '../platform/stores.ts';
import { dayOf, readEntry } from '../requests/journal.ts';

/** Puts binary content in a file beside the request's data, with which it is pruned. Returns the path. */
export const saveAttachment = (
  requestId: string,
  position: number,
  { data, mimeType }: { data: string; mimeType: string },
): string => {
  // Only endings that open in a viewer: the host chooses the type.
  const ending = mimeType.match(/^\w+\/(png|jpeg|gif|webp|wav|mpeg|ogg|pdf|json|csv)$/)?.[1] ?? 'bin';
  const day = dayOf(readEntry(requestId)?.at ?? Date.now());
  const file = storePath(STORES.modelData, day, `${requestId}-${position + 1}.${ending}`);
  writeAtomic(file, Buffer.from(data, 'base64'), { mode: 0o600, fsync: false });
  return file;
};
