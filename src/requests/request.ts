import { randomBytes } from 'node:crypto';
import type { DocumentChoice, DocumentRef } from '../pipe/documents.ts';
import type { JsonObject } from '../platform/json.ts';
import type { HostStamp } from './events.ts';

/** Who is asking, and through what. */
export type Caller = {
  /** The MCP client's name, `cli` or `console`. */
  client: string;
  /** The MCP tool, or the tool that this command or key stands for. Office policy allows and denies by this name. */
  tool: string;
  /** A person at the console, whom a pause does not hold. */
  person?: boolean;
  /** Withdraws the request while it waits. It cannot stop one that was sent. */
  signal?: AbortSignal;
  /** Gets the id as soon as it is journaled, or the id of the request that this one joins. */
  onSubmit?: (requestId: string) => void;
  /** How long a pause may hold the request, when less than the usual ten minutes. */
  pauseLimitMs?: number;
};

/**
 * What the gate decides on: a fixed host method or local look-up, a script of ours, a free-form script, a saved tool,
 * a write to our stores, or a routed call that is or is not marked read-only.
 */
export type Access = 'read' | 'fixed_script' | 'script' | 'saved_tool' | 'store' | 'host_read' | 'host_change';

/** Resolves with the channel through which it was approved, or throws a Failure. Runs before the queue is joined. */
export type Consent = (requestId: string, signal: AbortSignal) => Promise<string>;

/** What a courier gets for one attempt. */
export type Attempt = {
  requestId: string;
  number: number;
  signal: AbortSignal;
  /**
   * Call right before the first byte. It checks the gate, the pause and cancellation for the last time, and journals
   * the attempt. After it, an error that states no outcome is an `unknown`.
   */
  commit: (facts?: { document?: DocumentRef; startTimeoutS?: number }) => void;
  /** Journals a question to the host that serves this request, and returns the id to send it under. */
  announceCheck: () => string;
};

/** Model data: kept for 14 days, apart from the journal's lines. */
export type RequestData = { params?: JsonObject; script?: string };

export type Request = {
  caller: Caller;
  access: Access;
  /** The host's method, or a name for local work. */
  method: string;
  title: string;
  mode?: string;
  host?: HostStamp;
  document?: DocumentChoice;
  data?: RequestData;
  /** Take turns with every other request to this host, and obey the pause. */
  queued?: boolean;
  /** A glance of our own, such as a ping: it never waits or retries, and lists leave it out. */
  glance?: boolean;
  /** A step of a larger request, such as one model of a batch. */
  parentId?: string;
  consent?: Consent;
  /** Throws if what was approved no longer holds. Runs beside the gate, so also at the moment of sending. */
  recheck?: () => void;
  /** Equal for changes that repeat each other, apart from the document. */
  repeatKey?: string;
  /** Run it even if it repeats an earlier change. */
  runAgain?: boolean;
  /** The script is a wrapper of ours around `data.script`, and its result is an envelope. */
  wrapped?: boolean;
  timeoutS?: number;
  /** Makes one attempt. A Failure of type `revit_busy` that is `not_sent` or `not_run` is retried. */
  send: (attempt: Attempt) => Promise<JsonObject>;
};

export type Answer = {
  requestId: string;
  response: JsonObject;
  host?: HostStamp;
  /** The document that the request was bound to. */
  document?: DocumentRef;
  /** This call repeated an earlier one, and nothing ran for it. */
  joined?: boolean;
  /** The reply was lost, and this comes from the host's run record. */
  recovered?: boolean;
};

/** The only form that pyRevit's own tools can look up. */
export const newRequestId = (): string => `req-${randomBytes(6).toString('hex')}`;
