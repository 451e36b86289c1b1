// Every entry of this install that we can find: in each client's own files, and in the projects that we registered in.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { readConfig } from './config.ts';
import { readLaunch } from './entry.ts';
import { CLIENT_IDS, ENTRY_NAME } from './names.ts';
import { type Change, planUninstall } from './plan.ts';
import { receiptedFiles } from './receipts.ts';
import { CLIENTS } from './table.ts';

/** Another install's entry is kept, unless that install is gone. */
export const planRemoval = (): Change[] => {
  const projects = receiptedFiles().flatMap((file) =>
    [path.dirname(file), path.dirname(path.dirname(file))].flatMap((project) =>
      CLIENT_IDS.filter((id) => CLIENTS[id].project?.(project).some((place) => place.file === file)).map((id) => ({
        clients: [id],
        project,
      })),
    ),
  );
  const changes = [{ clients: [...CLIENT_IDS], project: undefined }, ...projects].flatMap(({ clients, project }) =>
    planUninstall(clients, { project, owned: true }).map((change) =>
      change.action === 'keep' && startsNothing(change)
        ? (planUninstall([change.client], { project }).find(({ file }) => file === change.file) ?? change)
        : change,
    ),
  );
  // In the home folder some project files are the user's.
  return changes.filter(
    (change, index) => concernsUs(change) && changes.findIndex(({ file }) => file === change.file) === index,
  );
};

/** A file that is broken, and does not so much as name us, must not keep an uninstall from ending. */
const concernsUs = ({ action, file = '' }: Change): boolean => {
  if (action !== 'fail') return action !== 'none';
  try {
    return readFileSync(file, 'latin1').replaceAll('\0', '').includes(ENTRY_NAME);
  } catch {
    return true;
  }
};

const startsNothing = ({ client, file = '' }: Change): boolean => {
  const script = readLaunch(readConfig(CLIENTS[client], file).entry)?.script;
  return script !== undefined && path.isAbsolute(script) && !existsSync(script);
};
