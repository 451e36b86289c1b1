import { appendFileSync } from 'node:fs';
import { asFailure, Failure } from '../../platform/errors.ts';
import { safeLine } from '../../platform/text.ts';
import { printAs, tell } from '../output.ts';

export type ConfigsOptions = { json?: boolean; log?: string; revit?: string; reset?: boolean };

/** `data` is for `--json`. Notes go to stderr, so that a script which reads pyRevit's one line still finds it alone. */
export type Report = { data: unknown; lines: string[]; notes?: string[] };

/** Prints the outcome of `work`, and adds it to the `--log` file. */
export const report = async (options: ConfigsOptions, work: () => Report | Promise<Report>): Promise<void> => {
  const log = (lines: string[]): void => {
    const stamped = lines.map((line) => `${new Date().toISOString()} ${safeLine(line)}\n`);
    if (options.log) appendFileSync(options.log, stamped.join(''));
  };
  // A log that cannot be written must fail before anything changes.
  log([]);
  try {
    const { data, lines, notes = [] } = await work();
    printAs(options, data, () => lines.join('\n'));
    if (!options.json) notes.forEach(tell);
    log([...lines, ...notes]);
  } catch (error) {
    const { type, message } = asFailure(error);
    log([`Error (${type}): ${message}`]);
    throw error;
  }
};

/** An agent's shell has no terminal, so it cannot answer this for itself. */
export const needYes = async (change: string): Promise<void> => {
  const [{ requireTerminal }, { confirm }] = await Promise.all([import('../approval.ts'), import('../input.ts')]);
  requireTerminal(change);
  if (!(await confirm(`${change} lets agents do more. Go on?`))) throw new Failure('declined', 'Nothing was changed.');
};
