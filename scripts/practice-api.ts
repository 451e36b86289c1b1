// Writes docs/practice-api.md from the practice host's Python face: tsx scripts/practice-api.ts
import { writeFileSync } from 'node:fs';
import { packagePath } from '../src/platform/paths.ts';
import { coveragePage } from './practice-coverage.ts';

writeFileSync(packagePath('docs', 'practice-api.md'), await coveragePage());
