import { expect, test } from 'vitest';
import { connectMcp } from '../support/mcp.ts';
import { installRevitDocs } from '../support/revit-docs.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('with Revit closed, its documentation answers, but only for a year that is installed', async () => {
  const sandbox = testSandbox();
  const env = installRevitDocs(sandbox);
  const { call } = await connectMcp(sandbox, { env });
  expect((await call('lookup_revit_api', { name: 'Wall.Create' })).json).toMatchObject({
    members: ['Create(Document document, IList<Curve> profile, Boolean structural)'],
    source: expect.stringContaining('Revit 2024, since Revit is not running'),
  });
  expect((await call('lookup_revit_api', { name: 'Wall.GetEntitySchemaGuids' })).json.found).toBe(true);
  expect((await call('lookup_revit_api', { name: 'Wall', revit: '2026' })).text).toContain('no_revit');
  const { stdout } = await sandbox.start(['agent', 'lookup', 'Wall'], { env }).ended;
  expect(JSON.parse(stdout).summary).toBe('A HostObject that stands & divides.');
});
