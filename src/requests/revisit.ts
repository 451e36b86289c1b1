// What a person can do with an earlier run: look at its elements in Revit, or try its script again without keeping it.
import * as z from 'zod';
import { type DocumentChoice, documentNamedIn } from '../pipe/documents.ts';
import { discoverHosts } from '../pipe/instances.ts';
import { selectHost } from '../pipe/select.ts';
import { Failure } from '../platform/errors.ts';
import { readRunResponse } from '../records/run-response.ts';
import { type Details, detailsOf } from './details.ts';
import type { Entry } from './entry.ts';
import { callHost, type Run, runScript } from './host-calls.ts';
import type { Target } from './host-courier.ts';
import type { Answer, Caller } from './request.ts';

const text = z.string().optional().catch(undefined);
const paramsSchema = z.object({
  inputs: z.record(z.string(), z.unknown()).optional().catch(undefined),
  engine: text,
  workspace: text,
  timeout_s: z.number().optional().catch(undefined),
});

/** Shows the elements that the run added or modified, as far as its record lists them (50 of each). */
export const showElementsOf = async (caller: Caller, entry: Entry, action: 'select' | 'isolate'): Promise<Answer> => {
  const details = await detailsOf(entry);
  const { changes, decision } = readRunResponse(details.response ?? {});
  // The id of an element that was added and rolled back may belong to another by now.
  const ids = [...((decision === 'committed' && changes?.added) || []), ...(changes?.modified ?? [])].map(
    ({ id }) => id,
  );
  if (ids.length === 0) throw new Failure('no_elements', 'That run left no added or modified element to show.');
  const params = { action, ids, zoom: true };
  return callHost(caller, () => targetOf(entry, details), 'show', params, {
    title: `Show the elements of ${entry.title}`,
  });
};

/** `adapt` may wrap the run, as `withDiff` does. */
export const previewAgain = async (
  caller: Caller,
  entry: Entry,
  adapt: (run: Run) => Run = (run: Run): Run => run,
): Promise<{ answer: Answer; script: string }> => {
  const details = await detailsOf(entry);
  const { script, request } = details;
  if (!script) throw new Failure('no_script', 'No script is kept for that request.');
  if (
    request?.input_names ||
    (entry.access ?? 'script') !== 'script' ||
    (entry.wrapped && entry.tool !== 'run_modify')
  ) {
    throw new Failure('not_repeatable', `It was run through ${entry.tool}, so preview it there.`);
  }
  if (request?.session) throw new Failure('not_repeatable', 'It ran in a session, so preview it with --session.');
  const { timeout_s: timeoutS, ...params } = paramsSchema.parse(request ?? {});
  const run = { ...params, script, timeoutS, mode: 'dry_run', title: `Dry run of ${entry.title}` } as const;
  return { answer: await runScript(caller, () => targetOf(entry, details), adapt(run)), script };
};

/** The host that ran it, or else the only one of its kind; and its document, where that is known. */
const targetOf = async (entry: Entry, { response }: Details): Promise<Target> => {
  const hosts = await discoverHosts();
  const same = hosts.find(({ tag }) => tag === entry.host?.tag);
  const host = same ?? selectHost(hosts, entry.practice ? 'practice' : entry.host?.version);
  const document: DocumentChoice | undefined = documentNamedIn(response ?? {}) ?? entry.document;
  // A key holds for one process only.
  return {
    host,
    document: same || typeof document !== 'object' ? document : { title: document.title, path: document.path },
  };
};
