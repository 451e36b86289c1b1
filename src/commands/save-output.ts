// `--out` on the commands that have a result.
import type { Entry } from '../requests/entry.ts';
import type { Address, Run } from '../requests/job.ts';
import { checkDestination, type SaveOptions } from '../spreadsheets/destination.ts';
import { describeSaved, type Saved } from '../spreadsheets/save.ts';
import { runAndSave, saveRun } from '../workflows/save-run.ts';
import { asCommandLine } from './caller.ts';
import { EXIT, printAs, tell } from './output.ts';
import { printRun } from './run-output.ts';

export const runToFile = async (run: Run, out: string, options: Address & SaveOptions): Promise<void> => {
  const { revit, document } = options;
  const to = checkDestination(out, options);
  const tool = run.mode === 'query' ? 'run_query' : 'run_modify';
  const { result, saved, unsaved } = await asCommandLine(tool, (caller) =>
    runAndSave(caller, { revit, document }, run, to),
  );
  printRun({ ...result, response: { ...result.response, saved, save_error: unsaved?.toJSON() } });
  if (saved) tell(describeSaved(saved));
  if (unsaved) tell(unsaved.message);
  if (unsaved || saved?.diverted) process.exitCode = EXIT.failed;
};

export const showToFile = async (
  entry: Entry,
  out: string,
  options: SaveOptions & { json?: boolean; changes?: boolean },
): Promise<void> => {
  const saved = await saveRun(
    { client: 'cli', tool: 'get_run' },
    entry,
    checkDestination(out, options),
    options.changes,
  );
  printSaved(options, { request_id: entry.requestId, saved });
};

export const printSaved = <T extends { saved: Saved }>(options: { json?: boolean }, reply: T): void => {
  printAs(options, reply, ({ saved }) => describeSaved(saved));
  if (reply.saved.diverted) process.exitCode = EXIT.failed;
};
