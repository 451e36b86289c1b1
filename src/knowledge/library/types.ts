export type InputType = 'string' | 'number' | 'integer' | 'boolean' | 'element' | 'scalar';

export type DeclaredInput = { name: string; type: InputType; required: boolean };

export type Marker = {
  id: string;
  plain_english: string;
  mode: string;
  effects: string[];
  context: string;
  transaction: string;
  inputs?: DeclaredInput[];
};

export type Definition = {
  /** Within its module, such as `Collector.get_first`. */
  name: string;
  kind: 'class' | 'function' | 'method' | 'property' | 'object';
  signature: string;
  doc: string;
  marker?: Marker | { problem: string };
};

/** What is kept of one Python file. This is the format of the disk cache. */
export type Outline = {
  doc: string;
  definitions: Definition[];
  imports: { from: string; names: string[] }[];
  /** Its `__all__`. */
  all?: string[];
};

export type LibrarySymbol = Definition & {
  /** The public module to import it from. */
  module: string;
  fullName: string;
};

export type LibraryModule = {
  name: string;
  doc: string;
  /** Its own symbols, and for a package those that it takes from its submodules. */
  symbols: LibrarySymbol[];
};

export type Library = {
  modules: Map<string, LibraryModule>;
  symbols: LibrarySymbol[];
  /** Files that could not be read. */
  skipped: { name: string; reason: string }[];
};
