import { describeDocument } from '../pipe/documents.ts';
import { describeHost } from '../pipe/instances.ts';
import type { Entry } from './entry.ts';
import type { HostStamp, JournalEvent } from './events.ts';
import { eventsOf } from './journal.ts';

export const nameOfHost = (host: HostStamp): string =>
  host.app ? `${host.app} ${host.version} (pid ${host.pid})` : describeHost(host);

export const timelineOf = (entry: Entry): [at: number, what: string][] => {
  if (entry.owner) return eventsOf(entry.id).map((event) => [event.at, describeEvent(event)]);
  const started: [number, string] = [entry.at, 'Recorded by the host. Another program sent it'];
  return entry.endedAt ? [started, [entry.endedAt, 'Ended']] : [started];
};

const WAITED_FOR = {
  approval: "Waiting for a person's approval",
  turn: 'Waiting for its turn',
  paused: 'Held by the pause',
};

const NO_ANSWER = { not_sent: 'Not sent', not_run: 'Did not run', unknown: 'No answer' };

const describeEvent = (event: JournalEvent): string => {
  switch (event.event) {
    case 'submitted':
      return `Submitted by ${event.client} (${event.tool})${event.host ? ` for ${nameOfHost(event.host)}` : ''}`;
    case 'waiting':
      return WAITED_FOR[event.reason];
    case 'approved':
      return event.channel === 'chat_token'
        ? 'Confirmed by a token in the chat, not by a person'
        : `Approved (${event.channel})`;
    case 'checking':
      return 'Asked the host which document is active';
    case 'sent':
      return `Sent${event.attempt > 1 ? `, attempt ${event.attempt}` : ''}${event.document ? ` to ${describeDocument(event.document)}` : ''}`;
    case 'retrying':
      return `${NO_ANSWER[event.outcome]} (${event.type}); to be tried again`;
    case 'failed':
      return `${NO_ANSWER[event.outcome]} (${event.type})`;
    case 'answered': {
      const verdict = [event.digest.status, event.digest.decision].filter(Boolean).join(', ').replaceAll('_', ' ');
      return `${event.recovered ? 'Recovered from the run record' : 'Answered'}: ${verdict}`;
    }
    case 'fruitless':
      return `The job that it served went no further (${event.type})`;
    case 'joined':
      return 'A repeat of this call joined it, and did not run';
    case 'undone':
      return 'Undone on the practice host';
    case 'reverted':
      return `Reverted by ${event.by}`;
    case 'delivered':
      return 'The answer was handed to the caller';
    case 'undelivered':
      return 'The caller had given up by then';
  }
};
