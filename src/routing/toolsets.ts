// The Python toolset folders of the practice host. It does the loading; the list is in our settings.
import { realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { parseDevtoolsPipe, practiceDevtoolsPipe } from '../pipe/devtools.ts';
import { practicePids } from '../pipe/practice-mailbox.ts';
import { startPracticeProcess } from '../pipe/practice-process.ts';
import {
  type FolderReport,
  TOOLSETS_METHOD,
  type ToolsetsOrder,
  toolsetsReportSchema,
} from '../pipe/toolsets-order.ts';
import { Failure } from '../platform/errors.ts';
import { ifPresent } from '../platform/files.ts';
import { validate } from '../platform/validate.ts';
import { readSettings, updateSettings } from '../settings/own.ts';
import { linkTo } from './hosts.ts';

/** With no practice host `running`, nothing is loaded, so a folder has only its path. */
export type Toolsets = { running: boolean; folders: FolderReport[] };

const LOAD_MS = 10 * 60_000;

export const listToolsets = (): Promise<Toolsets> => tellAll({ action: 'list' });

export const reloadToolsets = async (): Promise<Toolsets> => {
  if (practicePids().length > 0) return tellAll({ action: 'load' });
  const message = 'No practice host runs. One loads every folder afresh when it starts: pyrevit-tui practice';
  throw new Failure('no_practice', message, { outcome: 'not_sent' });
};

/** Loads the folder, which runs its code, and saves it only if it yields a tool or a resource. */
export const addToolset = async (given: string): Promise<Toolsets> => {
  const folder = checkFolder(given);
  const [pid, ...others] = practicePids();
  const folders = await (pid ? tell(pid, { action: 'load', adding: folder }) : tryOnNewHost(folder));
  const { tools = [], resources = [], problems = [] } = folders.find((report) => report.folder === folder) ?? {};
  if (tools.length + resources.length === 0) {
    const why = problems.join(' ') || 'No file has a module-level MCPServer or Server that declares one.';
    throw new Failure('toolset_refused', `${folder} yields no tool or resource, so it was not added. ${why}`);
  }
  await updateSettings(({ toolset_folders: saved }) => ({
    toolset_folders: saved.some((other) => realPath(other) === folder) ? saved : [...saved, folder],
  }));
  await Promise.all(others.map((other) => tell(other, { action: 'load' })));
  return { running: pid !== undefined, folders };
};

export const removeToolset = async (given: string): Promise<Toolsets> => {
  const folder = realPath(given);
  await updateSettings(({ toolset_folders: saved }) => {
    const kept = saved.filter((other) => path.relative(realPath(other), folder) !== '');
    if (kept.length < saved.length) return { toolset_folders: kept };
    throw new Failure('invalid_params', `${folder} is not a toolset folder. They are: ${saved.join(', ') || 'none'}.`);
  });
  return tellAll({ action: 'load' });
};

const tellAll = async (order: ToolsetsOrder): Promise<Toolsets> => {
  const [loaded] = await Promise.all(practicePids().map((pid) => tell(pid, order)));
  const problems = loaded ? ['It was saved after the last load. Reload to load it.'] : [];
  const reportOf = (folder: string): FolderReport =>
    loaded?.find((report) => report.folder === realPath(folder)) ?? { folder, tools: [], resources: [], problems };
  return { running: loaded !== undefined, folders: readSettings().toolset_folders.map(reportOf) };
};

const tell = async (pid: number, order: ToolsetsOrder): Promise<FolderReport[]> => {
  const pipe = parseDevtoolsPipe(practiceDevtoolsPipe(pid));
  const link = pipe && linkTo(pipe);
  if (!link) throw new Failure('no_practice', 'The practice host has exited. Try again.', { outcome: 'not_sent' });
  const result = await link.use((connection) => connection.request(TOOLSETS_METHOD, order, { timeoutMs: LOAD_MS }));
  return validate(toolsetsReportSchema, result, "The practice host's reply").folders;
};

const tryOnNewHost = async (adding: string): Promise<FolderReport[]> => {
  const practice = await startPracticeProcess();
  try {
    return await tell(practice.pid, { action: 'load', adding });
  } finally {
    await practice.stop();
  }
};

const checkFolder = (given: string): string => {
  const folder = realPath(given);
  if (given.trim() && statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  const advice = /\.dll$/i.test(folder)
    ? 'Only RevitDevTool itself can load a .NET toolset.'
    : 'Name the folder that holds the *mcp.py file.';
  throw new Failure('invalid_params', `"${given}" is not a folder. ${advice}`);
};

const realPath = (folder: string): string => ifPresent(() => realpathSync.native(folder)) ?? path.resolve(folder);
