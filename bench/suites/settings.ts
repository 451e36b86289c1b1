import { pyrevitFiles } from '../../test/support/pyrevit-files.ts';
import type { Sandbox } from '../../test/support/sandbox.ts';
import { startScriptedHost } from '../../test/support/scripted-host.ts';
import { type Figure, sideBySide, time } from '../measure.ts';

const ROUNDS = 9;
const SETTINGS_LIMIT = 3;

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
  const figures: Figure[] = [];

  /** Times each command line beside a bare Node start. */
  const compare = async (commands: Record<string, () => string>, limit?: number): Promise<void> => {
    const probes = Object.values(commands).map(
      (line) => (): Promise<number> =>
        time(async () => {
          const { code, stdout, stderr } = await sandbox.run(line().split(' '));
          if (code !== 0) throw new Error(stdout + stderr);
        }),
    );
    const [baseline = 0, ...times] = await sideBySide(
      ROUNDS,
      () => time(() => sandbox.node(['-e', '']).ended),
      ...probes,
    );
    for (const [index, feature] of Object.keys(commands).entries()) {
      figures.push({
        feature,
        via: 'CLI',
        ours: times[index] ?? 0,
        unit: 'ms',
        baseline,
        baselineName: 'bare Node',
        limit,
      });
    }
  };

  let changes = 0;
  await compare({ 'Change a setting of ours': () => 'configs tui data_days 7' }, SETTINGS_LIMIT);
  for (const extensions of [100, 1000]) {
    files.user(config(extensions));
    const size = `${extensions.toLocaleString('en-US')} sections`;
    const commands = {
      [`Read an agent setting, ${size}`]: () => 'configs agent policy',
      [`Change an agent setting, ${size}`]: () => `configs agent policy ${++changes % 2 ? 'auto' : 'readonly'}`,
    };
    await compare(commands, SETTINGS_LIMIT);
  }

  await startScriptedHost(sandbox, { instant: true });
  await compare(
    { 'Change an agent setting while Revit runs': () => `configs agent policy ${++changes % 2 ? 'auto' : 'readonly'}` },
    SETTINGS_LIMIT,
  );
  await compare({ 'Doctor, one Revit': () => 'doctor', 'Doctor with a bundle': () => 'doctor --bundle=support.zip' });
  await sandbox.run(['setup', 'cursor', '--yes']);
  await compare({ 'Doctor with a real handshake': () => 'doctor' });
  return figures;
};
