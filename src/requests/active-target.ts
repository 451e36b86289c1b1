import { setTimeout as sleep } from 'node:timers/promises';
import { documentsIn } from '../pipe/documents.ts';
import { discoverHosts, type Host } from '../pipe/instances.ts';
import { selectHost } from '../pipe/select.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import { type Aim, callHost, type Mode } from './host-calls.ts';
import { noDocument, type Target } from './host-courier.ts';
import { isPaused } from './pause.ts';
import { queueAt } from './queue.ts';
import type { Answer, Caller } from './request.ts';
import { readSighting } from './sightings.ts';

// Too short for anyone to open another model, so what Revit says within it is what was active at submission.
const ASK_FOR_MS = 2000;

/** For a person's run: the named document, or else the one that is active now, however long the run then waits. */
export const aimAtDocument =
  (caller: Caller, selector: string | undefined, document: string | undefined, mode: Mode): Aim =>
  async (): Promise<Target> => {
    const host = selectHost(await discoverHosts(), selector);
    return document ? { host, document } : activeTarget(caller, host, mode);
  };

const activeTarget = async (caller: Caller, host: Host, mode: Mode): Promise<Target> => {
  const lastSeen = readSighting(host).context?.document;
  // When Revit cannot say, a document that was active before and still is at our turn is the one that is active now.
  const presumed = lastSeen && { host, document: lastSeen, mustBeActive: true };
  if (presumed && queueAt(host).length > 0 && !isPaused()) return presumed;

  const answer = await askRevit(caller, host);
  if (!(answer instanceof Failure)) {
    const document = documentsIn(answer.response).active;
    if (!document && mode === 'modify') throw noDocument();
    return { host, document };
  }
  if (presumed) return presumed;
  const { type, message, details } = answer;
  // While another request has Revit nobody can switch documents, so the answer that follows it still holds.
  if (mode !== 'modify' || (type === 'revit_busy' && details.outcome === 'not_sent')) return { host, bindActive: true };
  const advice = type === 'revit_busy' ? ' To have it wait for Revit instead, name the document (--document).' : '';
  throw new Failure(
    type,
    `Revit did not say which document is active, so the change was not sent. ${message}${advice}`,
    {
      outcome: details.outcome === 'not_run' ? 'not_run' : 'not_sent',
    },
  );
};

const askRevit = async (caller: Caller, host: Host): Promise<Answer | Failure> => {
  const deadline = performance.now() + ASK_FOR_MS;
  const params = { keep_changes: true, start_timeout_s: ASK_FOR_MS / 1000 };
  for (;;) {
    const answer = await callHost(caller, { host }, 'get_context', params, { glance: true }).catch(asFailure);
    if (
      !(answer instanceof Failure) ||
      answer.type !== 'revit_busy' ||
      answer.details.outcome !== 'not_run' ||
      performance.now() > deadline
    )
      return answer;
    await sleep(100);
  }
};
