// Revit installs its API's documentation as XML beside its assemblies. It is Autodesk's, so it is read there and never copied.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { readText } from '../../platform/decode.ts';
import { listFolder } from '../../platform/files.ts';
import { programFilesFolder } from '../../settings/places.ts';

/** `members` has the signatures of each member that the type itself declares. `new` is the constructor. */
export type ApiType = { members: Map<string, string[]>; isEnum: boolean };

/** Types are named without `Autodesk.Revit.`. The files give no base types, return types or enum values. */
export type ApiDocs = { year: string; types: Map<string, ApiType>; summaryOf: (name: string) => string | undefined };

const FILES = ['RevitAPI.xml', 'RevitAPIUI.xml'] as const;

const ENTRY = /<member name="([TMPFE]):Autodesk\.Revit\.([\w.#]+)[`\d]*(?:\(([^"]*)\))?"\s*(?:\/>|>(.*?)<\/member>)/gs;
const ENTITIES: Record<string, string> = { amp: '&', apos: "'", quot: '"', lt: '<', gt: '>' };

const known = new Map<string, ApiDocs>();

/** The years of Revit that are installed here with their documentation, newest first. */
export const documentedYears = (): string[] =>
  listFolder(autodeskFolder())
    .flatMap((name) => name.match(/^Revit (20\d\d)$/i)?.[1] ?? [])
    .filter((year) => existsSync(fileOf(year, FILES[0])))
    .sort()
    .reverse();

/** The documentation of that year, or of the newest one. Undefined when it is not installed. */
export const readApiDocs = (wanted?: string): ApiDocs | undefined => {
  const year = documentedYears().find((each) => each === (wanted ?? each));
  if (!year) return undefined;
  const files = FILES.map((name) => fileOf(year, name)).filter((file) => existsSync(file));
  const docs = known.get(String(files)) ?? parse(year, files.map(readText));
  known.set(String(files), docs);
  return docs.types.size > 0 ? docs : undefined;
};

const autodeskFolder = (): string => path.join(programFilesFolder() ?? 'C:\\Program Files', 'Autodesk');

const fileOf = (year: string, name: string): string => path.join(autodeskFolder(), `Revit ${year}`, name);

const parse = (year: string, texts: string[]): ApiDocs => {
  const types = new Map<string, ApiType>();
  const bodies = new Map<string, string>();
  for (const text of texts) {
    for (const [, kind, name = '', parameters, body = ''] of text.matchAll(ENTRY)) {
      const owner = kind === 'T' ? name : name.slice(0, name.lastIndexOf('.'));
      const type = types.get(owner) ?? { members: new Map(), isEnum: false };
      types.set(owner, type);
      if (!bodies.has(name)) bodies.set(name, body);
      const member = name.slice(owner.length + 1).replace('#ctor', 'new');
      if (!member || /^op_|#/.test(member)) continue;
      type.isEnum = kind === 'F' && (type.isEnum || type.members.size === 0);
      const label = member === 'new' ? owner.replace(/.*\./, '') : member;
      const signature = kind === 'M' || parameters ? `${label}(${describeParameters(parameters, body)})` : label;
      type.members.set(member, [...(type.members.get(member) ?? []), signature]);
    }
  }
  return { year, types, summaryOf: (name) => summaryIn(bodies.get(name) ?? '') };
};

const describeParameters = (types: string | undefined, body: string): string => {
  const names = [...body.matchAll(/<param name="(\w+)"/g)].map(([, name]) => name);
  return (types?.match(/(?:\{[^}]*\}+|[^,])+/g) ?? [])
    .map((type, index, all) => {
      const plain = type
        .replace(/\w+\.|`\d+/g, '')
        .replaceAll('{', '<')
        .replaceAll('}', '>');
      return [plain.replace(/(.*)@$/, 'out $1'), names.length === all.length ? names[index] : ''].join(' ').trim();
    })
    .join(', ');
};

const summaryIn = (body: string): string | undefined =>
  body
    .match(/<summary>(.*?)<\/summary>/s)?.[1]
    ?.replace(/<\w+ \w+="[^"]*?(\w+)(?:\([^"]*)?"\s*\/>|<[^>]*>/g, '$1')
    .replace(/&(\w+);/g, (entity, name: string) => ENTITIES[name] ?? entity)
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, 400) || undefined;
