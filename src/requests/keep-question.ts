import type { Question } from '../approvals/question.ts';
import type { ChangeRecord } from '../changes/record.ts';
import { reportedChanges } from '../changes/reported.ts';
import { readRunResponse } from '../records/run-response.ts';
import { redact } from '../settings/redact.ts';
import { changeRecordOf } from './change-record.ts';
import { readEntry } from './journal.ts';

/** What the practice host's Keep or Discard is about. Redacted. */
export const changesAskedAbout = ({ kind, request_id, changes }: Question): ChangeRecord | undefined => {
  if (kind !== 'keep_discard') return undefined;
  const [entry, run] = [request_id && readEntry(request_id), readRunResponse({ changes })];
  return redact(entry ? changeRecordOf(entry, run) : reportedChanges(run));
};
