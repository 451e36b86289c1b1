import path from 'node:path';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

/** An account with pyRevit installed and switched on, and a Revit unless `hostOptions` is null. */
export const workstation = async (hostOptions = {}) => {
  const sandbox = testSandbox();
  const files = pyrevitFiles(sandbox);
  const clone = files.clone();
  files.user('[agent]\nenabled = true\npolicy = "auto"\n');
  const host = hostOptions && (await startScriptedHost(sandbox, hostOptions));
  const cursorConfig = path.join(sandbox.env.HOME, '.cursor', 'mcp.json');
  const officePolicy = (text) => sandbox.write(path.join(sandbox.env.ProgramData, 'pyrevit-tui/policy.json'), text);
  return {
    sandbox,
    files,
    clone,
    host,
    cursorConfig,
    officePolicy,
    doctor: (...words) => sandbox.run(['doctor', ...words]),
  };
};
