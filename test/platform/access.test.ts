import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outsidersInSddl } from '../../src/platform/access.ts';

const USER = 'S-1-5-21-1004336348-1177238915-682003330-1104';
const ADMINS_ONLY = '(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)(A;OICI;0x1200a9;;;BU)';

test.each([
  ['protected as the manual says', `O:BAD:PAI${ADMINS_ONLY}`, undefined, []],
  ['made by a user, who then shut others out', `O:${USER}D:P${ADMINS_ONLY}`, USER, []],
  [
    "with ProgramData's own entries",
    `O:SYD:AI${ADMINS_ONLY}(A;OICIIOID;GA;;;CO)(A;CIID;DCLCRPCR;;;BU)`,
    undefined,
    ['Users'],
  ],
  ['with Modify for a user', `O:BAD:${ADMINS_ONLY}(A;;0x1301bf;;;${USER})`, undefined, [USER]],
  ['with a grant for children only', `O:BAD:${ADMINS_ONLY}(A;OICIIO;FA;;;WD)`, undefined, []],
  ['with a denial, and Domain Admins', `O:${USER.replace('1104', '512')}D:(D;;FW;;;BU)(A;;FRFX;;;WD)`, undefined, []],
  ['with no access list', 'O:BAD:NO_ACCESS_CONTROL', undefined, ['Everyone']],
])('a folder %s', (_, sddl, owner, writers) => {
  expect(outsidersInSddl(sddl)).toEqual({ owner, writers });
});

test('a mask is writing exactly when it has a bit that changes, deletes or takes over', () => {
  const writing = [0x2, 0x4, 0x40, 0x10000, 0x40000, 0x80000, 0x10000000, 0x40000000];
  const reading = [0x1, 0x8, 0x20, 0x80, 0x20000, 0x100000, 0x20000000, 0x80000000];
  const property = fc.property(fc.subarray(writing), fc.subarray(reading), (some, others) => {
    const mask = [...some, ...others].reduce((sum, bit) => sum + bit, 0).toString(16);
    return outsidersInSddl(`O:BAD:(A;;0x${mask};;;AU)`).writers.length === Math.min(1, some.length);
  });
  fc.assert(property, { seed: 1 });
});
