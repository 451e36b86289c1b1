import type { MissingName, Symptom } from './failure.ts';
import { INSTEAD } from './invented.ts';

export const lookUp = (name: string): string => `look up ${name} (lookup_revit_api)`;

/** The known replacement for a guessed name. */
export const inventedNameHint = ({ owner, member }: MissingName): string | undefined => {
  const instead = INSTEAD.get(`${owner}.${member}`);
  return instead && `There is no ${owner}.${member}. Use ${instead}.`;
};

export const missingNameHint = (missing: MissingName): string => {
  const { kind, owner, member } = missing;
  const known = inventedNameHint(missing);
  if (known) return known;
  if (kind === 'namespace') return `${owner} has no ${member}. For its real name and namespace, ${lookUp(member)}.`;
  if (kind === 'library') {
    return `${owner ?? 'That pyRevit module'} has no ${member}. Search the library for it (lookup_pyrevit_api).`;
  }
  if (owner === 'NoneType') {
    return (
      `The value before .${member} is None. LookupParameter, get_Parameter, GetElement, FirstElement and Category ` +
      'give None when there is no such thing, and doc is None with no model open. Test for None first.'
    );
  }
  if (!owner) return `That class or enum has no ${member}. Look it up (lookup_revit_api) to list what it has.`;
  if (kind === 'type') {
    return /^(Create|New)/.test(member)
      ? `${owner} has no ${member}. For its "creation" list, ${lookUp(owner)}; many come from doc.Create.New...`
      : `${owner} has no ${member}. For its members or enum values, ${lookUp(`${owner}.${member}`)}.`;
  }
  if (owner === 'ElementId') return `This is an id, not an element. Write doc.GetElement(id).${member}.`;
  if (owner === 'indexer#') {
    return 'The property before it needs an index. For FromRoom, ToRoom and Room that is a phase: door.ToRoom[doc.GetElement(door.CreatedPhaseId)].';
  }
  if (/^[a-z]|Error$|^Exception$/.test(owner))
    return `This is a Python ${owner}, not a Revit object, and it has no ${member}.`;
  return (
    `This ${owner} has no ${member}. A category holds several classes and their types, so narrow the collector with ` +
    `OfClass, WhereElementIsNotElementType or isinstance. For its members, ${lookUp(owner)}.`
  );
};

export const importHint = ({ message }: Symptom): string | undefined => {
  if (/No module named '?(DB|UI)\b/.test(message)) {
    return 'DB and UI are already defined in every script. Remove the import and write DB.Wall or UI.TaskDialog.';
  }
  const [, name, from = ''] = message.match(/cannot import (?:name )?'?(\w+)(?:'? from '?([\w.]+))?/i) ?? [];
  if (!name || !/^($|Autodesk|pyrevit|rpw)/.test(from)) return undefined;
  const tool = /^(pyrevit|rpw)/.test(from) ? 'lookup_pyrevit_api' : 'lookup_revit_api';
  const instead = tool === 'lookup_revit_api' && INSTEAD.get(`DB.${name}`);
  return `${name} cannot be imported from there. ${instead ? `Use ${instead}` : `Look it up (${tool}) for its import line`}.`;
};

export const undefinedNameHint = ({ message }: Symptom): string | undefined => {
  const name = message.match(/name '(\w+)' is not defined/)?.[1];
  if (!name) return undefined;
  const known = inventedNameHint({ kind: 'namespace', owner: 'DB', member: name });
  if (known) return known;
  const advice = UNDEFINED_NAMES.find(([pattern]) => pattern.test(name))?.[1];
  return advice && `${name} is not defined. ${advice.replaceAll('%', name)}`;
};

const UNDEFINED_NAMES: [RegExp, string][] = [
  [/^(true|false|null)$/, 'Python writes True, False and None.'],
  [/^List$/, 'Add: from System.Collections.Generic import List'],
  [/^(System|clr|math|json|re)$/, 'Add: import %'],
  [/^(revit|forms|script)$/, 'Add: from pyrevit import %'],
  [/^(__revit__|UIApplication|DocumentManager)$/, 'Scripts get doc, uidoc, app and uiapp.'],
  [/^TransactionManager$/, "That is Dynamo's. Use DB.Transaction(doc, 'name') with Start() and Commit()."],
  [/^(IN|OUT|UnwrapElement)$/, "That is Dynamo's. Read inputs, and assign result."],
  [/^Autodesk$/, 'Write DB.Name or UI.Name.'],
  [/^typeof$/, 'Pass the class itself, as in OfClass(DB.Wall).'],
  [/^(unicode|basestring|long|xrange)$/, 'This engine is Python 3: use str, int and range.'],
  [/^(XYZ|UV|[A-Z][a-z]\w*)$/, 'If it is a Revit API type, write DB.% (UI.% for the user interface).'],
];
