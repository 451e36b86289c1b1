import { writeAtomic } from '../platform/atomic.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import { readIfPresent, removeFile } from '../platform/files.ts';
import { loadWin32 } from '../platform/load-win32.ts';
import { homePath, isWindows } from '../platform/paths.ts';
import { traceFile } from '../platform/trace.ts';
import { readSettings } from '../settings/own.ts';
import { type Check, fault, note, ok } from './check.ts';

const runsAsSystem = (): boolean => isWindows && loadWin32().runsAs('system');

export const refuseSystem = (command: string): void => {
  if (!runsAsSystem()) return;
  const message = `This runs as SYSTEM, whose profile is nobody's. Run ${command} as each user, such as from a logon script.`;
  throw new Failure('system_account', message);
};

export const checkAccount = (): Check[] => {
  if (!isWindows) return [note('account', 'not_windows', 'Revit runs on Windows only. Here, use the practice host.')];
  if (runsAsSystem()) {
    const fix = 'Run this as the person who uses Revit.';
    return [fault('account', 'system_account', "This runs as SYSTEM, whose profile is nobody's.", { fix })];
  }
  if (loadWin32().runsAs('network')) {
    const summary = "This is a network logon, such as SSH, which pyRevit's pipe never admits.";
    return [fault('account', 'ssh_logon', summary, { fix: 'Use the desktop session in which Revit runs.' })];
  }
  return [ok('account', 'local_logon', 'This is a local logon.')];
};

/** Nothing is sent unless it can be journaled first, so the folder must really take a file. */
export const checkHome = (): Check[] => {
  try {
    const probe = homePath(`doctor-${process.pid}.tmp`);
    writeAtomic(probe, 'probe', { fsync: false });
    removeFile(probe);
  } catch (error) {
    const summary = `${homePath()} cannot be written, so no request can be journaled or sent.`;
    const fix = 'Make it writable, or set PYREVIT_TUI_HOME to a folder that is.';
    return [fault('home', 'home_unwritable', summary, { detail: asFailure(error).message, fix })];
  }
  try {
    readSettings();
  } catch (error) {
    const fix = `Mend or delete ${homePath('settings.json')}`;
    return [
      fault('home', 'invalid_settings', 'Our settings cannot be read.', { detail: asFailure(error).message, fix }),
    ];
  }
  const writable = ok('home', 'home_writable', `Settings and history are in ${homePath()}`);
  const lastTrace = readIfPresent(traceFile())?.trimEnd().split('\n').at(-1);
  const summary = `Work in the background failed today. See ${traceFile()}`;
  return lastTrace ? [writable, note('home', 'background_failure', summary, { detail: lastTrace })] : [writable];
};
