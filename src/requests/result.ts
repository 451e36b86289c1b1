// What comes out of the road. The interfaces print it, and decide nothing.

import type { ChangeRecord } from '../changes/record.ts';
import type { HintSources } from '../knowledge/hints/refine.ts';
import type { DocumentRef } from '../pipe/documents.ts';
import type { JsonObject } from '../platform/json.ts';
import { count } from '../platform/text.ts';
import { type RunResponse, readRunResponse } from '../records/run-response.ts';
import { redact } from '../settings/redact.ts';
import { changeRecordOf, offersRevert, withDiffFilled } from './change-record.ts';
import type { Entry } from './entry.ts';
import { adviceOn } from './hint.ts';
import { type Ending, glance } from './journey.ts';
import { kindOf } from './kinds.ts';
import type { Request } from './request.ts';
import { type Verdict, verdictOf } from './verdict.ts';

export type Result = {
  requestId: string;
  verdict: Verdict;
  response: JsonObject;
  /** `response` read as a run's, with every list present. */
  run: RunResponse;
  /** Of a dry run or a change. */
  changes?: ChangeRecord;
  /** What to try after a script's error. */
  hint?: string;
  /** Sentences that the caller must not miss, beside the verdict's alarm. */
  notes: string[];
  /** Members that every JSON form carries: where the answer came from. */
  labels: Labels;
  /** For further requests, not for printing: these two are not redacted. */
  entry: Entry;
  document?: DocumentRef;
};

export type Labels = { practice?: true; source?: string; joined?: true; recovered?: true };

/** `request` lets a hint look a missing name up in Revit. One that was collected later has only its `script`. */
export const finish = async (
  { entry, response: raw, joined }: Ending,
  request?: Request,
  script: string | undefined = request?.data?.script,
): Promise<Result> => {
  const kind = kindOf(entry);
  const changes = kind.isRun && kind.name !== 'query' ? redact(changeRecordOf(entry, readRunResponse(raw))) : undefined;
  const response = withDiffFilled(redact(raw), changes);
  const run = readRunResponse(kind.isRun ? response : {});
  const verdict = verdictOf(entry);
  const advice = entry.parentId ? {} : await adviceOn(run, redact(script), request && sourcesOf(request));
  const notes = [
    joined && `This repeats ${entry.id}, so it did not run again. run_again (--run-again) forces it.`,
    kind.name === 'routed_change' && verdict.sentence,
    run.decision === 'no_changes' &&
      kind.name !== 'query' &&
      !verdict.alarm &&
      run.warnings.length === 0 &&
      'Nothing changed in the model.',
    run.status === 'needs_input' &&
      !verdict.alarm &&
      'Nothing was kept. Get that input from the user, and call again with it added to inputs.',
    ...notesOnChanges(entry, changes),
    advice.note,
  ].filter((note) => typeof note === 'string');
  const labels = { ...labelsOf(entry, response), ...(joined && { joined }) };
  const document = typeof entry.document === 'object' ? entry.document : undefined;
  return {
    requestId: entry.requestId ?? entry.id,
    verdict,
    response,
    run,
    changes,
    hint: advice.hint,
    notes,
    labels,
    entry,
    document,
  };
};

const notesOnChanges = (entry: Entry, changes: ChangeRecord | undefined): (string | false | undefined)[] => {
  const differences = changes?.preview?.differences ?? [];
  const [first] = differences;
  const example = `${first?.element ? `element ${first.element.id}, ` : ''}${first?.text}`.slice(0, 200);
  return [
    first && `It differs from its preview in ${count(differences.length, 'place')}, such as ${example}.`,
    offersRevert(entry, changes) && `To put the values back: revert_run, or pyrevit-tui agent revert ${entry.id}`,
  ];
};

const labelsOf = ({ practice, recovered }: Entry, response: JsonObject = {}): Labels => ({
  ...((practice || response.practice === true) && { practice: true, source: 'practice host, not Revit' }),
  ...(recovered && { recovered }),
});

const sourcesOf = ({ caller, target }: Request): HintSources | undefined =>
  target && {
    lookupApi: (name): Promise<JsonObject> => glance(caller, target.host, 'lookup_api', { name }),
    clonePath: target.host.instance.clone_path,
    year: target.host.version,
  };
