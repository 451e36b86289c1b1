// How a batch ends: its files, and what its caller is told.
import path from 'node:path';
import { errorCode, errorMessage, type Failure } from '../../platform/errors.ts';
import { stringifyJson } from '../../platform/json.ts';
import { count } from '../../platform/text.ts';
import { exportCsv, exportJsonLines, type Rows } from './export.ts';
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
  results_truncated?: true;
  results: Row[];
};

type Ending = Partial<Pick<BatchReport, 'csv' | 'jsonl'>> & {
  requestId: string;
  models: string[];
  tally: Tally;
  /** How many models the host warned about. */
  warned: number;
  onPractice: boolean;
  stop?: Failure;
};

const MAX_INLINE_CHARACTERS = 1_000_000;

export const finishBatch = (ledger: Ledger, ending: Ending): BatchReport => {
  const { requestId, models, tally, onPractice } = ending;
  const results = firstRows(ledger.rows(models));
  const rows: Rows = () => (results.length < models.length ? ledger.rows(models) : results);
  const problems: string[] = [];
  const save = (kind: 'csv' | 'jsonl', write: (file: string, rows: Rows) => void): string => {
    const wanted = ending[kind] ?? path.join(ledger.folder, `results.${kind}`);
    try {
      write(wanted, rows);
      return wanted;
    } catch (error) {
      const spare = path.join(ledger.folder, `${requestId}.${kind}`);
      write(spare, rows);
      const cause = errorCode(error) ?? errorMessage(error);
      problems.push(`${wanted} could not be written (${cause}). Is it open in Excel? The results are in ${spare}.`);
      return spare;
    }
  };
  const files = { jsonl: save('jsonl', exportJsonLines), csv: save('csv', exportCsv) };
  const status = leftOf(tally) > 0 ? 'interrupted' : tally.failed + problems.length > 0 ? 'error' : 'ok';
  if (status === 'ok') ledger.complete();
  return {
    status,
    request_id: requestId,
    summary: [summarize(ending), ...problems].join(' '),
    ...(onPractice && { practice: true }),
    ...{ ...tally, ...files },
    ...(results.length < models.length && { results_truncated: true }),
    results,
  };
};

export const describeProgress = ({ total, ok, failed }: Tally): string =>
  `${ok + failed} of ${count(total, 'model')} done${failed > 0 ? `, ${failed} failed` : ''}.`;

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

const summarize = ({ tally, warned, stop }: Ending): string => {
  const { total, ok, failed, resumed } = tally;
  const left = leftOf(tally);
  return [
    `${ok} of ${count(total, 'model')} ok${resumed > 0 ? ` (${resumed} from an earlier attempt)` : ''}.`,
    failed > 0 && `${failed} failed.`,
    left > 0 && `${left} did not run. ${stop && stop.type !== 'cancelled' ? stop.message : 'It was stopped.'}`,
    warned > 0 && `The host gave warnings with ${count(warned, 'model')}: read them in the JSON lines.`,
    ok < total && 'The same batch again runs only those that are not ok.',
  ]
    .filter(Boolean)
    .join(' ');
};
