import { homePath } from '../platform/paths.ts';
import { joinLine, type Place, readLine } from '../platform/turns.ts';
import type { HostStamp } from './events.ts';

const queueFolder = (host: Pick<HostStamp, 'tag' | 'app'>): string =>
  homePath('queue', host.app ? `${host.tag}-routed` : host.tag);

export const joinQueue = (host: HostStamp, requestId: string): Place => joinLine(queueFolder(host), requestId);

/** The ids of the request whose turn it is and of those that wait, in order. */
export const queueAt = (host: Pick<HostStamp, 'tag' | 'app'>): string[] =>
  readLine(queueFolder(host)).map((ticket) => ticket.label);
