// `npm run bench [suite...]`: runs the files in bench/suites and prints one table. Each exports `measure(sandbox)`.
import { readdirSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findPython } from '../test/support/python.ts';
import { createSandbox } from '../test/support/sandbox.ts';
import type { Figure } from './measure.ts';

// A sandbox keeps only the variables with this prefix.
process.env.VITEST_IRONPYTHON = process.env.IRONPYTHON ?? '';
process.env.VITEST_PYTHON = findPython();

const wanted = process.argv.slice(2);
const suites = readdirSync(path.join(import.meta.dirname, 'suites'))
  .map((file) => path.parse(file).name)
  .filter((name) => wanted.length === 0 || wanted.includes(name));

const show = (value: number, unit: string): string =>
  `${value.toLocaleString('en-US', { maximumSignificantDigits: unit === 'chars' ? 6 : 3 })} ${unit}`;

const row = ({ feature, via, ours, unit, baseline, baselineName, limit }: Figure): string => {
  const ratio = ours / baseline;
  const goal = limit === undefined ? '' : `${limit}×${ratio > limit ? ' **missed**' : ''}`;
  const cells = [
    feature,
    via,
    show(ours, unit),
    `${baselineName}: ${show(baseline, unit)}`,
    `${ratio.toFixed(2)}×`,
    goal,
  ];
  return `| ${cells.join(' | ')} |`;
};

console.log(
  `Node ${process.versions.node}, ${os.type()}, ${os.availableParallelism()} cores (${os.cpus()[0]?.model})\n`,
);
console.log('| What | Via | Ours | Baseline | Ratio | Goal |\n|---|---|---|---|---|---|');
for (const name of suites) {
  const sandbox = createSandbox();
  sandbox.enter();
  try {
    const { measure } = await import(`./suites/${name}.ts`);
    for (const figure of await measure(sandbox)) console.log(row(figure));
  } finally {
    await sandbox.dispose();
  }
}
