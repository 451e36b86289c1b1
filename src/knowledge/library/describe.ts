import type { JsonObject } from '../../platform/json.ts';
import { operationsOf } from '../automation/operations.ts';
import { shorten } from '../shorten.ts';
import type { Library, LibraryModule, LibrarySymbol } from './types.ts';

export type Brief = { name: string; kind: string; signature?: string; summary?: string; automation?: unknown };

const MAX_DOC = 4000;
const MAX_LISTING = 26_000;

/** Empty members are left out. */
export const brief = ({ fullName, kind, signature, doc, marker }: LibrarySymbol): Brief => ({
  name: fullName,
  kind,
  signature: shorten(signature, 1000) || undefined,
  summary: summaryOf(doc),
  automation: marker && 'id' in marker ? { id: marker.id } : undefined,
});

export const describeSymbol = (symbol: LibrarySymbol, library: Library): JsonObject => {
  const members = membersOf(symbol, library.modules.get(symbol.module));
  return {
    ...brief(symbol),
    doc: symbol.doc === summaryOf(symbol.doc) ? undefined : shorten(symbol.doc, MAX_DOC) || undefined,
    import: `from ${symbol.module} import ${symbol.name.split('.')[0]}`,
    members: unlessEmpty(members.map((each) => shorten(shortName(each) + each.signature, 120))),
    automation: operationsOf(library).bySymbol.get(symbol)?.automation,
    note: symbol.module.includes('.forms')
      ? 'Forms wait for a person: use them in ribbon buttons, not in runs.'
      : undefined,
  };
};

/** Members are named as they are within the module, and a class lists its own by name. */
export const describeModule = (module: LibraryModule, library: Library, offset: number): JsonObject => {
  const { name } = module;
  const topLevel = module.symbols.filter((symbol) => !symbol.name.includes('.'));
  const members: JsonObject[] = [];
  let size = 0;
  for (const symbol of topLevel.slice(offset)) {
    const member = {
      ...brief(symbol),
      name: symbol.name,
      members: unlessEmpty(membersOf(symbol, module).map(shortName)),
    };
    size += JSON.stringify(member).length;
    if (size > MAX_LISTING && members.length > 0) break;
    members.push(member);
  }
  const dot = name.lastIndexOf('.');
  const children = [...library.modules.keys()].filter((other) => other.startsWith(`${name}.`));
  const isCut = offset + members.length < topLevel.length;
  return {
    found: true,
    module: name,
    summary: summaryOf(module.doc),
    import: dot < 0 ? `import ${name}` : `from ${name.slice(0, dot)} import ${name.slice(dot + 1)}`,
    submodules: unlessEmpty(
      children.map((child) => child.slice(name.length + 1)).filter((child) => !child.includes('.')),
    ),
    members,
    members_truncated: isCut,
    next_offset: isCut ? offset + members.length : undefined,
  };
};

export const shortName = ({ name }: LibrarySymbol): string => name.slice(name.lastIndexOf('.') + 1);

export const unlessEmpty = (names: string[]): string[] | undefined =>
  names.length > 0 ? names.slice(0, 200) : undefined;

const summaryOf = (doc: string): string | undefined => shorten(doc.split('\n', 1)[0] ?? '', 200) || undefined;

const membersOf = (owner: LibrarySymbol, module: LibraryModule | undefined): LibrarySymbol[] => {
  if (owner.kind !== 'class' && owner.kind !== 'object') return [];
  const prefix = `${owner.name}.`;
  return (module?.symbols ?? []).filter(({ name }) => name.startsWith(prefix));
};
