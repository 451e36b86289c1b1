// What the script frame does for every run. None of these scripts changes anything, should a check of ours fail.
import { isDeepStrictEqual } from 'node:util';
import { asFailure } from '../../platform/errors.ts';
import { readSighting } from '../../requests/sightings.ts';
import { assume, needsModel, type Probe, Skip, succeeded, tryRun } from './probe.ts';

const SOURCE = `from __future__ import division
import sys
text = """a
 b"""
result = [1 / 2, text]
sys.exit()
result = None
`;

const ID_AS_KEY = `id = doc.ProjectInformation.Id if not doc.IsFamilyDocument else doc.OwnerFamily.Id
result = {id.Value if hasattr(id, 'Value') else id.IntegerValue: id}
`;

const isRefusedAs = (type: string, run: Promise<unknown>): Promise<boolean> =>
  run.then(
    () => false,
    (error: unknown) => asFailure(error).type === type || Promise.reject(error),
  );

export const FRAME_PROBES: Probe[] = [
  {
    name: 'the frame: a future import, a long string and an early exit',
    tool: 'run_query',
    attempt: async (bench): Promise<void> => {
      const run = succeeded(await tryRun(bench, { script: SOURCE }));
      assume(isDeepStrictEqual(run.result, [0.5, 'a\n b']), 'the script to run as it was written');
    },
  },
  {
    name: "the frame: an id's number as a key",
    tool: 'run_query',
    skip: needsModel,
    attempt: async (bench): Promise<void> => {
      const [[key, id] = []] = Object.entries(Object(succeeded(await tryRun(bench, { script: ID_AS_KEY })).result));
      assume(id !== undefined && key === String(id), 'the same number as key and as value');
    },
  },
  {
    name: 'the frame: a run for another document is refused',
    tool: 'run_query',
    skip: (bench): string | false =>
      needsModel(bench) || (Boolean(readSighting(bench.target.host).context?.document?.key) && 'this host has keys'),
    attempt: async (bench): Promise<void> => {
      const document = { title: 'pyrevit-tui self-test', path: 'pyrevit-tui self-test.rvt' };
      const run = tryRun({ ...bench, target: { ...bench.target, document } }, { script: 'pass\n' });
      assume(await isRefusedAs('document_changed', run), 'the refusal document_changed');
    },
  },
  {
    name: 'the frame: a dry run in a workshared model is refused',
    tool: 'run_modify',
    skip: ({ context: { document } }): string | false =>
      (!document?.is_workshared || document.is_read_only) && 'it needs a workshared model',
    attempt: async (bench): Promise<void> => {
      if (!(await isRefusedAs('preview_unsafe', tryRun(bench, { script: 'pass\n', mode: 'dry_run' }))))
        throw new Skip('it was not, as is right if the model is detached or a person has allowed dry runs in it');
    },
  },
];
