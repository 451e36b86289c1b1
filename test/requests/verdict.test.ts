import { expect, test } from 'vitest';
import { verdictOf } from '../../src/requests/verdict.ts';

test.each([
  ['query', 'ok', 'rolled_back'],
  ['dry_run', 'ok', 'no_changes'],
  ['dry_run', 'error', 'rolled_back'],
  ['modify', 'rejected', 'discarded'],
  ['modify', 'rejected', 'rolled_back'],
  ['modify', 'needs_input', 'rolled_back'],
])('a %s that ended %s, %s does not vouch for the model when the host warned', (mode, status, decision) => {
  const verdict = (warnings, lostWork?) =>
    verdictOf({ method: 'run', outcome: 'answered', mode, digest: { status, decision, warnings, lostWork } });
  const VOUCHES = /unchanged|changed nothing|nothing changed/;
  expect(verdict(undefined).sentence).toMatch(VOUCHES);
  expect(verdict(1).sentence).not.toMatch(VOUCHES);
  expect(verdict(1).tone).not.toBe('alarm');
  expect(verdict(1, true)).toMatchObject({ tone: 'alarm', sentence: expect.stringContaining('check the model') });
});
