import { collect } from '../../requests/collect.ts';
import { detailsOf } from '../../requests/details.ts';
import { findEntry } from '../../requests/lookup.ts';
import { pruneIfDue } from '../../requests/prune.ts';
import { reportOf } from '../../requests/report.ts';
import type { SaveOptions } from '../../spreadsheets/destination.ts';
import { printAs } from '../output.ts';

export const show = async (
  id: string,
  options: SaveOptions & { json?: boolean; out?: string; changes?: boolean },
): Promise<void> => {
  pruneIfDue();
  const entry = await collect(await findEntry(id), { waitMs: 0 });
  if (options.out !== undefined) return (await import('../save-output.ts')).showToFile(entry, options.out, options);
  printAs(options, await detailsOf(entry), (details) => reportOf(entry, details, options.changes));
};
