import { formatTime } from '../../platform/time.ts';
import { listRecordings, type Recording } from '../../records/recordings.ts';
import { print, printJson, tell } from '../output.ts';
import { formatTable } from '../table.ts';

const HEADER = ['STARTED', 'RECORDING', 'STATUS', 'EVENTS', 'FOLDER'];

export const recordings = ({ limit, json }: { limit: number; json?: boolean }): void => {
  const found = listRecordings(limit);
  if (json) printJson(found);
  else if (found.length > 0) print(formatTable([HEADER, ...found.map(cellsOf)]));
  else tell('No recordings yet. Start one: pyrevit-tui agent record start');
};

const cellsOf = ({ id, started, status, event_count, directory }: Recording): string[] => {
  const time = Date.parse(String(started));
  return [time ? formatTime(time) : '-', id, String(status ?? '-'), String(event_count ?? '-'), directory];
};
