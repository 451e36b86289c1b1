import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { policyTemplates } from '../../scripts/package/policy-templates.ts';
import { windowsNode } from '../../scripts/package/windows-parts.ts';
import { rulesSchema } from '../../src/settings/office-rules.ts';

/** Stands in for nodejs.org. */
const serveNode = async (version, checksumOf) => {
  const name = `node-v${version}-win-x64`;
  const files = ['node.exe', 'LICENSE', 'node_modules/npm/LICENSE'];
  const zip = zipSync(Object.fromEntries(files.map((file) => [`${name}/${file}`, strToU8(file)])));
  const sums = `${'0'.repeat(64)}  node-v${version}-win-arm64.zip\n${checksumOf(zip)}  ${name}.zip\n`;
  const server = createServer(({ url }, response) => response.end(url.endsWith(`/${name}.zip`) ? zip : sums));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  process.env.NODEJS_ORG_MIRROR = `http://127.0.0.1:${server.address().port}`;
};

test("Node from its makers is taken only if it matches the makers' checksum", async () => {
  await serveNode('22.0.0', () => 'f'.repeat(64));
  await expect(windowsNode('nodejs.org')).rejects.toThrow('does not match its checksum');
  await serveNode('22.0.0', (zip) => createHash('sha256').update(zip).digest('hex'));
  const folder = await windowsNode('nodejs.org');
  expect(readdirSync(folder).map((name) => readFileSync(path.join(folder, name), 'utf8'))).toEqual([
    'LICENSE',
    'node.exe',
  ]);
});

test('the templates have a policy for each rule, and each string and control that they refer to', () => {
  const [admx, adml] = Object.values(policyTemplates());
  const all = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
  const rules = Object.keys(rulesSchema.shape).filter((name) => name !== 'version');
  expect(all(admx, /valueName="(\w+)"/g)).toEqual(rules);
  expect(new Set(all(admx, /\$\(string\.(\w+)\)/g))).toEqual(new Set(all(adml, /<string id="(\w+)">[^<]/g)));
  expect(all(admx, /\$\(presentation\.(\w+)\)/g)).toEqual(all(adml, /<presentation id="(\w+)"/g));
  expect(all(admx, / id="(\w+)"/g)).toEqual(all(adml, /refId="(\w+)"/g));
  expect(all(admx, /<string>(\w+)</g)).toEqual(['ask', 'readonly']);
  expect(adml).not.toContain('undefined');
});
