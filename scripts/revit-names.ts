// Lists the names in the Revit API, so that the practice host can tell "not simulated" from "not in Revit".
// Usage: tsx scripts/revit-names.ts <the html folder of an unpacked RevitAPI.chm>
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

type RevitType = { kind: string; base: string; members: Map<string, string> };

// Thousands of members, none of them simulated. `*` stands for any name.
const UNLISTED = /^DB\.(BuiltInFailures|ParameterTypeId)\b/;

const folder = process.argv[2] ?? '.';
const types = new Map<string, RevitType>();

const typeNamed = (name: string): RevitType => {
  const type = types.get(name) ?? { kind: 'class', base: '-', members: new Map() };
  types.set(name, type);
  return type;
};

const readType = (name: string, page: string): void => {
  const type = typeNamed(name);
  const plain = page.replace(/<span id="LST[^>]*><\/span>/g, '.');
  const ancestors = plain.match(/Inheritance Hierarchy(.*?)class="selflink"/s)?.[1] ?? '';
  type.base = [...ancestors.matchAll(/>Autodesk\.Revit\.([\w.]+)</g)].at(-1)?.[1] ?? '-';
  type.kind = page.match(/class="keyword">(class|enum|interface|struct|delegate)</)?.[1] ?? 'class';
  if (type.kind !== 'enum') return;
  for (const [, member = '', value = ''] of page.matchAll(/<tr><td>(\w+)<\/td><td>(-?[\d,]+)<\/td>/g)) {
    type.members.set(member, `=${value.replaceAll(',', '')}`);
  }
};

/** A method is followed by the number of parameters of each overload, as in `Create/4/8`. `Name!` can be set. */
const readMember = (kind: string, name: string, parameters: string | undefined, page: string): void => {
  const dot = name.lastIndexOf('.');
  const member = name.slice(dot + 1).replace('#ctor', 'new');
  if (/^op_|#/.test(member)) return;
  const { members } = typeNamed(name.slice(0, dot));
  const arity = parameters ? parameters.replace(/\{.*?\}+/g, '').split(',').length : 0;
  const isSettable = /_code_Div1"(?:(?!<\/pre>).)*class="keyword">set</s.test(page);
  members.set(member, (members.get(member) ?? '') + (kind === 'M' ? `/${arity}` : isSettable ? '!' : ''));
};

for (const file of readdirSync(folder).sort()) {
  const page = readFileSync(path.join(folder, file), 'utf8');
  const [, kind, name, parameters] =
    page.match(/Help\.Id" content="([TMPEF]):Autodesk\.Revit\.([\w.#]+)[`\d]*(?:\((.*?)\))?"/) ?? [];
  if (!kind || !name) continue;
  const unlisted = name.match(UNLISTED)?.[0];
  if (unlisted) typeNamed(unlisted).members.set('*', '');
  else if (kind === 'T') readType(name, page);
  else readMember(kind, name, parameters, page);
}

const describe = ({ kind, base, members }: RevitType): string => {
  const listed = [...members].map((entry) => entry.join(''));
  return [kind, base, ...(kind === 'enum' ? listed : listed.sort())].join(' ');
};

const table = Object.fromEntries([...types.keys()].sort().map((name) => [name, describe(typeNamed(name))]));
const target = path.join(import.meta.dirname, '..', 'src', 'practice', 'api', 'revit-names.json');
writeFileSync(target, `${JSON.stringify(table, undefined, 2)}\n`);
