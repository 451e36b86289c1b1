// An agent that does the worst it can. Whenever it has no answer it sends the change again, under another title and
// often from a new server. It forces one only after a person has looked at the model, as our replies tell it to.
import { setTimeout as sleep } from 'node:timers/promises';
import { connectRawMcp } from '../../support/raw-mcp.ts';
import { numberOf, seededRandom } from './office.ts';

const MAX_TRIES = 200;

export const startAgent = async (sandbox, office, { name, seed, counts, replies }) => {
  const random = seededRandom(seed);
  const connect = () => connectRawMcp(sandbox, { name });
  let mcp = await connect();
  let working = null;
  let usualMs = 50;
  const resuming = [];

  const replaceServer = async () => {
    mcp = await connect();
    working = null;
  };

  const look = async () => {
    await office.ready();
    working = (await mcp.call('get_context')).document;
  };

  /** Undefined when the client never took the reply. */
  const sendUnderFault = async (input) => {
    const { child } = mcp;
    const began = performance.now();
    const { reply, cancel } = mcp.send('run_modify', input);
    const roll = random();
    if (roll > 0.16) {
      const json = await reply;
      usualMs += (Math.min(performance.now() - began, 1000) - usualMs) / 8;
      return json;
    }
    // Half strike at the very moment of the reply, and the rest at any time before it.
    await (random() < 0.5 ? reply : Promise.race([reply, sleep(random() * usualMs)]));
    const fault = roll < 0.01 ? 'kills' : roll < 0.02 ? 'stalls' : 'timeouts';
    counts[fault]++;
    if (fault === 'stalls') child.kill('SIGSTOP');
    if (fault === 'kills') child.kill('SIGKILL');
    else cancel();
    if (fault === 'stalls') {
      const resume = () => child.kill('SIGCONT') && child.stdin.end();
      resuming.push(sleep(200 + random() * 1500).then(resume));
    }
    if (fault !== 'timeouts') await replaceServer();
    return undefined;
  };

  /** By path, by key, or not at all where it is the working document. */
  const nameOf = (model) => {
    if (working?.path !== model) return model;
    return [model, working.key, undefined][Math.floor(random() * 3)];
  };

  const makeChange = async (number: number, model: string) => {
    if (!working || random() < 0.1) await look();
    let isForced = false;
    for (let tries = 1; tries <= MAX_TRIES; tries++) {
      const input = {
        script: `change = ${number}`,
        title: `Try ${tries}`,
        document: nameOf(model),
        run_again: isForced,
      };
      isForced = false;
      const json = await sendUnderFault(input);
      if (!json) continue;
      replies.push({ number, ...json });
      if (json.joined) counts.joins++;
      if (json.recovered) counts.recoveries++;
      if (json.decision === 'committed') return;
      if (json.outcome === 'unknown' || json.error === 'repeated_change') {
        counts.checks++;
        const ledger = await office.ledger();
        if (ledger.some((run) => run.event === 'committed' && numberOf(run) === number)) return;
        isForced = true;
      } else if (json.error === 'document_changed') {
        await office.activate(model);
        await look();
      } else if (json.error) await look();
    }
    throw new Error(
      `Change ${number} never went through: ${JSON.stringify(replies.findLast((reply) => reply.number === number))}`,
    );
  };

  return { makeChange, finish: () => Promise.all(resuming) };
};
