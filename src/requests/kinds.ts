// How the road treats each kind of request. Nothing else should test a request's method, access or mode.
import type { Access, Job, RequestData } from './job.ts';

export type Kind = {
  name: 'query' | 'dry_run' | 'modify' | 'call' | 'routed_read' | 'routed_change' | 'batch' | 'store';
  /** A pause holds it, unless a person at the console sent it. */
  paused?: true;
  /** It takes turns with every other request to its host. */
  queued?: true;
  /** Meant to change something, so it is on disk before it is sent, and not safe to send again once answered. */
  changes?: true;
  /** The same again joins it, until its answer is delivered. */
  joins?: true;
  /** It runs a script, of which the host keeps a record. */
  isRun?: true;
  /** Harmless to send again even when no answer came. */
  repeatable?: true;
  /** The tool whose denial by office policy denies this too, or denying it would leave ways round. */
  countsAs?: 'run_query' | 'run_modify';
};

const KINDS: { [Name in Kind['name']]: Kind & { name: Name } } = {
  query: { name: 'query', paused: true, queued: true, isRun: true, countsAs: 'run_query' },
  dry_run: { name: 'dry_run', paused: true, queued: true, isRun: true, countsAs: 'run_modify' },
  modify: {
    name: 'modify',
    paused: true,
    queued: true,
    changes: true,
    joins: true,
    isRun: true,
    countsAs: 'run_modify',
  },
  call: { name: 'call', paused: true, queued: true, repeatable: true },
  routed_read: { name: 'routed_read', paused: true, queued: true },
  routed_change: {
    name: 'routed_change',
    paused: true,
    queued: true,
    changes: true,
    joins: true,
    countsAs: 'run_modify',
  },
  // Each model of a batch is a query of its own, which is paused and queued.
  batch: { name: 'batch', repeatable: true, countsAs: 'run_query' },
  store: { name: 'store', paused: true, changes: true },
};

/** The method of a line in the history that tells of a loosened setting. */
export const LOOSEN = 'loosen';

const BY_ACCESS: Record<string, Kind> = {
  read: KINDS.call,
  host_read: KINDS.routed_read,
  host_change: KINDS.routed_change,
  store: KINDS.store,
};

/** The kind of a request, from what the journal or a host's record holds of it. */
export const kindOf = ({ access = '', method, mode }: { access?: string; method?: string; mode?: string }): Kind => {
  if (method === 'batch') return KINDS.batch;
  // Modes are an open set, and one that we do not know may change the model.
  return BY_ACCESS[access] ?? (mode === 'query' || mode === 'dry_run' ? KINDS[mode] : KINDS.modify);
};

/** What such a script is given and returns means nothing to a reader. */
export const runsOwnScript = ({ tool }: { tool?: string }): boolean =>
  tool === 'export_parameters' || tool === 'import_parameters' || tool === 'revert_run';

export type HostMethod = {
  /** For the history, where its caller gives none. */
  title?: string;
  /** How long its work may take once it has started. */
  workS: number;
  /** It waits for an idle Revit. */
  mainThread?: true;
  /** An agent's unnamed call goes to its working document, since one model's ids and views mean nothing in another. */
  isBound?: true;
  /** Its answer tells the agent which documents are open, or which one it was about. */
  shows?: 'all' | 'one';
};

const HOST_METHODS: Record<string, HostMethod> = {
  run: { workS: 300, mainThread: true, shows: 'one' },
  get_context: { title: 'See what is open', workS: 30, mainThread: true, shows: 'all' },
  inspect_elements: { title: 'Inspect elements', workS: 40, mainThread: true, isBound: true, shows: 'one' },
  capture: { title: 'Picture of a view', workS: 300, mainThread: true, isBound: true },
  show: { title: 'Show elements', workS: 120, mainThread: true, isBound: true },
  recording_start: { workS: 30, mainThread: true },
  recording_stop: { workS: 30, mainThread: true },
  lookup_api: { title: 'Look a name up in the API', workS: 30 },
  ping: { workS: 0 },
};

export const hostMethod = (method: string): HostMethod => HOST_METHODS[method] ?? { workS: 10 };

/** What the journal keeps of a job. */
export type Heading = { access: Access; method: string; title: string; mode?: string; data?: RequestData };

export const headingOf = (job: Job): Heading => {
  switch (job.kind) {
    case 'run': {
      const { mode, title, engine, timeoutS, workspace, reason, session, script, inputs = {} } = job;
      const kept = job.privateInputs ? { input_names: Object.keys(inputs) } : { inputs };
      const params = { mode, title, engine, timeout_s: timeoutS, workspace, reason, ...kept, session };
      return { access: job.access ?? 'script', method: 'run', title, mode, data: { script, params } };
    }
    case 'call': {
      const { method, title = hostMethod(method).title ?? method, params = {} } = job;
      return { access: 'read', method, title, data: job.glance ? undefined : { params } };
    }
    case 'routed':
      return {
        access: job.readOnly ? 'host_read' : 'host_change',
        method: job.method,
        title: job.title,
        data: job.data,
      };
    case 'batch':
      return { access: 'script', method: 'batch', title: job.title, mode: 'query', data: job.data };
    default:
      return { access: job.kind === 'store' ? 'store' : 'read', method: job.method, title: job.title, data: job.data };
  }
};
