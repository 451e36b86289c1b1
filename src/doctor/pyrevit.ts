import { existsSync } from 'node:fs';
import path from 'node:path';
import { readIfPresent } from '../platform/files.ts';
import { addinYears, attachedClone } from '../settings/attachments.ts';
import { type CloneHint, explainNoClone, findClone, namedClone } from '../settings/clone.ts';
import { statOf } from '../settings/stamps.ts';
import { type Check, fault, ok, warning } from './check.ts';

const FIRST_WITH_HOST = 7;
const UPGRADE = 'Install pyRevit 7.0 or later.';

export const cloneVersion = (clone: string): string | undefined =>
  readIfPresent(path.join(clone, 'pyrevitlib', 'pyrevit', 'version'))?.match(/\d+\.\d+[\w.+-]{0,40}/)?.[0];

/** A host that runs proves that pyRevit is there: without its clone, only skills and the library are missing. */
export const checkPyrevit = (hint: CloneHint, hostRuns: boolean): Check[] => {
  const clone = findClone(hint)?.path;
  if (!clone) {
    const summary = hostRuns
      ? 'pyRevit runs, but its folder was not found, so agents get none of its skills or library.'
      : 'No pyRevit was found.';
    const naming = 'Name its folder: pyrevit-tui configs tui clone <folder>';
    const fix = namedClone()
      ? explainNoClone()
      : hostRuns
        ? naming
        : `${UPGRADE} If it is installed: pyrevit-tui configs tui clone <folder>`;
    return [(hostRuns ? warning : fault)('pyrevit', 'no_pyrevit', summary, { fix })];
  }
  if (!hasHost(clone)) {
    return [
      (hostRuns ? warning : fault)('pyrevit', 'pyrevit_too_old', `${describe(clone)} has no agent host.`, {
        fix: UPGRADE,
      }),
    ];
  }
  return [ok('pyrevit', 'pyrevit_found', describe(clone)), ...addinYears(statOf).flatMap(checkYear)];
};

const checkYear = (year: string): Check[] => {
  const clone = attachedClone(year, statOf);
  if (!clone || hasHost(clone)) return [];
  const fix = `To use agents in Revit ${year}, attach pyRevit 7.0 or later to it.`;
  return [
    warning('pyrevit', 'old_attachment', `Revit ${year} loads ${describe(clone)}, which has no agent host.`, { fix }),
  ];
};

/** Development builds had the host before their version said 7. */
const hasHost = (clone: string): boolean =>
  existsSync(path.join(clone, 'pyrevitlib', 'pyrevit', 'agent')) ||
  Number.parseInt(cloneVersion(clone) ?? '', 10) >= FIRST_WITH_HOST;

const describe = (clone: string): string => `pyRevit ${cloneVersion(clone) ?? 'of unknown version'} in ${clone}`;
