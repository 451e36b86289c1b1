import { discoverHosts, type Host } from '../pipe/instances.ts';
import { asFailure } from '../platform/errors.ts';
import type { Caller } from './job.ts';
import { perform } from './perform.ts';
import { ticketsAt } from './queue.ts';
import { readSighting } from './sightings.ts';

export type HostStatus = Host['instance'] & {
  practice?: true;
  /** Missing when the host was not asked, because a request of ours has it or our folder cannot be written. */
  responding?: boolean;
  busy?: true;
  error?: string;
  /** Why it could not be asked, when the fault is on our side. */
  problem?: string;
  queue?: string[];
  /** The process of ours whose request has the turn. */
  turn_pid?: number;
  /** As last seen, which may be a while ago. */
  document?: string;
  session?: string;
  policy?: string;
};

/** Every running host and whether it answers. Never holds up a request. */
export const hostStatuses = async (caller: Caller): Promise<HostStatus[]> =>
  Promise.all((await discoverHosts()).map((host) => statusOf(caller, host)));

const statusOf = async (caller: Caller, host: Host): Promise<HostStatus> => {
  const tickets = ticketsAt(host);
  const queue = tickets.map(({ label }) => label);
  const state = queue.length > 0 && !host.later ? {} : await ping(caller, host);
  const { context, session } = readSighting(host);
  return {
    ...host.instance,
    ...(host.practice && { practice: true }),
    ...state,
    ...(queue.length > 0 && { busy: true, queue, turn_pid: Number.parseInt(tickets[0]?.owner ?? '', 10) }),
    document: context?.document?.title,
    session: session?.state,
    policy: context?.policy,
  };
};

const ping = async (
  caller: Caller,
  host: Host,
): Promise<Pick<HostStatus, 'responding' | 'busy' | 'error' | 'problem'>> => {
  try {
    await perform(caller, { kind: 'call', at: { host }, method: 'ping', glance: true });
    return { responding: true };
  } catch (error) {
    const { type, message } = asFailure(error);
    if (type === 'file_error') return { error: type, problem: message };
    return { responding: false, error: type, ...(type === 'revit_busy' && { busy: true }) };
  }
};
