import type { Definition, Library, LibraryModule, LibrarySymbol, Outline } from './types.ts';

/** Joins the outlines of files, keyed by paths such as `rpw/db/__init__.py`, into modules as a script sees them. */
export const linkLibrary = (outlines: Map<string, Outline>): Omit<Library, 'skipped'> => {
  const files = new Map([...outlines].map(([file, outline]) => [moduleName(file), outline]));
  const linked = new Map<string, LibraryModule>();

  const link = (name: string, outline: Outline): LibraryModule => {
    const known = linked.get(name);
    if (known) return known;
    const own = outline.definitions.map((each) => place(each, name));
    const taken = new Map<string, LibrarySymbol>();
    for (const { from, names } of outline.imports) {
      const sourceName = from.startsWith('.') ? name + from : from;
      const source = sourceName.startsWith(`${name}.`) ? files.get(sourceName) : undefined;
      for (const symbol of source ? link(sourceName, source).symbols : []) {
        const [head = ''] = symbol.name.split('.', 1);
        const isTaken = names.includes(head) || (names.includes('*') && (source?.all?.includes(head) ?? true));
        // pyrevit.forms has a real backend and one of undocumented stubs.
        if (!isTaken || symbol.doc.length <= (taken.get(symbol.name)?.doc.length ?? -1)) continue;
        taken.set(symbol.name, isPrivate(symbol.module) ? place(symbol, name) : symbol);
      }
    }
    for (const symbol of taken.size > 0 ? own : []) taken.delete(symbol.name);
    const module = { name, doc: outline.doc, symbols: [...own, ...taken.values()] };
    linked.set(name, module);
    return module;
  };

  const modules = [...files].filter(([name]) => !isPrivate(name)).map(([name, outline]) => link(name, outline));
  return {
    modules: new Map(modules.map((module) => [module.name, module])),
    symbols: modules.flatMap(({ name, symbols }) => symbols.filter((symbol) => symbol.module === name)),
  };
};

const place = ({ name, kind, signature, doc, marker }: Definition, module: string): LibrarySymbol => ({
  name,
  kind,
  signature,
  doc,
  marker,
  module,
  fullName: `${module}.${name}`,
});

const moduleName = (file: string): string => file.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');

const isPrivate = (module: string): boolean => module.includes('._');
