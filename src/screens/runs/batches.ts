// A batch is one row. Opened, it has a row under it for each of its models.
import type { Entry } from '../../requests/entry.ts';
import { readHistory } from '../../requests/history.ts';
import { kindOf } from '../../requests/kinds.ts';
import { onEntries } from '../live/status.ts';

const opened = new Map<string, Map<string, Entry>>();
let listed: { entries: Entry[]; rows: Entry[] } | undefined;

onEntries((entries) => {
  for (const entry of entries) if (opened.get(entry.parentId ?? '')?.set(entry.id, entry)) listed = undefined;
});

export const isBatch = (entry: Entry): boolean => kindOf(entry).name === 'batch';

export const isOpened = ({ id }: Entry): boolean => opened.has(id);

export const toggleBatch = async (id: string): Promise<void> => {
  listed = undefined;
  if (opened.delete(id)) return;
  const models = new Map<string, Entry>();
  opened.set(id, models);
  // Newest first, so the batch itself comes after all of its models.
  for (const entry of await readHistory()) {
    if (entry.id === id) break;
    if (entry.parentId === id && !models.has(entry.id)) models.set(entry.id, entry);
  }
  listed = undefined;
};

export const withOpenBatches = (entries: Entry[]): Entry[] => {
  if (opened.size === 0) return entries;
  if (listed?.entries !== entries) {
    const shown = new Set(entries.filter(isOpened).map(({ id }) => id));
    const rows = entries.flatMap((entry) => {
      const models = [...(opened.get(entry.id)?.values() ?? [])].sort((a, b) => a.at - b.at);
      return shown.has(entry.parentId ?? '') ? [] : [entry, ...models];
    });
    listed = { entries, rows };
  }
  return listed.rows;
};
