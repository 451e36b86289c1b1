import os from 'node:os';
import path from 'node:path';

export const isWindows: boolean = process.platform === 'win32';

/** A path in our private folder. It is not in AppData, which packaged Claude Desktop redirects. */
export const homePath = (...parts: string[]): string =>
  path.resolve(process.env.PYREVIT_TUI_HOME || path.join(os.homedir(), '.pyrevit-tui'), ...parts);

/** Some clients start servers without APPDATA. */
export const appDataFolder = (): string => process.env.APPDATA || path.join(os.homedir(), 'AppData', 'Roaming');

export const programDataFolder = (): string =>
  process.env.ProgramData || process.env.PROGRAMDATA || (isWindows ? 'C:\\ProgramData' : '/etc');

export const pyrevitUserFolder = (): string =>
  process.env.PYREVIT_PATH_OVERRIDE || path.join(appDataFolder(), 'pyRevit');

/** Holds pyRevit's `instances`, `runs` and `captures`. */
export const pyrevitAgentFolder = (): string =>
  process.env.PYREVIT_AGENT_DIR || path.join(pyrevitUserFolder(), 'agent');

/** The practice host's counterpart of pyRevit's `agent` folder, so that pyRevit's own tools never see it. */
export const practiceAgentFolder = (): string => homePath('practice');

/** Where a pipe named `name` is: outside Windows, the socket that .NET would use. */
export const pipePath = (name: string): string =>
  isWindows ? `\\\\.\\pipe\\${name}` : path.join(os.tmpdir(), `CoreFxPipe_${name}`);

/** A file shipped in the package. `src/platform` and `dist/chunks` are equally deep. */
export const packagePath = (...parts: string[]): string => path.join(import.meta.dirname, '..', '..', ...parts);

/** The script that starts this program. */
export const cliPath = (): string => packagePath('dist', 'cli.js');

/** The built form of `src/…/<name>.worker.ts`. */
export const workerPath = (name: string): string => packagePath('dist', 'chunks', `${name}.worker.js`);
