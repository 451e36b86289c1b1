// Each loads the code that the matching command runs.

import { Failure } from '../../platform/errors.ts';
import { count, safeText } from '../../platform/text.ts';
import { mayBeInModel } from '../../requests/element-index.ts';
import { type Entry, isOpen } from '../../requests/entry.ts';
import { listHistory } from '../../requests/filter.ts';
import { kindOf } from '../../requests/kinds.ts';
import { errorLines, factsOf, supportFactsOf } from '../../requests/report.ts';
import { verdictOf } from '../../requests/verdict.ts';
import { status } from '../live/status.ts';
import { person } from '../shell/caller.ts';
import { confirm } from '../shell/dialog.tsx';
import { goToRun } from '../shell/navigation.ts';
import type { Action } from '../shell/screen.ts';
import { type Notice, notify } from '../shell/store.ts';
import { isBatch } from './batches.ts';
import { hasChanges, showChanges } from './changes.tsx';
import { isCapture, pictureFile, recordOf } from './record.ts';

export const requestIdOf = (entry: Entry): string => entry.requestId ?? entry.id;

export const runActions = (): Action<Entry>[] => [
  {
    keys: ['x'],
    label: 'cancel',
    help: 'Cancel a request that is still waiting',
    cli: 'agent cancel <id>',
    when: isOpen,
    run: cancel,
  },
  {
    keys: ['v'],
    label: 'values',
    help: 'Show every value that it changed, before and after',
    cli: 'agent show <id> --changes',
    when: hasChanges,
    holdsSelection: true,
    run: showChanges,
  },
  {
    keys: ['R'],
    label: 'revert',
    help: 'Put its values back, after showing what can and cannot be',
    cli: 'agent revert <id>',
    when: (entry) => entry.framed === true && mayBeInModel(entry),
    holdsSelection: true,
    run: async (entry) => (await import('../changes/revert.ts')).revertRun(entry),
  },
  {
    keys: ['o'],
    label: 'open picture',
    help: "Open a capture in the system's viewer",
    cli: 'agent show <id>',
    when: isCapture,
    run: openCapture,
  },
  {
    keys: ['w'],
    label: 'workbook',
    help: 'Save the result as a workbook',
    cli: 'agent show <id> --out=FILE',
    when: (entry) => wentWell(entry) || (isBatch(entry) && entry.outcome === 'answered'),
    run: async (entry) => (await import('./save.ts')).saveAsWorkbook(entry),
  },
  {
    keys: ['u'],
    label: 'undo',
    help: 'Undo a kept change on the practice host, after a question',
    cli: 'practice undo',
    when: isUndoable,
    run: undo,
  },
  {
    keys: ['s'],
    label: 'select',
    help: "Select the run's elements in Revit",
    cli: 'agent select <id>',
    when: hasElements,
    holdsSelection: true,
    run: (entry) => showElements(entry, 'select'),
  },
  {
    keys: ['i'],
    label: 'isolate',
    help: "Isolate the run's elements in the active view",
    cli: 'agent select <id> --isolate',
    when: hasElements,
    holdsSelection: true,
    run: (entry) => showElements(entry, 'isolate'),
  },
  {
    keys: ['r'],
    label: 'preview',
    help: 'Run the script again as a preview, with values before and after',
    cli: 'agent preview <id> --diff',
    when: isRepeatable,
    run: preview,
  },
  {
    keys: ['t'],
    label: 'save as tool',
    help: 'Save a successful run as a tool',
    cli: 'tools save NAME --from=<id>',
    when: isSavable,
    run: saveAsTool,
  },
  {
    keys: ['b'],
    label: 'button',
    help: 'Save a successful run as a ribbon button',
    cli: 'commands save NAME --run=<id>',
    when: isSavable,
    run: async ({ id, title }) => (await import('../tools/button.tsx')).saveAsButton({ run_id: id }, title, title),
  },
  {
    keys: ['y'],
    label: 'copy id',
    help: 'Copy the request id',
    run: (entry) => copy(requestIdOf(entry), requestIdOf(entry)),
  },
  { keys: ['Y'], help: 'Copy a summary for a ticket', cli: 'agent show <id>', run: copySummary },
];

const isRepeatable = (entry: Entry): boolean =>
  kindOf(entry).isRun === true && (entry.access ?? 'script') === 'script' && !isOpen(entry);

const wentWell = (entry: Entry): boolean =>
  kindOf(entry).isRun === true && entry.digest?.status === 'ok' && !entry.failure;

const isSavable = (entry: Entry): boolean => wentWell(entry) && isRepeatable(entry);

const isUndoable = ({ practice, digest, undone }: Entry): boolean =>
  practice && digest?.decision === 'committed' && !undone;

const hasElements = ({ digest }: Entry): boolean =>
  Boolean(digest?.modified || (digest?.added && digest.decision === 'committed'));

const copy = async (text: string, what: string): Promise<string> =>
  (await import('../shell/desktop.ts')).copy(safeText(text), what);

const cancel = async (entry: Entry): Promise<Notice> => {
  const { CANCEL_WORDS, cancelRequest } = await import('../../requests/cancel.ts');
  const result = cancelRequest(entry);
  return { text: CANCEL_WORDS[result], tone: result === 'withdrawn' ? 'good' : 'warning' };
};

const openCapture = async (entry: Entry): Promise<string> =>
  (await import('../shell/desktop.ts')).openPicture(pictureFile(await recordOf(entry)));

const undo = async (entry: Entry): Promise<Notice | undefined> => {
  const hosts = status.hosts.map(({ host }) => host).filter(({ practice }) => practice);
  const host = entry.host ? hosts.find(({ tag }) => tag === entry.host?.tag) : hosts[0];
  if (!host) throw new Failure('no_practice', 'The practice host that ran it has ended, and its changes with it.');
  const since = await listHistory({ status: ['committed'], maxAgeMs: Date.now() - entry.at }, Number.POSITIVE_INFINITY);
  if (since.some((later) => later.at > entry.at && later.host?.tag === host.tag && isUndoable(later)))
    throw new Failure('not_newest', 'Only the newest change can be undone. R reverts an older one.');
  const body = `"${entry.title}" is taken out of the practice model. There is no redo.`;
  if (!(await confirm('Undo this change?', body, 'Undo'))) return undefined;
  const { name } = await (await import('../../requests/revisit.ts')).undoPracticeRun(host.pid, entry.runId);
  return { text: `Undid "${name}".`, cli: `practice undo ${entry.runId}` };
};

const showElements = async (entry: Entry, action: 'select' | 'isolate'): Promise<string> => {
  notify({ text: 'Asking…', tone: 'wait' });
  const { showElementsOf } = await import('../../requests/revisit.ts');
  const { response } = await showElementsOf(person('show_elements'), entry, action);
  return `${action === 'select' ? 'Selected' : 'Isolated'} ${count(Number(response.count ?? 0), 'element')}.`;
};

const preview = async (entry: Entry): Promise<Notice> => {
  const { previewAgain } = await import('../../requests/revisit.ts');
  const { verdict } = await previewAgain(
    person('run_modify', (id) => void goToRun(id).catch(() => {})),
    entry,
    (await import('../../workflows/wrap.ts')).withDiff,
  );
  return { text: verdict.sentence, tone: verdict.tone === 'good' || verdict.tone === 'plain' ? 'good' : 'bad' };
};

const saveAsTool = async (entry: Entry): Promise<Notice | undefined> =>
  (await import('../tools/save.ts')).saveRunAsTool(entry.id);

/** No script, inputs or result: a ticket goes to people who should not get model data. */
const copySummary = async (entry: Entry): Promise<string> => {
  const { details, run } = await recordOf(entry);
  const rows = [
    `${verdictOf(entry).word.toUpperCase()}: ${details.verdict}`,
    ...[...factsOf(entry, details), ...supportFactsOf(entry, details)].map(([label, value]) => `${label}: ${value}`),
    ...errorLines(details, run).slice(0, 1),
    `More: pyrevit-tui agent show ${requestIdOf(entry)}`,
  ];
  return copy(rows.join('\n'), 'a summary');
};
