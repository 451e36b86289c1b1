// One line per Revit process, which its scripts and its routed calls share.
import { STORES, storePath } from '../platform/stores.ts';
import { joinLine, type Place, readLine, removeTicket, type Ticket } from '../platform/turns.ts';

type Process = { tag: string };

const folderOf = ({ tag }: Process): string => storePath(STORES.queues, tag);

export const joinQueue = (host: Process, requestId: string): Place => joinLine(folderOf(host), requestId);

/** The ticket whose turn it is, then those that wait. Each is labelled with its request's id. */
export const ticketsAt = (host: Process): Ticket[] => readLine(folderOf(host));

export const queueAt = (host: Process): string[] => ticketsAt(host).map((ticket) => ticket.label);

/** Only for a request that can no longer be sent. */
export const removeFromQueue = (host: Process, requestId: string): void => removeTicket(folderOf(host), requestId);
