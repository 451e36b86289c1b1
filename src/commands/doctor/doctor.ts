import { conclude } from '../../doctor/check.ts';
import { diagnose } from '../../doctor/diagnose.ts';
import { Failure } from '../../platform/errors.ts';
import { EXIT, print, printJson } from '../output.ts';
import { formatCheck } from './checks.ts';

type Options = { revit?: string; live?: true; bundle?: string; includeData?: true; json?: true };

export const doctor = async (requests: string[], options: Options): Promise<void> => {
  const { revit, bundle, includeData, json } = options;
  if (bundle === undefined && (requests.length > 0 || includeData)) {
    throw new Failure(
      'invalid_params',
      'Request ids and --include-data go with --bundle=<zip>. To read a request, run: pyrevit-tui agent show <id>',
    );
  }
  if (includeData && requests.length === 0)
    throw new Failure('invalid_params', '--include-data needs the ids of the requests.');
  if (bundle !== undefined) (await import('../../doctor/bundle.ts')).bundlePath(bundle);
  const live = options.live && (await (await import('./live.ts')).runLive(revit, !json));
  if (live && !live.passed) process.exitCode = EXIT.failed;
  if (live && bundle === undefined) return json ? printJson(live) : undefined;

  const diagnosis = await diagnose({
    client: 'cli',
    revit,
    onCheck: json ? undefined : (check): void => print(formatCheck(check)),
  });
  if (!json) print(`\n${conclude(diagnosis)}`);
  const written =
    bundle === undefined
      ? undefined
      : await (await import('../../doctor/bundle.ts')).writeBundle(bundle, diagnosis, { requests, includeData, live });
  if (json) printJson({ ...diagnosis, live, bundle: written });
  else if (written) {
    print(
      [
        `\nWrote ${written.file}`,
        ...written.contents.map(({ name, about }) => `  ${name.padEnd(36)}${about}`),
        written.privacy,
      ].join('\n'),
    );
  }
  if (!diagnosis.healthy) process.exitCode = EXIT.failed;
};
