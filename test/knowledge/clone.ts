import path from 'node:path';

/** Writes a pyRevit clone where the installer puts it. `files` are relative to `pyrevitlib`. */
export const writeClone = (sandbox, files = {}, clone = path.join(sandbox.env.APPDATA, 'pyRevit-Master')) => {
  for (const [name, text] of Object.entries({ 'pyrevit/__init__.py': '"""The root package."""\n', ...files })) {
    sandbox.write(path.join(clone, 'pyrevitlib', name), text);
  }
  return clone;
};

export const skillText = (name, body = `About ${name}.`) =>
  `---\nname: ${name}\ndescription: On ${name}\n---\n${body}\n`;

export const writeUserSkill = (sandbox, file, text) =>
  sandbox.write(path.join(sandbox.pyrevit, 'agent', 'skills', file), text);

export const enableUserSkills = (sandbox) =>
  sandbox.write(path.join(sandbox.pyrevit, 'pyRevit_config.ini'), '[agent]\nuser_skills = true\n');
