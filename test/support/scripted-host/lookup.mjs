import { invalid, required } from './params.mjs';
import { since } from './state.mjs';

const namespace = 'Autodesk.Revit.DB';
const types = {
  ElementId: { creation: ['ElementId.Parse(String idStr)'], members: ['Int64 Value { get; }'] },
  Wall: { creation: 'No factory was found.', members: ['Double Width { get; }', 'Void Flip()'] },
  StorageType: { values: ['None', 'Integer', 'Double', 'String', 'ElementId'] },
};

export const lookupApi = (params) => {
  const query = required(params, 'name');
  if (since('D') && query.length > 256) throw invalid("'name' is longer than 256 characters.");
  const [asked, member] = query.replace(/^Autodesk\.Revit\.DB\./i, '').split('.');
  const name = Object.keys(types).find((known) => known.toLowerCase() === asked.toLowerCase());
  if (!name) return { found: false, query, suggestions: Object.keys(types).map((known) => `${namespace}.${known}`) };

  const { creation, members, values } = types[name];
  const full_name = `${namespace}.${name}`;
  const header = {
    ...{ found: true, full_name, kind: values ? 'enum' : 'class', base_type: null, assembly: 'RevitAPI', namespace },
    ...{ python_import: `from ${namespace} import ${name}`, obsolete: null, creation },
  };
  if (!member && values) return { ...header, values };
  if (!member) return { ...header, members_note: 'Declared members only.', members_truncated: false, members };

  const nameOf = (signature) => /(\w+)( \{|\(|$)/.exec(signature)[1];
  const all = members ?? values;
  const matches = all.filter((signature) => nameOf(signature).toLowerCase() === member.toLowerCase());
  if (matches.length > 0) return { ...header, member, members_truncated: false, members: matches };
  const message = `${name} has no member '${member}'.`;
  return { found: false, type_found: true, full_name, member, message, suggestions: all.map(nameOf) };
};
