// Sends seeded changes through faults and prints, as JSON, what the host's own ledger makes of them.
// Arguments: the host's generation, the number of changes, and a seed.

import { collect } from '../../../src/requests/collect.ts';
import { eventsOf, journalEntries } from '../../../src/requests/journal.ts';
import { verdictOf } from '../../../src/requests/verdict.ts';
import { findPython } from '../../support/python.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { startAgent } from './agent.ts';
import { MODELS, numberOf, openOffice, seededRandom } from './office.ts';

const AGENTS = 8;
const [generation, changes, seed] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const crashEvery = Math.min(250, Math.ceil(changes / 3));

// The hosts run our Python, and the sandbox has no PATH to find it on.
process.env.VITEST_PYTHON ??= findPython();
const sandbox = createSandbox();
sandbox.enter();
try {
  const random = seededRandom(seed);
  const office = await openOffice(sandbox, { generation, seed: seed + 1, ownPids: process.pid === 1 });
  const counts = { timeouts: 0, kills: 0, stalls: 0, joins: 0, recoveries: 0, checks: 0 };
  const replies = [];
  const meant = new Map();
  let next = 0;
  const work = async (_, index) => {
    const agent = await startAgent(sandbox, office, {
      name: `client-${index}`,
      seed: seed + 7919 * (index + 1),
      counts,
      replies,
    });
    for (let number = next++; number < changes; number = next++) {
      if (number % crashEvery === crashEvery - 10) office.crash();
      if (random() < 0.04) setTimeout(office.activate, random() * 100, MODELS[Math.floor(random() * 2)]);
      // The work moves between the two models in stretches, with a few changes to the other one.
      const model = MODELS[(Math.floor(number / 40) + Number(random() < 0.04)) % 2];
      meant.set(number, model);
      await agent.makeChange(number, model);
    }
    await agent.finish();
  };
  await Promise.all(Array.from({ length: AGENTS }, work));

  const entries = [];
  for (const entry of [...journalEntries()]) if (entry.method === 'run') entries.push(await collect(entry));
  const ledger = await office.ledger();
  const commits = ledger.filter(({ event }) => event === 'committed');
  const committed = new Map(commits.map((run) => [run.id, numberOf(run)]));
  const times = new Map();
  for (const run of commits) times.set(numberOf(run), (times.get(numberOf(run)) ?? 0) + 1);

  const isFalseReply = ({ number, request_id, decision, outcome }) =>
    decision === 'committed'
      ? committed.get(request_id) !== number
      : ['not_sent', 'not_run'].includes(outcome) && committed.has(request_id);
  const isFalseEntry = (entry) =>
    entry.outcome === 'unknown'
      ? verdictOf(entry).safeToResend
      : (entry.digest?.decision === 'committed') !== committed.has(entry.id) ||
        verdictOf(entry).safeToResend === committed.has(entry.id);
  const storyOf = (number) => ({
    replies: replies.filter((reply) => reply.number === number),
    journal: commits.filter((run) => numberOf(run) === number).map(({ id }) => eventsOf(id)),
  });
  const report = {
    twice: [...times].filter(([, count]) => count > 1).map(([number]) => storyOf(number)),
    lost: [...meant.keys()].filter((number) => !times.has(number)),
    wrongModel: commits.filter((run) => run.path !== meant.get(numberOf(run))).map(numberOf),
    falseVerdicts: [...replies.filter(isFalseReply), ...entries.filter(isFalseEntry)],
    changes: meant.size,
    requests: entries.length,
    unknown: entries.filter(({ outcome }) => outcome === 'unknown').length,
    ...counts,
    ...office.counts,
  };
  process.stdout.write(`${JSON.stringify(report)}\n`);
} finally {
  await sandbox.dispose();
}
