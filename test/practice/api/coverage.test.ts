import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { coveragePage, readFace } from '../../../scripts/practice-coverage.ts';
import { packagePath } from '../../../src/platform/paths.ts';

let face: Awaited<ReturnType<typeof readFace>>;
beforeAll(async () => {
  face = await readFace();
});

test('docs/practice-api.md is current (npx tsx scripts/practice-api.ts writes it)', async () => {
  expect(readFileSync(packagePath('docs', 'practice-api.md'), 'utf8')).toBe(await coveragePage(face));
});
