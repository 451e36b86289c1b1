import type { Library, LibrarySymbol, Marker } from '../library/types.ts';
import { WIRED, type WiredOperation } from './wired.ts';

/** A marker as agents see it. */
export type Automation = Omit<Marker, 'inputs'> & { invocable: boolean; inputs?: WiredOperation['inputs'] };

/** `symbol` is missing when a hand-wired operation has no marker in this clone. */
export type Operation = { name: string; automation: Automation; symbol?: LibrarySymbol; marker?: Marker };

export type Operations = {
  /** By lower-case id, in order. */
  byId: Map<string, Operation>;
  bySymbol: Map<LibrarySymbol | undefined, Operation>;
  skipped: { name: string; reason: string }[];
};

/** The library's marked operations and the hand-wired ones. An id used twice names nothing, so both are left out. */
export const operationsOf = (library: Library): Operations => {
  const known = cache.get(library) ?? collect(library);
  cache.set(library, known);
  return known;
};

const cache = new WeakMap<Library, Operations>();

const collect = (library: Library): Operations => {
  const skipped = [...library.skipped];
  const claims = new Map<string, Operation[]>();
  for (const symbol of library.symbols) {
    const { marker, fullName: name } = symbol;
    if (marker && 'problem' in marker) skipped.push({ name, reason: marker.problem });
    else if (marker) {
      const id = marker.id.toLowerCase();
      const automation = { ...marker, invocable: isInvocable(symbol, marker) };
      claims.set(id, [...(claims.get(id) ?? []), { name, automation, symbol, marker }]);
    }
  }
  const byId = new Map<string, Operation>();
  for (const [id, [first, ...others]] of claims) {
    if (!first) continue;
    if (others.length === 0) byId.set(id, first);
    else
      skipped.push(...[first, ...others].map(({ name }) => ({ name, reason: `The id ${id} is used more than once.` })));
  }
  for (const wired of WIRED) {
    const marked = byId.get(wired.id) ?? { name: wired.name, automation: unmarked(wired) };
    byId.set(wired.id, { ...marked, automation: { ...marked.automation, invocable: true, inputs: wired.inputs } });
  }
  const sorted = [...byId].sort(([a], [b]) => (a < b ? -1 : 1));
  return { byId: new Map(sorted), bySymbol: new Map(sorted.map(([, each]) => [each.symbol, each])), skipped };
};

const isInvocable = ({ kind, module }: LibrarySymbol, { inputs, mode, transaction }: Marker): boolean =>
  kind === 'function' && module.includes('.') && !!inputs && ['query', 'pure'].includes(mode) && transaction === 'none';

const unmarked = ({ id, plain_english, needsDocument }: WiredOperation): Omit<Automation, 'invocable'> => ({
  id,
  plain_english,
  ...(needsDocument
    ? { mode: 'query', effects: ['model.read'], context: 'document' }
    : { mode: 'pure', effects: [], context: 'none' }),
  transaction: 'none',
});
