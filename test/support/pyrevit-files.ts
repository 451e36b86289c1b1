import { chmodSync } from 'node:fs';
import path from 'node:path';

/** pyRevit's files, laid out in a sandbox as its installers leave them. */
export const pyrevitFiles = (sandbox) => {
  const userIni = path.join(sandbox.pyrevit, 'pyRevit_config.ini');
  const machineIni = path.join(sandbox.env.ProgramData, 'pyRevit', 'pyRevit_config.ini');
  const clone = (folder = path.join(sandbox.env.APPDATA, 'pyRevit-Master'), version = '7.0.0.26278+2233') => {
    const root = path.resolve(sandbox.cwd, folder);
    sandbox.write(path.join(root, 'pyRevitfile'), '');
    sandbox.write(path.join(root, 'pyrevitlib/pyrevit/version'), `${version}\n`);
    if (Number.parseInt(version, 10) >= 7) sandbox.write(path.join(root, 'pyrevitlib/pyrevit/agent/_runner.py'), '');
    return root;
  };
  return {
    userIni,
    machineIni,
    clone,
    user: (text) => sandbox.write(userIni, text),
    machine: (text, { locked = false } = {}) => {
      sandbox.write(machineIni, text);
      if (locked) chmodSync(machineIni, 0o444);
      return machineIni;
    },
    attach: (root, year, { base = sandbox.env.APPDATA, name = 'pyRevit.addin', encode = (xml) => xml } = {}) => {
      const loader = path.join(root, 'bin', 'netcore', 'engines', 'IPY2712PR', 'pyRevitLoader.dll');
      const xml = `<?xml version="1.0" encoding="utf-8" standalone="no"?>
<RevitAddIns>
  <AddIn Type = "Application">
    <Name>PyRevitLoader</Name>
    <Assembly>${loader.replaceAll('&', '&amp;')}</Assembly>
  </AddIn>
</RevitAddIns>`;
      return sandbox.write(path.join(base, 'Autodesk/Revit/Addins', String(year), name), encode(xml));
    },
  };
};
