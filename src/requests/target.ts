// The one place that chooses a job's host and document. A document is an identity: its key, else its path. A title only
// picks one, and does so here, at submission. In doubt the job is refused, with the paths.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type DocumentChoice,
  documentsIn,
  listDocuments,
  looksLikeKey,
  looksLikePath,
  noDocument,
  type OpenDocuments,
  pickDocument,
  resolveDocument,
} from '../pipe/documents.ts';
import { discoverHosts, type Host } from '../pipe/instances.ts';
import { selectHost } from '../pipe/select.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import type { AgentMemory } from './agent-memory.ts';
import type { Caller, Job, RoutedJob, RunJob, Target } from './job.ts';
import { glance } from './journey.ts';
import { hostMethod } from './kinds.ts';
import { isPaused } from './pause.ts';
import { queueAt } from './queue.ts';
import { documentsEverSeen, readSighting } from './sightings.ts';

// Too short for anyone to open another model, so what Revit says within it is what was open at submission.
const ASK_FOR_MS = 2000;

/** The pyRevit host that a job goes to, or that can tell a routed change which document is active. */
export const chooseHost = async ({ agent }: Caller, job: Job): Promise<Host | undefined> => {
  if (job.kind === 'routed')
    return job.readOnly ? undefined : (await discoverHosts()).find(({ tag }) => tag === job.host.tag);
  if (job.kind !== 'run' && job.kind !== 'call') return undefined;
  if (job.at.host) return job.at.host;
  const hosts = await discoverHosts();
  const isChange = job.kind === 'run' && job.mode === 'modify';
  return agent ? agent.chooseHost(hosts, job.at.revit, isChange) : selectHost(hosts, job.at.revit);
};

export const chooseDocument = async (caller: Caller, job: Job, host: Host): Promise<Target | undefined> => {
  if (job.kind === 'routed') return routedTarget(caller, job, host);
  if (job.kind !== 'run' && job.kind !== 'call') return undefined;
  const given = job.at.document;
  if (given === null) return { host };
  if (typeof given === 'object') return { host, document: given };
  if (given?.trim()) return { host, document: await namedDocument(caller, host, given.trim()) };
  if (job.kind === 'call')
    return { host, document: hostMethod(job.method).isBound && caller.agent?.shownBy(host).working };
  return caller.agent ? agentsTarget(caller, caller.agent, job, host) : activeTarget(caller, job, host);
};

/** What is open now, or why Revit cannot say. It never holds another request up. */
export const askForDocuments = async (caller: Caller, host: Host): Promise<OpenDocuments | Failure> => {
  const deadline = performance.now() + ASK_FOR_MS;
  const params = { keep_changes: true, start_timeout_s: ASK_FOR_MS / 1000 };
  for (;;) {
    const answer = await glance(caller, host, 'get_context', params).then(documentsIn, asFailure);
    const isBusy = answer instanceof Failure && answer.type === 'revit_busy' && answer.details.outcome === 'not_run';
    if (!isBusy || performance.now() > deadline) return answer;
    await sleep(100);
  }
};

const namedDocument = async (caller: Caller, host: Host, name: string): Promise<DocumentChoice> => {
  const { agent } = caller;
  const shown = agent && pickDocument(name, agent.shownBy(host).documents);
  if (shown) return shown;
  // Every Revit numbers its documents from 1, so a key that was learned elsewhere would name the wrong one.
  if (agent && looksLikeKey(name))
    throw documentRequired(
      `You have not been shown ${name} in this Revit. Call get_context, or pass the model's path.`,
    );
  if (looksLikePath(name)) return name;

  if (!isTaken(host) || !readSighting(host).context) await askForDocuments(caller, host);
  // An agent may have learned the title in an earlier chat, so every model that has gone by it lately counts.
  const candidates = agent ? documentsEverSeen(host) : (readSighting(host).context?.open ?? []);
  return pickDocument(name, candidates) ?? name;
};

const agentsTarget = async (caller: Caller, agent: AgentMemory, job: RunJob, host: Host): Promise<Target> => {
  const { working, documents } = agent.shownBy(host);
  if (working) return { host, document: working };
  if (job.mode === 'modify') {
    const seen = documents.length > 0 ? ` You have seen ${listDocuments(documents)}.` : '';
    throw documentRequired(
      `A change goes to the document that you name, or to that of your last get_context or dry run in this Revit. Call get_context first, or pass document.${seen}`,
    );
  }
  const carried = agent.carriedTo(host);
  if (!carried && job.needsDocument) return activeTarget(caller, job, host);
  // A preview is bound too, so that the change which follows it goes to the same model.
  return { host, document: carried, bindActive: job.mode === 'dry_run' };
};

/** The document that is active now, however long the run then waits. */
const activeTarget = async (caller: Caller, job: RunJob, host: Host): Promise<Target> => {
  const needsDocument = job.mode === 'modify' || job.needsDocument;
  const lastSeen = readSighting(host).context?.document;
  // When Revit cannot say, a document that was active before and still is at our turn is the one that is active now.
  const presumed = lastSeen && { host, document: lastSeen, mustBeActive: true };
  if (presumed && isTaken(host)) return presumed;

  const documents = await askForDocuments(caller, host);
  if (!(documents instanceof Failure)) {
    if (!documents.active && needsDocument) throw noDocument();
    return { host, document: documents.active };
  }
  if (presumed) return presumed;
  const { type, message, details } = documents;
  // While another request has Revit nobody can switch documents, so the answer that follows it still holds.
  if (!needsDocument || (type === 'revit_busy' && details.outcome === 'not_sent')) return { host, bindActive: true };
  const advice = type === 'revit_busy' ? ' To have it wait for Revit instead, name the document (--document).' : '';
  throw new Failure(type, `Revit did not say which document is active, so nothing was sent. ${message}${advice}`, {
    outcome: details.outcome === 'not_run' ? 'not_run' : 'not_sent',
  });
};

/** A routed tool works on whichever document is active. It is bound to that one, if pyRevit's host will name it. */
const routedTarget = async (caller: Caller, job: RoutedJob, host: Host): Promise<Target | undefined> => {
  const meant = job.document ?? caller.agent?.shownBy(host).working;
  const documents = isTaken(host) ? undefined : await askForDocuments(caller, host);
  if (documents instanceof Failure && documents.type !== 'revit_busy') return undefined;
  if (documents && !(documents instanceof Failure)) {
    const wanted = meant ?? documents.active;
    return wanted
      ? { host, document: resolveDocument(wanted, documents, { mustBeActive: true }), mustBeActive: true }
      : undefined;
  }
  const document = meant ?? readSighting(host).context?.document;
  return document ? { host, document, mustBeActive: true } : undefined;
};

const isTaken = (host: Host): boolean => queueAt(host).length > 0 && !isPaused();

const documentRequired = (message: string): Failure =>
  new Failure('document_required', message, { outcome: 'not_sent' });
