// One query over many models. The batch is a local request, and each model a run whose parent it is.

import path from 'node:path';
import { codeOnly } from '../../knowledge/python/parse.ts';
import { isSameDocument } from '../../pipe/documents.ts';
import { discoverHosts, type Host } from '../../pipe/instances.ts';
import { matchHosts, selectHost } from '../../pipe/select.ts';
import { sha256 } from '../../platform/digest.ts';
import { Failure } from '../../platform/errors.ts';
import { type JsonObject, stringifyJson } from '../../platform/json.ts';
import { joinLine } from '../../platform/turns.ts';
import { clearCancelRequest, isCancelRequested } from '../../requests/cancel.ts';
import type { Attempt, Caller, Run } from '../../requests/job.ts';
import { perform } from '../../requests/perform.ts';
import { noteProgress } from '../../requests/progress.ts';
import { readSighting } from '../../requests/sightings.ts';
import { askForDocuments } from '../../requests/target.ts';
import type { Destination } from '../../spreadsheets/destination.ts';
import type { Separator } from '../../spreadsheets/write-csv.ts';
import { batchFolder, Ledger, type Row } from './ledger.ts';
import { findModels, refusal } from './models.ts';
import { type BatchReport, describeProgress, finishBatch, type Tally } from './report.ts';
import { spread } from './spread.ts';

export type Batch = Pick<Run, 'script' | 'title' | 'inputs' | 'engine' | 'timeoutS'> & {
  /** Paths, folders and globs. */
  models: string[];
  hosts: Host[];
  /** Do not resume an earlier attempt. */
  fresh?: boolean;
  /** Where the results go, if not to the batch's own folder. */
  csv?: string;
  jsonl?: string;
  overwrite?: boolean;
  /** One more file, by the rules of every spreadsheet. */
  out?: Destination;
  separator?: Separator;
  onProgress?: (tally: Tally, row?: Row) => void;
};

// Opening counts towards the host's limit, and a large model that has to be upgraded takes minutes.
const DEFAULT_TIMEOUT_S = 900;
const ACTIVE_DOCUMENT = /\b(?:revit|HOST_APP)\s*\.\s*(?:uidoc|active_view|get_selection)\b|\bActiveUIDocument\b/;

/** Every host that a selector fits. With none, the only Revit. */
export const batchHosts = async (selectors: string[]): Promise<Host[]> => {
  const running = await discoverHosts();
  const named = selectors.flatMap((selector) => {
    const matching = matchHosts(running, selector);
    return matching.length > 0 ? matching : selectHost(running, selector);
  });
  return named.length > 0 ? [...new Set(named)] : [selectHost(running)];
};

export const runBatch = async (caller: Caller, batch: Batch): Promise<BatchReport> => {
  const { script, title, inputs, engine, hosts } = batch;
  const active = codeOnly(script).match(ACTIVE_DOCUMENT)?.[0];
  if (active)
    throw refusal(`${active} belongs to the user's active model, and a batch's models have no window. Use doc.`);
  const onPractice = hosts.some((host) => host.practice);
  if (hosts.some((host) => host.practice !== onPractice))
    throw refusal('The practice host and Revit open different files. Name only one kind.');
  const models = findModels(batch.models, onPractice);

  const { response } = await perform(caller, {
    ...{ kind: 'batch', method: 'batch', title },
    data: { script, params: { models: batch.models, inputs, engine } },
    work: (attempt) =>
      alone(batch, attempt, async (folder) => {
        attempt.commit();
        const { requestId, signal } = attempt;
        const ledger = new Ledger(folder, batch.fresh === true);
        try {
          const { client, tool } = caller;
          return await carryOut({ client, tool, signal }, batch, { models, ledger, onPractice, requestId });
        } finally {
          ledger.close();
          clearCancelRequest(requestId);
          noteProgress(requestId);
        }
      }),
  });
  // It is our own report, redacted.
  return response as BatchReport;
};

type Setting = { models: string[]; ledger: Ledger; onPractice: boolean; requestId: string };

const carryOut = async (caller: Caller, batch: Batch, setting: Setting): Promise<BatchReport> => {
  const {
    script,
    title,
    inputs,
    engine,
    hosts,
    csv,
    jsonl,
    out,
    separator,
    overwrite,
    timeoutS = DEFAULT_TIMEOUT_S,
    onProgress,
  } = batch;
  const { models, ledger, requestId } = setting;
  const waiting = ledger.reopen(models, ledger.isEmpty ? (): boolean => false : await openIn(caller, hosts));
  const resumed = models.length - waiting.length;
  const tally: Tally = { total: models.length, ok: resumed, failed: 0, resumed };
  const tell = (row?: Row): void => {
    noteProgress(requestId, describeProgress(tally));
    onProgress?.(tally, row);
  };
  tell();
  const stop = await spread({
    ...{ caller, hosts, models: waiting },
    run: { script, title, inputs, engine, timeoutS, mode: 'query', parentId: requestId },
    // The signal follows `agent cancel` only after a moment, in which another model could start.
    isStopped: () => caller.signal?.aborted || isCancelRequested(requestId),
    onRow: (row, stamp): void => {
      ledger.add(row, stamp);
      tally[row.status === 'ok' ? 'ok' : 'failed']++;
      tell(row);
    },
  });
  if (stop && tally.ok + tally.failed === resumed) throw new Failure(stop.type, stop.message, { outcome: 'not_run' });
  return finishBatch(ledger, { ...setting, title, csv, jsonl, out, separator, overwrite, tally, stop });
};

/** A model that is open in Revit can have changed though its file has not. */
const openIn = async (caller: Caller, hosts: Host[]): Promise<(model: string) => boolean> => {
  await Promise.all(hosts.map((host) => askForDocuments(caller, host)));
  const open = hosts.flatMap((host) => readSighting(host).context?.open ?? []);
  return (model): boolean => open.some((document) => isSameDocument(document, model));
};

/** The same query on the same models is the same batch. Only one process at a time may work on it. */
const alone = async (
  { script, inputs = {}, engine, models }: Batch,
  { requestId }: Attempt,
  work: (folder: string) => Promise<JsonObject>,
): Promise<JsonObject> => {
  const identity = stringifyJson([script, inputs, engine, models.map((model) => path.resolve(model)).sort()]);
  const folder = batchFolder(sha256(identity).slice(0, 16));
  const place = joinLine(path.join(folder, 'lock'), requestId);
  try {
    await place.turn({
      onWait: ([first]): void => {
        const message = `This batch is already running as ${first?.label}. Look that up with get_run or agent show.`;
        throw new Failure('batch_running', message, { outcome: 'not_sent' });
      },
    });
    return await work(folder);
  } finally {
    place.leave();
  }
};
