import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { listFolder } from '../../platform/files.ts';
import { isAlive, ownTag } from '../../platform/processes.ts';

const PREFIX = 'pyrevit-tui-demo-';
// Only these are kept, so that no variable can point a screen at the user's own pyRevit or clients.
const KEPT =
  /^(PATH|PATHEXT|SYSTEMROOT|WINDIR|COMSPEC|TMPDIR|TEMP|TMP|TERM(_PROGRAM)?|WT_SESSION|COLORFGBG|(NO|FORCE)_COLOR|INK_SCREEN_READER|LANG|LC_\w+|TZ|(WAYLAND_)?DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR)$/i;

/** Moves this process, and all that it starts, into a new account of its own. Returns the function that deletes it. */
export const enterThrowawayHome = (): (() => void) => {
  const temp = os.tmpdir();
  sweep(temp);
  const root = mkdtempSync(path.join(temp, `${PREFIX}${ownTag()}-`));
  const folder = (...parts: string[]): string => {
    mkdirSync(path.join(root, ...parts), { recursive: true });
    return path.join(root, ...parts);
  };
  for (const name of Object.keys(process.env)) if (!KEPT.test(name)) delete process.env[name];
  Object.assign(process.env, {
    HOME: folder('user'),
    USERPROFILE: folder('user'),
    APPDATA: folder('user', 'AppData', 'Roaming'),
    LOCALAPPDATA: folder('user', 'AppData', 'Local'),
    ProgramData: folder('ProgramData'),
    ProgramFiles: folder('ProgramFiles'),
  });
  process.chdir(folder('project'));
  return (): void => {
    // Windows cannot delete a process's own folder.
    process.chdir(temp);
    remove(root);
  };
};

/** What a demo that was killed outright left behind. */
const sweep = (temp: string): void => {
  for (const name of listFolder(temp)) {
    const tag = name.match(new RegExp(`^${PREFIX}(\\d+_\\d+)-\\w{6}$`))?.[1];
    if (tag && !isAlive(tag)) remove(path.join(temp, name));
  }
};

const remove = (folder: string): void => {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  } catch {
    // The next demo tries again.
  }
};
