import { type ClientStatus, clientStatus, type FileStatus } from '../clients/status.ts';
import { clientsNamed } from '../clients/table.ts';
import { sweepStaged } from '../platform/replace.ts';
import { pruneStore, STORES } from '../platform/stores.ts';
import { printAs } from './output.ts';
import { formatTable } from './table.ts';

export const status = (names: string[], options: { project?: true; json?: true }): void => {
  pruneStore(STORES.clientBackups);
  const clients = names.length > 0 ? clientsNamed(names) : undefined;
  const rows = clientStatus({ project: process.cwd(), clients }).filter((row) =>
    options.project ? row.scope === 'project' : row.scope === 'user' || hasNews(row),
  );
  for (const { file } of rows.flatMap((row) => row.files)) sweepStaged(file);
  printAs(options, rows, describe);
};

const hasNews = (row: ClientStatus): boolean => row.state !== 'not_registered' || row.pyrevit_entry;

const describe = (rows: ClientStatus[]): string => {
  const lines = rows.flatMap((row) => row.files.map((file) => [row.client, row.scope, stateOf(row, file), file.file]));
  const problems = new Set(rows.flatMap((row) => [row, ...row.files]).flatMap(({ problem }) => problem ?? []));
  return [formatTable([['CLIENT', 'SCOPE', 'STATE', 'FILE'], ...lines]), ...problems].join('\n\n');
};

const stateOf = ({ installed }: ClientStatus, { state, revit, pyrevit_entry }: FileStatus): string =>
  [
    state === 'not_registered' && !installed ? 'not installed' : state.replace('_', ' '),
    ...(revit ? [`--revit=${revit}`] : []),
    ...(pyrevit_entry ? ["has pyRevit's own server"] : []),
  ].join(', ');
