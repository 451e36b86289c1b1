/** A failed run, as far as hints need it. The members are those of the host's response. */
export type FailedRun = {
  error: { type: string; message: string; traceback?: string | null };
  script?: string | null;
  engine?: { requested?: unknown; implementation?: string | null; python?: string | null } | null;
};

/** What went wrong, with the engines' different wordings brought to one form. */
export type Symptom = {
  type: string;
  message: string;
  /** The script's statement that failed, or '' when that is unknown. */
  statement: string;
  missing?: MissingName;
};

/** `owner` is a dotted namespace or module, or a class name. Some engines leave it out and the line does not show it. */
export type MissingName = { kind: 'namespace' | 'library' | 'type' | 'instance'; owner?: string; member: string };

// Patterns only ever see this much, so a huge message or a one-line script cannot make them slow.
const MAX_TEXT = 2000;

export const readSymptom = (run: FailedRun): Symptom => {
  const { type } = run.error;
  const message = run.error.message.slice(0, MAX_TEXT);
  const statement = failingStatement(run).slice(0, MAX_TEXT);
  return { type, message, statement, missing: type === 'AttributeError' ? missingName(message, statement) : undefined };
};

/** The `Type.Member` and `Type` calls in a statement, as the API look-up takes them. */
export const callsIn = (statement: string): string[] => {
  const calls = statement.matchAll(/\b(?:([A-Z]\w*|doc|uidoc)(?:\([^()]*\))?\.)?([A-Z]\w*)\s*\(/g);
  const chained = statement.matchAll(/\b(FilteredElementCollector)\b(?=.*\)\s*\.([A-Z]\w*)\s*\()/gs);
  const names = [...calls, ...chained].flatMap(({ 1: owner, 2: member, index }) => {
    if (owner === undefined) return statement[index - 1] === '.' ? [] : `${member}`;
    if (/^(DB|UI)$/.test(owner)) return `${member}`;
    return `${INJECTED_TYPES[owner] ?? owner}.${member}`;
  });
  return [...new Set(names)].slice(0, 4);
};

/** How a script spells a type: `Autodesk.Revit.DB.Architecture.Room` is `DB.Architecture.Room`. */
export const scriptName = (fullName: string): string => fullName.replace(/^Autodesk\.Revit\.(?=(DB|UI)\b)/, '');

const INJECTED_TYPES: Record<string, string> = {
  doc: 'Document',
  uidoc: 'UIDocument',
  Create: 'Autodesk.Revit.Creation.Document',
};

const failingStatement = ({ error, script }: FailedRun): string => {
  const frames = [...(error.traceback ?? '').matchAll(/File "<agent-script>", line (\d+).*(?:\r?\n {4}(.*))?/g)];
  const [, line, quoted = ''] = frames.at(-1) ?? [];
  const lines = line ? (script?.split(/\r\n?|\n/, Number(line) + 10).slice(Number(line) - 1) ?? []) : [];
  let statement = '';
  for (const text of lines) {
    statement += `${text.trim()} `;
    if (statement.split(/[([{]/).length <= statement.split(/[)\]}]/).length) break;
  }
  return (statement || quoted).trim();
};

const missingName = (message: string, statement: string): MissingName | undefined => {
  // pythonnet names only the member when a namespace lacks it, and IronPython 2.7 may call it read-only.
  const [, lead, owner = 'namespace#', member] =
    message.match(/(type object |module )?'([\w.#]+)'(?: object)? has no attribute '(\w+)'/) ??
    message.match(/^()(\0)?(?:attribute ')?(\w+)(?:' of 'namespace#' object is read-only|$| \[\.NET)/) ??
    [];
  if (!member) return undefined;
  const written = statement.match(new RegExp(`([\\w.]+)\\.${member}\\b`))?.[1];
  if (owner.startsWith('Autodesk.Revit')) return { kind: 'namespace', owner: scriptName(owner), member };
  if (/^(pyrevit|rpw)\b/.test(owner)) return { kind: 'library', owner, member };
  if (owner === 'namespace#') {
    const isApi = written && /^(Autodesk\.Revit\.)?(DB|UI)(\.\w+)?$/.test(written);
    return isApi ? { kind: 'namespace', owner: scriptName(written), member } : undefined;
  }
  if (owner === 'module') return written && LIBRARY.test(written) ? { kind: 'library', member } : undefined;
  if (lead === 'module ') return undefined;
  if (owner === 'type') return { kind: 'type', owner: written?.split('.').at(-1), member };
  return { kind: lead ? 'type' : 'instance', owner, member };
};

const LIBRARY = /^(pyrevit|rpw|revit|query|create|update|ensure|delete|select|units|forms|script|coreutils|db|ui)\b/;
