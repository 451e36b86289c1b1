// The short form runs with the other tests. VITEST_FAULT_CHANGES=1000 runs the full one.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { collect } from '../../src/requests/collect.ts';
import { journalEntries } from '../../src/requests/journal.ts';
import { verdictOf } from '../../src/requests/verdict.ts';
import { connectMcp } from '../support/mcp.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const CLIENTS = 8;
const CHANGES = Number(process.env.VITEST_FAULT_CHANGES ?? 96);

const seededRandom = (seed: number) => {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
};

/** An agent that does the worst it can: whenever it has no committed answer, it sends the change again. */
const work = async (sandbox, host, client: number, counts) => {
  const random = seededRandom(7919 * (client + 1));
  const connect = () => connectMcp(sandbox, { name: `client-${client}` });
  let mcp = await connect();
  for (let number = client; number < CHANGES; number += CLIENTS) {
    // Some servers are killed at a random moment, and some once the host has begun their change.
    let killAt = number % 16 === 3 ? 'started' : random() < 0.05 && 'random';
    const script = `change(${number})`;
    const input = { script, title: script, document: 'Clinic', inputs: killAt ? { host: { delay_ms: 100 } } : {} };
    for (let isDone = false; !isDone; killAt = false) {
      const answer = mcp.call('run_modify', input).then(
        ({ json }) => json,
        () => undefined,
      );
      const moment =
        killAt === 'started' ? host.waitFor('started', { which: script }).catch(() => {}) : sleep(random() * 120);
      const isKilled = killAt && (await Promise.race([answer.then(() => false), moment.then(() => true)]));
      if (isKilled) process.kill(mcp.pid, 'SIGKILL');
      const json = await answer;
      if (isKilled) {
        counts.kills++;
        mcp = await connect();
      }
      if (json?.joined) counts.joins++;
      if (json?.recovered) counts.recoveries++;
      // Where nobody can know, a person checks the model; an agent must not force it.
      isDone = json?.decision === 'committed' || json?.outcome === 'unknown';
    }
  }
};

test.each(['R', 'K'])(
  `on generation %s, ${CHANGES} changes from ${CLIENTS} clients survive drops, cuts, refusals and kills`,
  async (generation) => {
    const sandbox = testSandbox();
    const host = await startScriptedHost(sandbox, { generation });
    await host.faults({ seed: 2027, drop: 0.12, cut_reply: 0.06, busy: 0.12, max_delay_ms: 8 });
    const counts = { kills: 0, joins: 0, recoveries: 0 };
    await Promise.all(Array.from({ length: CLIENTS }, (_, client) => work(sandbox, host, client, counts)));

    const started = host.events('started');
    const changesRun = started.map(({ script }) => script.match(/change\((\d+)\)/)[1]);
    expect(changesRun.length).toBe(new Set(changesRun).size);

    const ran = new Set(started.map(({ id }) => id));
    const committed = new Set(host.events('committed').map(({ id }) => id));
    const entries = await Promise.all(
      [...journalEntries()].filter(({ glance }) => !glance).map((entry) => collect(entry)),
    );
    for (const entry of entries) {
      expect(entry.outcome === 'answered', entry.id).toBe(ran.has(entry.id));
      expect(entry.digest?.decision === 'committed', entry.id).toBe(committed.has(entry.id));
      expect(verdictOf(entry).safeToResend, entry.id).toBe(!ran.has(entry.id) && entry.outcome !== 'unknown');
    }
    const unknown = entries.filter(({ outcome }) => outcome === 'unknown').length;
    expect(entries.filter(({ id }) => ran.has(id))).toHaveLength(started.length);
    expect(started.length + unknown).toBe(CHANGES);
    expect(counts.joins).toBeGreaterThan(0);
    expect(counts.recoveries).toBeGreaterThan(0);
    console.info(generation, { ...counts, requests: entries.length, ran: started.length, unknown });
  },
  CHANGES * 2000,
);
