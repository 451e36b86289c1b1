// No test can log on over SSH or as SYSTEM, so here Windows' answer is supplied.
import { expect, test, vi } from 'vitest';
import { checkAccount } from '../../src/doctor/account.ts';
import { planSetup } from '../../src/doctor/setup.ts';

const groups = vi.hoisted(() => new Set());
vi.mock('../../src/platform/paths.ts', async (original) => ({ ...(await original()), isWindows: true }));
vi.mock('../../src/platform/load-win32.ts', () => ({ loadWin32: () => ({ runsAs: (group) => groups.has(group) }) }));

test('a network logon and SYSTEM are faults, and setup refuses SYSTEM', () => {
  expect(checkAccount()).toMatchObject([{ state: 'ok' }]);
  groups.add('network');
  expect(checkAccount()).toMatchObject([{ state: 'fault', code: 'ssh_logon' }]);
  groups.add('system');
  expect(checkAccount()).toMatchObject([{ state: 'fault', code: 'system_account' }]);
  expect(() => planSetup({ clients: [] })).toThrow('Run setup as each user');
});
