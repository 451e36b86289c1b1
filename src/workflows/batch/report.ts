// How a batch ends: its files, and what its caller is told.
import path from 'node:path';
import { asFailure, errorCode, errorMessage, type Failure } from '../../platform/errors.ts';
import { stringifyJson } from '../../platform/json.ts';
import { count } from '../../platform/text.ts';
import { readSettings } from '../../settings/own.ts';
import { redact } from '../../settings/redact.ts';
import { type Destination, isReplaceable, noteWritten } from '../../spreadsheets/destination.ts';
import type { Saved } from '../../spreadsheets/save.ts';
import type { Source } from '../../spreadsheets/source.ts';
import type { Separator } from '../../spreadsheets/write-csv.ts';
import { batchSheets, exportCsv, exportJsonLines, type Rows } from './export.ts';
import type { Ledger, Row } from './ledger.ts';

/** `resumed` counts those of `ok` that an earlier attempt ran. */
export type Tally = { total: number; ok: number; failed: number; resumed: number };

export type BatchReport = Tally & {
  /** `ok`, `error` when a model or a results file failed, or `interrupted` when some did not run. */
  status: string;
  request_id: string;
  summary: string;
  practice?: true;
  csv: string;
  jsonl: string;
  saved?: Saved;
  results_truncated?: true;
  results: Row[];
};

type Ending = Partial<Pick<BatchReport, 'csv' | 'jsonl'>> & {
  requestId: string;
  title: string;
  out?: Destination;
  overwrite?: boolean;
  separator?: Separator;
  models: string[];
  tally: Tally;
  onPractice: boolean;
  stop?: Failure;
};

const MAX_INLINE_CHARACTERS = 1_000_000;

export const finishBatch = async (ledger: Ledger, ending: Ending): Promise<BatchReport> => {
  const { requestId, models, tally, onPractice, out, separator = readSettings().csv_separator } = ending;
  const results = firstRows(ledger.rows(models));
  const rows: Rows = () => (results.length < models.length ? ledger.rows(models) : results);
  const problems: string[] = [];
  const save = (kind: 'csv' | 'jsonl', write: (file: string, rows: Rows) => void): string => {
    const wanted = ending[kind] ?? path.join(ledger.folder, `results.${kind}`);
    const divert = (reason: string): string => {
      const spare = path.join(ledger.folder, `${requestId}.${kind}`);
      write(spare, rows);
      problems.push(`${wanted} ${reason} The results are in ${spare}.`);
      return spare;
    };
    try {
      if (ending[kind] && !ending.overwrite && !isReplaceable(wanted))
        return divert('was edited meanwhile, or is open in Excel.');
      write(wanted, rows);
      if (ending[kind]) noteWritten(wanted);
      return wanted;
    } catch (error) {
      return divert(`could not be written (${errorCode(error) ?? errorMessage(error)}). Is it open in Excel?`);
    }
  };
  const { source, warned } = survey(ending, rows);
  const files = {
    jsonl: save('jsonl', exportJsonLines),
    csv: save('csv', (file) => exportCsv(file, rows, source, separator)),
  };
  let saved: Saved | undefined;
  try {
    saved =
      out && (await (await import('../../spreadsheets/save.ts')).saveSheets(out, batchSheets([...rows()]), source));
    if (saved?.diverted) problems.push(saved.diverted);
  } catch (error) {
    problems.push(`${out?.file} could not be written. ${asFailure(error).message}`);
  }
  const status = leftOf(tally) > 0 ? 'interrupted' : tally.failed + problems.length > 0 ? 'error' : 'ok';
  if (status === 'ok') ledger.complete();
  return {
    status,
    request_id: requestId,
    summary: [summarize(ending, warned), ...problems].join(' '),
    ...(onPractice && { practice: true }),
    ...{ ...tally, ...files, saved },
    ...(results.length < models.length && { results_truncated: true }),
    results,
  };
};

export const describeProgress = ({ total, ok, failed }: Tally): string =>
  `${ok + failed} of ${count(total, 'model')} done${failed > 0 ? `, ${failed} failed` : ''}.`;

/** In one pass over the rows. `warned` counts the models that the host warned about. */
const survey = (ending: Ending, rows: Rows): { source: Source; warned: number } => {
  const { requestId, title, onPractice: isPractice } = ending;
  const [warnings, years] = [new Set<string>(), new Set<unknown>()];
  let warned = 0;
  for (const row of rows()) {
    if (row.warnings) warned++;
    for (const warning of row.warnings ?? []) warnings.add(warning);
    if (row.revit) years.add(row.revit);
  }
  const outcome = summarize(ending);
  const source = redact({
    time: Date.now(),
    requestId,
    title,
    isPractice,
    revit: [...years].join(', '),
    outcome,
    warnings: [...warnings],
  });
  return { source, warned };
};

/** A refusal speaks of its own request, and may end in a command. */
const reasonOf = ({ message }: Failure): string => message.replace(/^Nothing was done\. /, '').replace(/\.?$/, '.');

const leftOf = ({ total, ok, failed }: Tally): number => total - ok - failed;

const firstRows = (rows: Iterable<Row>): Row[] => {
  const first: Row[] = [];
  let size = 0;
  for (const row of rows) {
    size += stringifyJson(row).length;
    if (size > MAX_INLINE_CHARACTERS) break;
    first.push(row);
  }
  return first;
};

const summarize = ({ tally, stop }: Ending, warned: number = 0): string => {
  const { total, ok, failed, resumed } = tally;
  const left = leftOf(tally);
  return [
    `${ok} of ${count(total, 'model')} ok${resumed > 0 ? ` (${resumed} from an earlier attempt)` : ''}.`,
    failed > 0 && `${failed} failed.`,
    left > 0 && `${left} did not run. ${stop && stop.type !== 'cancelled' ? reasonOf(stop) : 'It was stopped.'}`,
    warned > 0 && `The host gave warnings with ${count(warned, 'model')}: read them in the JSON lines.`,
    ok < total && 'The same batch again runs only those that are not ok.',
  ]
    .filter(Boolean)
    .join(' ');
};
