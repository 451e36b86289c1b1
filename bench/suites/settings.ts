import { pyrevitFiles } from '../../test/support/pyrevit-files.ts';
import type { Sandbox } from '../../test/support/sandbox.ts';
import { type Figure, sideBySide, time } from '../measure.ts';

const ROUNDS = 9;

/** An office's config has a section for each extension. */
const config = (extensions: number): string =>
  Array.from(
    { length: extensions },
    (_, index) => `[Tool${index}.extension]\r\ndisabled = false\r\nusername = "ana"\r\n\r\n`,
  ).join('');

export const measure = async (sandbox: Sandbox): Promise<Figure[]> => {
  const files = pyrevitFiles(sandbox);
  const clone = files.clone();
  for (const year of [2023, 2024, 2025, 2026]) files.attach(clone, year);
  const command =
    (words: () => string, code: number = 0) =>
    (): Promise<number> =>
      time(async () => {
        const ended = await sandbox.run(words().split(' '));
        if (ended.code !== code) throw new Error(ended.stderr);
      });
  let changes = 0;
  const figures: Figure[] = [];
  for (const extensions of [100, 1000]) {
    files.user(config(extensions));
    const size = `${extensions.toLocaleString('en-US')} sections`;
    const probes = {
      [`Read an agent setting, ${size}`]: command(() => 'configs agent policy'),
      [`Change an agent setting, ${size}`]: command(
        () => `configs agent policy ${++changes % 2 ? 'auto' : 'readonly'}`,
      ),
      ...(extensions === 100 && {
        'Change a setting of ours': command(() => 'configs tui data_days 7'),
      }),
    };
    const bareNode = (): Promise<number> => time(() => sandbox.node(['-e', '']).ended);
    const [baseline = 0, ...times] = await sideBySide(ROUNDS, bareNode, ...Object.values(probes));
    for (const [index, feature] of Object.keys(probes).entries()) {
      figures.push({
        feature,
        via: 'CLI',
        ours: times[index] ?? 0,
        unit: 'ms',
        baseline,
        baselineName: 'bare Node',
        limit: 3,
      });
    }
  }
  return figures;
};
