import path from 'node:path';
import { activateOnPractice, listPracticeUndo, practicePids } from '../pipe/practice-mailbox.ts';
import { Failure } from '../platform/errors.ts';
import { count } from '../platform/text.ts';
import type { Rehearsal } from '../practice/options.ts';
import type { Progress } from '../practice/session.ts';
import type { Policy } from '../settings/agent-settings.ts';
import { print, printAs, printFailure, printJson, tell } from './output.ts';
import { formatTable } from './table.ts';

type Options = { json?: boolean; revit?: string };

type ServeOptions = Options & Partial<Rehearsal> & { python: Rehearsal['python']; policy?: Policy };

const PROGRESS_EVERY_MS = 1000;

export const serve = async (models: string[], options: ServeOptions): Promise<void> => {
  const { policy, json, python, workshared = false, year } = options;
  // Exit handlers remove the instance file, and a signal alone would skip them.
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.on(event, () => process.exit());
  if (process.connected === false) process.exit();
  const onCrash = (error: unknown): void => {
    printFailure(error, { json });
    process.stdout.write('', () => process.exit());
  };
  try {
    const { startHost } = await import('../practice/host.ts');
    const { documents } = (
      await startHost({
        models,
        policy,
        rehearsal: { python, workshared, year },
        onProgress: progressPrinter(),
        onCrash,
      })
    ).opened;
    const open = documents.map(({ title, elements }) => `${title} (${count(elements, 'element')})`).join(', ');
    if (json) printJson({ ready: true, pid: process.pid, practice: true, documents }, 0);
    else print(`Practice host ready as process ${process.pid}, with ${open}. Select it with --revit=practice.`);
  } catch (error) {
    onCrash(error);
  }
};

export const undo = async (runId: string | undefined, options: Options & { list?: boolean }): Promise<void> => {
  const pid = chooseHost(options);
  if (options.list) {
    printAs(
      options,
      await listPracticeUndo(pid),
      (entries) =>
        formatTable(entries.map(({ run_id, document, name }) => [run_id, document, name])) || 'Nothing to undo.',
    );
  } else
    printAs(
      options,
      await (await import('../requests/revisit.ts')).undoPracticeRun(pid, runId),
      ({ name, document }) => `Undid "${name}" in ${document}.`,
    );
};

export const activate = async (name: string, options: Options): Promise<void> => {
  const wanted = name.toLowerCase().endsWith('.ifc') ? path.resolve(name) : name;
  printAs(options, await activateOnPractice(chooseHost(options), wanted), ({ title }) => `${title} is now active.`);
};

const chooseHost = ({ revit = 'practice' }: Options): number => {
  const running = practicePids();
  const [pid, ...others] = running.filter((other) => revit === 'practice' || String(other) === revit);
  if (others.length > 0) {
    throw new Failure(
      'ambiguous_revit',
      `Several practice hosts run. Add --revit=<pid> with one of: ${running.join(', ')}.`,
    );
  }
  if (pid !== undefined) return pid;
  const which = revit === 'practice' ? '' : ` as process ${revit}`;
  throw new Failure('no_practice', `No practice host runs${which}. Start one: pyrevit-tui practice`, {
    outcome: 'not_sent',
  });
};

/** A line for each file, then one a second. */
const progressPrinter = (): ((progress: Progress) => void) => {
  let last = { file: '', at: 0 };
  return ({ file, fraction, step }): void => {
    if (file === last.file && Date.now() - last.at < PROGRESS_EVERY_MS) return;
    last = { file, at: Date.now() };
    tell(`Loading ${path.basename(file)}: ${Math.round(fraction * 100)}% (${step})`);
  };
};
