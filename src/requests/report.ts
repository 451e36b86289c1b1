// A request in words, for `agent show` and for the console's tabs.

import { recordLines } from '../changes/text.ts';
import { asFailure } from '../platform/errors.ts';
import { stringifyJson } from '../platform/json.ts';
import { formatTime } from '../platform/time.ts';
import { describeFailure, type RunResponse, readRunResponse } from '../records/run-response.ts';
import { shownResultText } from '../records/run-result.ts';
import { redact } from '../settings/redact.ts';
import { offersRevert } from './change-record.ts';
import type { Details } from './details.ts';
import type { Entry } from './entry.ts';
import { kindOf, runsOwnScript } from './kinds.ts';
import { nameOfHost } from './timeline.ts';
import { describeChanges, kindWord, verdictOf } from './verdict.ts';

type Fact = [label: string, value: string];
type Section = [title: string, lines: string[]];

const MAX_ROWS_SHOWN = 50;
const MAX_RESULT_SHOWN = 20_000;

/** Opens with the verdict. `isWhole`: with every row of the change record. Pass the text through `safeText`. */
export const reportOf = (entry: Entry, details: Details, isWhole: boolean = false): string => {
  const { word, tone } = verdictOf(entry);
  const run = readRunResponse(details.response ?? {});
  const { isRun } = kindOf(entry);
  const exchanged: Section[] = [
    ['Script', numbered(details.script)],
    ['Inputs', jsonLines(isRun ? (details.request?.inputs ?? details.request?.input_names) : details.request)],
    ['Result', isRun ? resultLines(run) : jsonLines(details.response)],
  ];
  const sections: Section[] = [
    ['Warnings', run.warnings],
    ['Error', errorLines(details, run)],
    ['Failures', run.failures.map(describeFailure)],
    ['Dialogs', run.dialogs.map(describeDialog)],
    ['Blocked operations', run.blocked.map(describeBlocked)],
    ['Changes', changeLines(entry, details, run, isWhole)],
    ...(runsOwnScript(entry) ? [] : exchanged),
    [
      'Output',
      [...linesOf(details.output_so_far ?? run.output), ...(run.output_truncated ? ['(cut short by Revit)'] : [])],
    ],
    ['Also reported', jsonLines({ ...run.extras, diff: undefined })],
    ['For support', factLines(supportFactsOf(entry, details))],
    ['Timeline', details.timeline.map(({ at, what }) => `${formatTime(Date.parse(at))}  ${what}`)],
  ];
  return [
    `${tone === 'alarm' ? '!!! ' : ''}${word.toUpperCase()}: ${details.verdict}`,
    factLines(factsOf(entry, details)).join('\n'),
    // Indented, so that no line of a script or its output can pass for a heading or a verdict.
    ...sections.flatMap(([title, lines]) =>
      lines.length > 0 ? [title, ...lines.flatMap(linesOrBlank).map((line) => `  ${line}`)].join('\n') : [],
    ),
  ].join('\n\n');
};

/** What anybody would ask about a request. */
export const factsOf = (entry: Entry, details: Details): Fact[] => {
  const { document, host } = entry;
  const isGone = entry.digest && !details.response && !details.damaged;
  return known({
    Title: entry.title,
    Kind: kindWord(entry),
    Model: typeof document === 'object' ? document.title : document,
    In: entry.practice ? 'the practice host, not Revit' : host && `${host.app ?? 'Revit'} ${host.version}`,
    'Asked by': entry.owner ? entry.client : 'another program',
    When: formatTime(entry.at),
    Request: entry.requestId,
    File: typeof document === 'object' ? redact(document.path) : undefined,
    DAMAGED: details.damaged?.join(', '),
    Data: isGone ? 'deleted: scripts and results are kept for less time than verdicts' : undefined,
  });
};

/** The same in the terms of the protocol and of `--json`. */
export const supportFactsOf = (entry: Entry, details: Details): Fact[] =>
  known({
    Run: entry.runId,
    Mode: entry.mode ?? entry.method,
    Outcome: [entry.outcome, entry.digest?.status, entry.digest?.decision, entry.failure].filter(Boolean).join(', '),
    'Safe to resend': details.safe_to_resend ? 'yes' : 'no',
    Host: entry.host && nameOfHost(entry.host),
    'Run folder': details.run_folder,
  });

const known = (facts: Record<string, string | undefined>): Fact[] =>
  Object.entries(facts).flatMap(([label, value]): Fact[] => (value ? [[label, value]] : []));

const factLines = (facts: Fact[]): string[] => {
  const width = Math.max(...facts.map(([label]) => label.length)) + 2;
  return facts.map(([label, value]) => `${label.padEnd(width)}${value.replace(/\s+/g, ' ')}`);
};

export const errorLines = ({ error, hint }: Details, { error: raised }: RunResponse): string[] => [
  ...(error ? [`${error.error}: ${error.message}`] : []),
  ...(raised ? [`${raised.type}: ${raised.message}`, ...linesOf(raised.traceback)] : []),
  ...(hint ? [`Hint: ${hint}`] : []),
];

export const changeLines = (
  entry: Entry,
  { change_record: record }: Details,
  { changes }: RunResponse,
  isWhole: boolean = false,
): string[] => {
  const whole = `agent show ${entry.id} --changes`;
  return [
    entry.digest && describeChanges(entry.digest),
    record?.transactions?.length ? `Transactions: ${record.transactions.join(', ')}` : undefined,
    ...(record?.total || record?.unavailable ? recordLines(record, isWhole ? undefined : MAX_ROWS_SHOWN, whole) : []),
    ...(changes?.other_documents ?? []).map((other) => `In another document: ${stringifyJson(other)}`),
    offersRevert(entry, record) && `To put the values back: pyrevit-tui agent revert ${entry.id}`,
  ].flatMap((line) => line || []);
};

export const describeDialog = ({ dialog_id, message, dismissed }: RunResponse['dialogs'][number]): string =>
  `${[dialog_id, message].filter(Boolean).join(': ') || 'A dialog'} (${dismissed === false ? 'NOT dismissed' : 'dismissed'})`;

export const describeBlocked = ({ operation, document }: RunResponse['blocked'][number]): string =>
  `${operation ?? 'an operation'}${document ? ` of "${document}"` : ''} was blocked`;

const resultLines = (run: RunResponse): string[] => {
  if (!run.result_truncated) return jsonLines(run.result);
  try {
    return cut(shownResultText(run), run.result_path ?? 'result.json');
  } catch (error) {
    return [asFailure(error).message];
  }
};

const jsonLines = (value: unknown): string[] => {
  const text = stringifyJson(value, 2);
  return text === 'null' || text === '{}' ? [] : cut(text, '--json');
};

const cut = (text: string, whole: string): string[] =>
  text.length > MAX_RESULT_SHOWN
    ? [text.slice(0, MAX_RESULT_SHOWN), `(the first ${MAX_RESULT_SHOWN} of ${text.length} characters; see ${whole})`]
    : [text];

const numbered = (script: string | null): string[] => {
  const lines = linesOf(script ?? '');
  return lines.map((line, index) => `${String(index + 1).padStart(String(lines.length).length)}  ${line}`);
};

const linesOf = (text: string = ''): string[] => (text.trim() ? text.trimEnd().split(/\r?\n/) : []);

const linesOrBlank = (text: string): string[] => text.split(/\r?\n/);
