import { Failure } from '../../platform/errors.ts';
import { count } from '../../platform/text.ts';
import { formatTime } from '../../platform/time.ts';
import { clearSessions, listSessions, type Session } from '../../workflows/sessions.ts';
import { printAs } from '../output.ts';
import { formatTable } from '../table.ts';

export const list = (options: { json?: boolean }): void =>
  printAs(options, listSessions(), (sessions) =>
    sessions.length === 0
      ? 'No sessions. A run starts one with --session=<name>.'
      : formatTable([['SESSION', 'RUNS', 'BYTES', 'UPDATED', 'KEYS'], ...sessions.map(rowOf)]),
  );

export const clear = (names: string[], options: { all?: boolean; json?: boolean }): void => {
  if (names.length > 0 === (options.all === true))
    throw new Failure('invalid_params', 'Name the sessions to clear, or give --all.');
  const cleared = clearSessions(options.all ? undefined : names);
  printAs(options, { cleared }, () => `Cleared ${count(cleared.length, 'session')}.`);
};

const rowOf = ({ name, runs, bytes, updated, keys, damaged }: Session): string[] => [
  ...[name, String(runs), String(bytes), formatTime(Date.parse(updated))],
  damaged ? '(damaged)' : keys.slice(0, 20).join(', '),
];
