import path from 'node:path';
import { documentedYears } from '../knowledge/revit-api/docs.ts';
import { servePracticeMailbox } from '../pipe/practice-mailbox.ts';
import { writeAtomic } from '../platform/atomic.ts';
import { Failure } from '../platform/errors.ts';
import { removeFile } from '../platform/files.ts';
import { packagePath, practiceAgentFolder } from '../platform/paths.ts';
import type { Policy } from '../settings/agent-settings.ts';
import { serveDevtools } from './devtools/serve.ts';
import type { Rehearsal } from './options.ts';
import { connectionPool } from './server/connection.ts';
import { listenOnPipe } from './server/listen.ts';
import { callMethod, identity } from './server/methods.ts';
import { Queue } from './server/queue.ts';
import { keepRecordsTidy } from './server/records.ts';
import { startSessionThread } from './server/session-thread.ts';
import type { PracticeHost } from './server/state.ts';
import type { Progress } from './session.ts';

export type HostOptions = {
  /** IFC files. With none, the sample building. */
  models: string[];
  policy?: Policy;
  rehearsal: Rehearsal;
  onProgress: (progress: Progress) => void;
  onCrash: (error: Error) => void;
};

// A person is waiting, so a busy host says so soon.
const PERSON_WAITS_S = 2;

/** Loads the models, then serves them until this process exits. */
export const startHost = async ({
  models,
  policy,
  rehearsal,
  onProgress,
  onCrash,
}: HostOptions): Promise<PracticeHost> => {
  if (rehearsal.year && !documentedYears().includes(rehearsal.year)) {
    const installed = documentedYears().join(', ') || 'none';
    throw new Failure(
      'invalid_params',
      `Revit ${rehearsal.year} is not installed here (found: ${installed}). Change or drop --year.`,
    );
  }
  const session = startSessionThread(rehearsal, onProgress, onCrash);
  const files =
    models.length > 0 ? models.map((file) => path.resolve(file)) : [packagePath('samples', 'sample-building.ifc')];
  const opening = session('open', files, models.length === 0);
  keepRecordsTidy();
  const host = { session, queue: new Queue(), opened: await opening, fixedPolicy: policy, rehearsal };

  await listenOnPipe(
    identity.pipe,
    connectionPool((call) => callMethod(host, call)),
  );
  servePracticeMailbox((order) =>
    host.queue.take<unknown>('doing what a person asked', PERSON_WAITS_S, () => {
      if (order.action === 'undo') return session('undo', order.run_id);
      return order.action === 'activate' ? session('activate', order.document) : session('undoEntries');
    }),
  );
  await serveDevtools(host);
  register();
  return host;
};

const register = (): void => {
  const file = path.join(practiceAgentFolder(), 'instances', `${process.pid}.json`);
  const started = new Date().toISOString().replace('Z', '0000Z');
  process.on('exit', () => removeFile(file));
  writeAtomic(file, JSON.stringify({ ...identity, started, practice: true }, undefined, 2), { fsync: false });
};
