import { randomBytes } from 'node:crypto';
import type { HostStamp } from './events.ts';
import type { Caller, Consent, Job, Target } from './job.ts';
import { type Heading, headingOf, type Kind, kindOf } from './kinds.ts';

/** A job whose target is known, ready for the road. */
export type Request = Heading & {
  caller: Caller;
  tool: string;
  job: Job;
  kind: Kind;
  /** The process that answers it. Missing for local work, and when no host could be chosen. */
  host?: HostStamp;
  /** The pyRevit host and document. A routed change has one when pyRevit serves the same Revit. */
  target?: Target;
  consent?: Consent;
  glance?: boolean;
};

export const requestFor = (caller: Caller, job: Job, target?: Target): Request => {
  const heading = headingOf(job);
  const host = job.kind === 'routed' ? job.host : target?.host;
  const glance = job.kind === 'call' ? job.glance : undefined;
  return { ...heading, caller, tool: caller.tool, job, kind: kindOf(heading), host, target, glance };
};

/** The only form that pyRevit's own tools can look up. */
export const newRequestId = (): string => `req-${randomBytes(6).toString('hex')}`;
