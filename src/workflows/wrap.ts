// Asks the script frame for more than every run gets.
import type { Features } from '../frame/frame.ts';
import { Failure } from '../platform/errors.ts';
import type { Run } from '../requests/job.ts';

/** Adds a feature, with the data that its Python reads. */
export const wrap = (run: Run, feature: keyof Features, data: unknown): Run => ({
  ...run,
  features: { ...run.features, [feature]: data },
});

/** Makes a dry run compare every value of what it changed, and answer with its change record. */
export const withDiff = (run: Run): Run => {
  if (run.mode !== 'dry_run') {
    throw new Failure(
      'invalid_params',
      'Nothing was sent. Only a dry run has a diff: add dry_run, or --mode=dry_run to agent run.',
    );
  }
  return wrap(run, 'diff', true);
};
