import { chmodSync, chownSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { workstation } from './workstation.ts';

const withCode = async (doctor, pattern) =>
  (await doctor('--json')).json.checks.filter(({ code }) => pattern.test(code));

test.runIf(process.getuid?.() === 0)(
  "doctor names who besides administrators controls the policy's folder and file",
  async () => {
    const { doctor, officePolicy } = await workstation(null);
    const file = officePolicy('{"max_policy": "ask"}');
    expect(await withCode(doctor, /policy_editable/)).toEqual([]);
    chownSync(path.dirname(file), 1000, 1000);
    chmodSync(file, 0o666);
    expect(await withCode(doctor, /policy_editable/)).toMatchObject([
      { summary: `Not only administrators can change ${path.dirname(file)}.`, detail: 'user 1000 owns it' },
      { summary: `Not only administrators can change ${file}.`, detail: 'everyone may write to it' },
    ]);
  },
);

test.each([
  ['a 7.0 host', { generation: 'R' }, undefined, 'auto', 'pins_ignored'],
  ['a later host whose library lacks pins', { generation: 'D' }, 'IniConfiguration', 'auto', 'pins_ignored'],
  ['a clone that does not tell', null, undefined, 'auto', 'pins_unconfirmed'],
  ['a clone that reads pins', null, '\0AgentAdminPolicy\0', 'ask', 'config_pinned'],
])('with %s, a pin is reported as it binds', async (_, host, library, policy, code) => {
  const { sandbox, files, clone, doctor } = await workstation(host);
  files.machine('[agent.admin]\npolicy = ask\n');
  if (library) sandbox.write(path.join(clone, 'bin/netcore/pyRevitLabs.Configurations.Ini.dll'), library);
  expect((await sandbox.run(['agent', 'status'])).stdout).toContain(`Policy: ${policy}.`);
  expect(await withCode(doctor, /pin/)).toMatchObject([{ code }]);
});
