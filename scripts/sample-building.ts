// `npx tsx scripts/sample-building.ts [elements file]`: writes the shipped sample, or a larger model for benchmarks.
import { writeFileSync } from 'node:fs';
import { packagePath } from '../src/platform/paths.ts';
import { sampleBuilding } from './sample-building/building.ts';

const [elements, file = packagePath('samples', 'sample-building.ifc')] = process.argv.slice(2);
if (elements && process.argv.length < 4) throw new Error('Name the file to write, after the number of elements.');
writeFileSync(file, sampleBuilding(Number(elements ?? 0)));
