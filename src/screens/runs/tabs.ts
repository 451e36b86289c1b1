import { isJsonObject } from '../../platform/json.ts';
import { formatTime } from '../../platform/time.ts';
import type { RunResponse } from '../../records/run-response.ts';
import { resultText } from '../../records/run-result.ts';
import type { Entry } from '../../requests/entry.ts';
import { redact } from '../../requests/gate.ts';
import { describeBlocked, describeDialog, describeFailure, factsOf } from '../../requests/report.ts';
import { mayHaveChangedModel, verdictOf } from '../../requests/verdict.ts';
import { bullets, concat, facts, paragraph, python, section, stack } from '../kit/blocks.ts';
import { json, jsonText } from '../kit/json.ts';
import { chip, hanging, type Line, line, muted, span } from '../kit/line.ts';
import type { Lines } from '../kit/pager.ts';
import type { Tab } from '../shell/screen.ts';
import { changeBlocks, changeCounts, valuesBlock } from './changes.ts';
import { type RunRecord, recordOf } from './record.ts';

const GLIMPSE_LINES = 10;

export const runTabs = (): Tab<Entry>[] => [
  { name: 'Summary', load: withRecord(summary) },
  { name: 'Script', load: withRecord(script) },
  { name: 'Result', load: withRecord(result) },
  {
    name: 'Changes',
    badge: ({ digest }) => sum(digest?.added, digest?.modified, digest?.deleted),
    load: withRecord(changes),
  },
  {
    name: 'Issues',
    badge: ({ digest }) => sum(digest?.dialogs, digest?.blocked, digest?.failures, digest?.warnings),
    load: withRecord((record) =>
      or(
        stack(errorBlock(record, true), ...issueBlocks(record.run)),
        'No errors, dialogs, blocked operations or failures.',
      ),
    ),
  },
];

export const verdictBlock = (entry: Entry, sentence: string): Lines => {
  const { word, tone } = verdictOf(entry);
  const heading = line(chip(word.toUpperCase(), tone), hanging(' '), span(entry.title, 'strong'));
  return concat([heading], paragraph(sentence, tone === 'alarm' || tone === 'person' ? tone : 'plain'));
};

export const issueBlocks = (run: RunResponse): Lines[] => [
  section('Dialogs', bullets(run.dialogs.map(describeDialog), 'warning')),
  section('Blocked operations', bullets(run.blocked.map(describeBlocked), 'bad')),
  section('Failures', bullets(run.failures.map(describeFailure), 'bad')),
  section('Warnings', bullets(run.warnings, 'warning')),
];

export const errorBlock = ({ details: { error, hint }, run }: RunRecord, withTraceback: boolean): Lines => {
  const at = failingLine(run);
  // A refusal is in the run's record too.
  const isRepeated =
    error && run.error && error.message.startsWith(run.error.message) && error.error === run.error.type;
  return stack(
    section(
      'Error',
      error && paragraph(`${error.error}: ${error.message}`, 'bad'),
      run.error &&
        !isRepeated &&
        paragraph(`${run.error.type}: ${run.error.message}${at ? ` (line ${at})` : ''}`, 'bad'),
      withTraceback && paragraph(run.error?.traceback ?? '', 'muted'),
    ),
    section('Hint', paragraph(hint ?? '')),
  );
};

const withRecord =
  (draw: (record: RunRecord, entry: Entry) => Lines | Promise<Lines>) =>
  async (entry: Entry): Promise<Lines> =>
    draw(await recordOf(entry), entry);

const summary = (record: RunRecord, entry: Entry): Lines => {
  const { details, run } = record;
  const categories = Object.entries(run.changes?.by_category ?? {}).map(([name, amount]) => `${name} ${amount}`);
  const counts = changeCounts(run);
  return stack(
    verdictBlock(entry, details.verdict),
    errorBlock(record, false),
    section(
      'Changes',
      counts.length > 0 && [line(counts, categories.length > 0 && muted(`  ${categories.join(', ')}`))],
    ),
    shortened(valuesBlock(run), 'Changes'),
    ...issueBlocks(run),
    shortened(section('Result', glimpse(run)), 'Result'),

    section(
      `Timeline, ${formatTime(entry.at).slice(0, 10)}`,
      details.timeline.map(({ at, what }) => [
        hanging(`${formatTime(Date.parse(at)).slice(11)}  `, 'muted'),
        span(what),
      ]),
    ),
    section('Request', facts(factsOf(entry, details).filter(([label]) => label !== 'Title'))),
  );
};

const script = async ({ details, run }: RunRecord, entry: Entry): Promise<Lines> => {
  const { request } = details;
  if (entry.method !== 'run') return or(section('Request', json(request)), 'This request ran no script.');
  const code = await python(details.script ?? '', failingLine(run));
  return or(stack(code, section('Inputs', json(request?.inputs ?? request?.input_names))), 'No script is kept.');
};

const result = ({ details, run }: RunRecord, entry: Entry): Lines => {
  if (entry.method !== 'run') return or(json(details.response), 'There is no answer.');
  const inline = typeof run.result === 'string' ? paragraph(run.result) : json(run.result);
  const output = section(
    'Output',
    paragraph(run.output),
    run.output_truncated && paragraph('(cut by the host)', 'muted'),
  );
  return or(
    stack(output, section('Result', run.result_truncated ? jsonText(redact(resultText(run))) : inline)),
    'No result and no output.',
  );
};

const changes = ({ run }: RunRecord, entry: Entry): Lines => {
  const counts = changeCounts(run);
  const fate = mayHaveChangedModel(entry) ? '' : '  rolled back: none of it is in the model';
  const transactions = (run.changes?.transactions ?? []).map((name): Line => [span(name)]);
  const lines = stack(
    counts.length > 0 && [line(counts, muted(fate))],
    valuesBlock(run),
    ...changeBlocks(run),
    section('Transactions', counts.length > 0 && transactions),
    section('Also reported', json({ ...run.extras, diff: undefined })),
  );
  return or(lines, entry.digest ? 'Nothing changed.' : 'No changes are known.');
};

/** The first lines of a result, which cost the same however large it is. */
const glimpse = (run: RunResponse): Lines => {
  if (run.result_truncated) return paragraph('It is large: see the Result tab.', 'muted');
  return json(startOf(run.result));
};

const shortened = (lines: Lines, tab: string): Lines =>
  lines.length <= GLIMPSE_LINES
    ? lines
    : concat(
        { length: GLIMPSE_LINES - 1, at: (index) => lines.at(index) },
        paragraph(`  … more in the ${tab} tab`, 'muted'),
      );

const startOf = (value: unknown): unknown => {
  if (typeof value === 'string' && value.length > 300) return `${value.slice(0, 300)}…`;
  if (Array.isArray(value)) return value.slice(0, GLIMPSE_LINES).map(startOf);
  if (!isJsonObject(value)) return value;
  const keys = Object.keys(value).slice(0, GLIMPSE_LINES);
  return Object.fromEntries(keys.map((key) => [key, startOf(value[key])]));
};

/** The innermost frame that is the script's own. */
const failingLine = ({ error }: RunResponse): number | undefined => {
  const frames = [...(error?.traceback ?? '').matchAll(/File "<agent[^"]*>", line (\d+)/g)];
  return Number(frames.at(-1)?.[1]) || undefined;
};

const or = (lines: Lines, otherwise: string): Lines => (lines.length > 0 ? lines : paragraph(otherwise, 'muted'));

const sum = (...amounts: (number | undefined)[]): number =>
  amounts.reduce<number>((total, amount) => total + (amount ?? 0), 0);
