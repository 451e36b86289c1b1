import { traced } from '../platform/trace.ts';
import type { AgentMemory } from './agent-memory.ts';
import type { Caller } from './job.ts';
import type { Ending } from './journey.ts';
import { kindOf } from './kinds.ts';
import { Recorder } from './recorder.ts';

/**
 * The results of one call, on their way to its caller. Until they are delivered, the same change again joins the
 * first, and an agent does not count as having seen their documents. A failure to mark it therefore errs on the safe side.
 */
export class Delivery {
  readonly #agent: AgentMemory | undefined;
  readonly #pending: Ending[] = [];
  readonly #marked: Recorder[] = [];

  constructor(agent?: AgentMemory) {
    this.#agent = agent;
  }

  add(ending: Ending): void {
    this.#pending.push(ending);
  }

  /** They have reached a caller who had not given up. */
  confirm(): void {
    for (const { entry, response } of this.#pending.splice(0)) {
      traced('Noting what an agent saw', () => this.#agent?.noteDelivered(entry, response));
      if (!kindOf(entry).joins || entry.delivered) continue;
      const recorder = new Recorder(entry);
      recorder.note({ event: 'delivered' });
      this.#marked.push(recorder);
    }
  }

  /** The caller had given up after all. Its word can come after the reply has left. */
  revoke(): void {
    this.#pending.length = 0;
    for (const recorder of this.#marked.splice(0)) recorder.note({ event: 'undelivered' });
  }
}

export const deliver = ({ delivery, agent, signal }: Caller, ending: Ending): void => {
  const carrier = delivery ?? new Delivery(agent);
  carrier.add(ending);
  if (!delivery && !signal?.aborted) carrier.confirm();
};
