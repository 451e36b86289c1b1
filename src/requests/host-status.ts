import { discoverHosts, type Host } from '../pipe/instances.ts';
import { asFailure } from '../platform/errors.ts';
import { callHost } from './host-calls.ts';
import { queueAt } from './queue.ts';
import type { Caller } from './request.ts';
import { readSighting } from './sightings.ts';

export type HostStatus = Host['instance'] & {
  practice?: true;
  /** Missing when the host was not asked, because a request of ours has it. */
  responding?: boolean;
  busy?: true;
  error?: string;
  queue?: string[];
  /** As last seen, which may be a while ago. */
  document?: string;
  session?: string;
  policy?: string;
};

/** Every running host and whether it answers. Never holds up a request. */
export const hostStatuses = async (caller: Caller): Promise<HostStatus[]> =>
  Promise.all((await discoverHosts()).map((host) => statusOf(caller, host)));

const statusOf = async (caller: Caller, host: Host): Promise<HostStatus> => {
  const queue = queueAt(host);
  const state = queue.length > 0 && !host.later ? {} : await ping(caller, host);
  const { context, session } = readSighting(host);
  return {
    ...host.instance,
    ...(host.practice && { practice: true }),
    ...state,
    ...(queue.length > 0 && { busy: true, queue }),
    document: context?.document?.title,
    session: session?.state,
    policy: context?.policy,
  };
};

const ping = async (caller: Caller, host: Host): Promise<Pick<HostStatus, 'responding' | 'busy' | 'error'>> => {
  try {
    await callHost(caller, { host }, 'ping', {}, { glance: true });
    return { responding: true };
  } catch (error) {
    const { type } = asFailure(error);
    return { responding: false, error: type, ...(type === 'revit_busy' && { busy: true }) };
  }
};
