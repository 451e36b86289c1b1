import { statSync } from 'node:fs';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Failure } from '../../platform/errors.ts';
import { stringifyJson } from '../../platform/json.ts';
import { safeLine } from '../../platform/text.ts';
import { isPaused } from '../../requests/pause.ts';
import { redact } from '../../settings/redact.ts';
import { assertReplaceable, checkDestination, type SaveOptions } from '../../spreadsheets/destination.ts';
import { batchHosts, runBatch } from '../../workflows/batch/batch.ts';
import type { Row } from '../../workflows/batch/ledger.ts';
import { readModelList } from '../../workflows/batch/model-list.ts';
import type { Tally } from '../../workflows/batch/report.ts';
import { readJsonOption, readScript, readSource } from '../input.ts';
import { EXIT, print, printJson, tell } from '../output.ts';

type Options = SaveOptions & {
  out?: string;
  revit?: string[];
  csv?: string;
  jsonl?: string;
  inputs?: string;
  engine?: string;
  title?: string;
  timeout?: number;
  fresh?: boolean;
  json?: boolean;
};

const BAR_WIDTH = 24;
const MAX_SHOWN = 200;
const LONG_BATCH = 50;

export const batch = async (file: string, named: string[], options: Options): Promise<void> => {
  const { engine, fresh, timeout: timeoutS } = options;
  const script = await readScript(file);
  const name = file === '-' ? 'Standard input' : path.basename(file);
  if (!script.trim()) throw new Failure('invalid_params', `${name} is empty. Give a Python script.`);
  const request = {
    ...{ script, engine, fresh, timeoutS, title: options.title?.trim() || name },
    inputs: await readJsonOption('--inputs', options.inputs),
    models: (await Promise.all(named.map(readModels))).flat(),
    csv: destination('--csv', options.csv, named),
    jsonl: destination('--jsonl', options.jsonl, named),
    overwrite: options.overwrite,
    out: options.out === undefined ? undefined : checkDestination(options.out, options),
    separator: options.separator,
    hosts: await batchHosts(options.revit ?? []),
  };

  for (const file of [request.csv, request.jsonl])
    if (file && !options.overwrite && statSync(file, { throwIfNoEntry: false })?.isFile()) assertReplaceable(file);

  const stop = new AbortController();
  const interrupt = (): void => {
    stop.abort();
    eraseBar();
    tell('Stopping after the models that are open. Ctrl+C again leaves at once; either way it can be resumed.');
  };
  const started = performance.now();
  const onProgress = (tally: Tally, row?: Row): void => {
    if (tally.ok + tally.failed - tally.resumed === 1 && tally.total >= LONG_BATCH) holdHeap(true);
    eraseBar();
    // Before it is shortened, which could cut a path's ending off.
    if (row && !options.json) print(lineOf(redact(row)));
    for (const warning of row?.warnings ?? []) tell(safeLine(`Warning at ${row?.model}: ${warning}`));
    if (isPaused()) tell('Agents are paused, so the batch waits for: pyrevit-tui agent resume');
    if (process.stderr.isTTY) process.stderr.write(barOf(tally, performance.now() - started));
  };
  process.once('SIGINT', interrupt);
  const report = await runBatch(
    { client: 'cli', tool: 'batch_run', signal: stop.signal },
    { ...request, onProgress },
  ).finally(() => {
    process.off('SIGINT', interrupt);
    holdHeap(false);
    eraseBar();
  });

  if (options.json) printJson(report);
  if (report.practice) tell('This came from the practice host, not from Revit.');
  tell(`${report.summary}\nCSV: ${report.csv}\nJSON lines: ${report.jsonl}`);
  if (report.saved) tell(`Saved: ${report.saved.file}`);
  process.exitCode = report.status === 'ok' ? EXIT.done : EXIT.failed;
};

const readModels = async (given: string): Promise<string[]> =>
  given.startsWith('@') ? readModelList(await readSource(given.slice(1)), given.slice(1)) : [given];

/** Checked before hours of work. The ending keeps a forgotten value from turning a model into the results file. */
const destination = (flag: string, given: string | undefined, named: string[]): string | undefined => {
  if (given === undefined) return undefined;
  const file = path.resolve(given);
  const ending = `.${flag.slice(2)}`;
  if (!file.toLowerCase().endsWith(ending))
    throw new Failure('invalid_params', `${flag} needs a file that ends in ${ending}.`);
  if (named.some((list) => list.startsWith('@') && !path.relative(list.slice(1), file)))
    throw new Failure('invalid_params', `${flag} would overwrite the list of models. Name another file.`);
  if (statSync(path.dirname(file), { throwIfNoEntry: false })?.isDirectory()) return file;
  throw new Failure('invalid_params', `${flag}: the folder ${path.dirname(file)} does not exist. Make it first.`);
};

const lineOf = ({ model, status, result, error }: Row): string => {
  const text = error ? `${error.type}: ${error.message}` : stringifyJson(result);
  return safeLine(`${status.padEnd(5)}  ${model}  ${text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text}`);
};

const barOf = ({ total, ok, failed, resumed }: Tally, elapsedMs: number): string => {
  const done = ok + failed;
  const bar = '#'.repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '-');
  const leftS = Math.ceil(((total - done) * elapsedMs) / (done - resumed) / 1000);
  const left = done > resumed ? `, about ${leftS < 90 ? `${leftS} s` : `${Math.round(leftS / 60)} min`} left` : '';
  const text = `[${bar}] ${done}/${total}${failed > 0 ? `, ${failed} failed` : ''}${left}`;
  return text.slice(0, (process.stderr.columns || 80) - 1);
};

const eraseBar = (): void => {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
};

/**
 * Nothing outlives its model, yet V8 answers the steady garbage by doubling its heap. It sets that limit at its first
 * full collection, a few dozen models in, so this must come sooner. Code that is cached under other flags is rejected,
 * so they are changed once the first model has loaded it all, and put back before the cache is saved.
 */
const holdHeap = (isHeld: boolean): void => {
  setFlagsFromString(`--semi-space-growth-factor=${isHeld ? 1 : 2}`);
  setFlagsFromString(`--heap-growing-percent=${isHeld ? 20 : 0}`);
};
