// What goes into `perform`: who is asking, and for what.
import type { Features } from '../frame/frame.ts';
import type { DocumentChoice } from '../pipe/documents.ts';
import type { Host } from '../pipe/instances.ts';
import type { JsonObject } from '../platform/json.ts';
import type { AgentMemory } from './agent-memory.ts';
import type { Delivery } from './delivery.ts';
import type { HostStamp } from './events.ts';

export type Caller = {
  /** The MCP client's name, `cli` or `console`. */
  client: string;
  /** The MCP tool, or the tool that this command or key stands for. Office policy allows and denies by this name. */
  tool: string;
  /** What an agent has been shown. A caller without it sees Revit, and means the document that is active. */
  agent?: AgentMemory;
  /** A person at the console, whom a pause does not hold. */
  person?: boolean;
  /** For an interface that has yet to write the result somewhere. Without it, returning the result delivers it. */
  delivery?: Delivery;
  /** Withdraws the request while it waits. It cannot stop one that was sent. */
  signal?: AbortSignal;
  /** Gets the id as soon as it is journaled, or the id of the request that this one joins. */
  onSubmit?: (requestId: string) => void;
  /** How long a pause may hold the request, when less than the usual ten minutes. */
  pauseLimitMs?: number;
};

/** Where a job should go, as its caller says it. */
export type Address = {
  /** A year, a process id or `practice`. */
  revit?: string;
  /** This very process, whatever `revit` says. */
  host?: Host;
  /** A title, path or key; a document from an earlier result; or null for a script that opens its own. */
  document?: DocumentChoice | null;
};

/** Where it goes. */
export type Target = {
  host: Host;
  /** Still text only if Revit could not be asked at submission and we had never seen it. */
  document?: DocumentChoice;
  /** With no document: take the one that is active when Revit is first asked, and keep to it. */
  bindActive?: boolean;
  /** The document has to be the active one, even where the host could address another. */
  mustBeActive?: boolean;
};

/**
 * What the gate decides on: a fixed host method or local look-up, a script of ours, a free-form script, a saved tool,
 * a write to our stores, or a routed call that is or is not marked read-only.
 */
export type Access = 'read' | 'fixed_script' | 'script' | 'saved_tool' | 'store' | 'host_read' | 'host_change';

export type Mode = 'query' | 'dry_run' | 'modify';

/** Resolves with the channel through which it was approved, or throws a Failure. Runs before the queue is joined. */
export type Consent = (requestId: string, signal: AbortSignal) => Promise<string>;

/** Model data: kept for 14 days, apart from the journal's lines. */
export type RequestData = { params?: JsonObject; script?: string };

type Common = {
  title: string;
  /**
   * Called once the target is known and the gate has passed, and before anything is journaled. What it throws passes
   * through `perform` untouched: over MCP that is how a question travels to the client.
   */
  approval?: (target: Target | undefined) => Consent | undefined | Promise<Consent | undefined>;
  /** Called while the turn is held, right before each attempt's first byte. Throws a Failure to refuse. */
  beforeSend?: (requestId: string) => void;
  /** Run it even if it repeats an earlier change. */
  runAgain?: boolean;
  /** A step of a larger request, such as one model of a batch. */
  parentId?: string;
  timeoutS?: number;
};

/** A script for a pyRevit host. */
export type Run = Common & {
  script: string;
  mode: Mode;
  inputs?: JsonObject;
  engine?: string;
  workspace?: string;
  reason?: string;
  /** `script`, a free-form one, unless said otherwise. */
  access?: Access;
  /** Even as a query, it is refused when no document is open. */
  needsDocument?: boolean;
  /** Keep the names of the inputs in our journal, but not their values. */
  privateInputs?: boolean;
  /** What the script frame does for it, beyond what it does for every run. */
  features?: Features;
  /** The name of the session whose `state` it has. */
  session?: string;
};

export type RunJob = Run & { kind: 'run'; at: Address };

/** Any other method of a pyRevit host. */
export type CallJob = Partial<Common> & {
  kind: 'call';
  at: Address;
  method: string;
  params?: JsonObject;
  /** A glance of our own, such as a ping: it never waits or retries, and lists leave it out. */
  glance?: boolean;
};

/** One try at a job's own work. */
export type Attempt = {
  requestId: string;
  signal: AbortSignal;
  /**
   * Call right before anything takes effect. It checks the gate, the pause and cancellation for the last time, and
   * journals the attempt. After it, an error that states no outcome is an `unknown`.
   */
  commit: () => void;
};

type OwnWork = Common & { method: string; data?: RequestData; work: (attempt: Attempt) => Promise<JsonObject> };

/** A tool or resource of RevitDevTool's host. */
export type RoutedJob = OwnWork & {
  kind: 'routed';
  host: HostStamp;
  readOnly: boolean;
  /** Equal for calls that repeat each other. */
  identity: unknown;
  /** The document of an earlier round of the same call. */
  document?: DocumentChoice;
};

/** Work of this process: a batch of runs, a write to a store of ours, or a look-up. */
export type LocalJob = OwnWork & { kind: 'batch' | 'store' | 'lookup' };

export type Job = RunJob | CallJob | RoutedJob | LocalJob;
