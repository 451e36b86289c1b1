import { createRequire } from 'node:module';
import path from 'node:path';
import type { IfcAPI, Vector } from 'web-ifc';
import { codeCacheFolder, compileModule } from '../../platform/code-cache.ts';
import { packagePath } from '../../platform/paths.ts';

/** An attribute as web-ifc gives it. `typecode` is on values that name their type, such as `IFCLABEL('a')`. */
export type Attribute = null | undefined | Attribute[] | { typecode?: number; value?: Scalar | Attribute[] };
type Scalar = string | number | boolean;

/** Loads web-ifc for this thread. After that, everything that reads IFC is synchronous. */
export const startIfc = async (): Promise<void> => {
  if (library) return;
  const { IfcAPI, LogLevel } = loadLibrary();
  const api = new IfcAPI();
  await api.Init();
  // It logs to stdout, which is for data.
  api.SetLogLevel(LogLevel.LOG_LEVEL_OFF);
  library ??= api;
};

/** Parsing its 6 MB would be a sixth of the host's start, so it goes through the code cache. */
const loadLibrary = (): typeof import('web-ifc') => {
  const require = createRequire(import.meta.url);
  const file = require.resolve('web-ifc');
  const { version } = require(path.join(path.dirname(file), 'package.json'));
  const folder = codeCacheFolder(packagePath('dist'));
  const name = `ifc-${process.versions.node}-${process.arch}-${version}.v8`;
  const { run, save } = compileModule(file, folder && path.join(folder, name));
  const module = { exports: {} };
  run(module, require);
  save?.();
  return module.exports as typeof import('web-ifc');
};

export const webIfc = (): IfcAPI => {
  if (!library) throw new Error('startIfc has not finished');
  return library;
};

/** The parsed file for `source`, or undefined if web-ifc cannot parse it. It stays parsed until `closeStep`. */
export const openStep = (source: Uint8Array): Step | undefined => {
  const api = webIfc();
  try {
    const model = opened.has(source) ? -1 : api.OpenModel(source, { TAPE_SIZE: 1 << 23, CIRCLE_SEGMENTS: 16 });
    if (model >= 0) opened.set(source, new Step(api, model));
  } catch {
    // A damaged header makes it throw, and other damage gives -1.
  }
  return opened.get(source);
};

export const closeStep = (source: Uint8Array): void => {
  const step = opened.get(source);
  opened.delete(source);
  step?.api.CloseModel(step.model);
};

export class Step {
  readonly api: IfcAPI;
  readonly model: number;
  readonly #names = new Map<number, string>();

  constructor(api: IfcAPI, model: number) {
    this.api = api;
    this.model = model;
  }

  /** Undefined for a reference that leads nowhere. */
  line(id: number | undefined): Line | undefined {
    if (id === undefined) return undefined;
    const raw = this.api.GetRawLineData(this.model, id);
    return raw?.arguments && new Line(this, id, this.nameOf(raw.type), raw.arguments);
  }

  /** The lines of an entity and its subtypes, in order. */
  ids(entity: string): number[] {
    const code = this.api.GetTypeCodeFromName(entity.toUpperCase());
    return drain(this.api.GetLineIDsWithType(this.model, code, true)).sort((a, b) => a - b);
  }

  *lines(entity: string): Generator<Line> {
    for (const id of this.ids(entity)) {
      const line = this.line(id);
      if (line) yield line;
    }
  }

  get lineCount(): number {
    const lines = this.api.GetAllLines(this.model);
    const count = lines.size();
    free(lines);
    return count;
  }

  nameOf(code: number): string {
    const name = this.#names.get(code) ?? this.api.GetNameFromTypeCode(code);
    this.#names.set(code, name);
    return name;
  }
}

/** One entity. Attributes are taken by position, which the three schemas share for all that is read here. */
export class Line {
  readonly step: Step;
  readonly id: number;
  readonly entity: string;
  readonly attributes: Attribute[];

  constructor(step: Step, id: number, entity: string, attributes: Attribute[]) {
    this.step = step;
    this.id = id;
    this.entity = entity;
    this.attributes = attributes;
  }

  /** A string or an enumeration's name. Empty is undefined. */
  text(index: number): string | undefined {
    const value = scalar(this.attributes.at(index));
    return typeof value === 'string' && value ? value : undefined;
  }

  /** A number, or the id that a reference holds. */
  number(index: number): number | undefined {
    return numeric(this.attributes.at(index));
  }

  /** The same for a list. A single value is a list of one. */
  numbers(index: number): number[] {
    return members(this.attributes.at(index)).flatMap((member) => numeric(member) ?? []);
  }

  follow(index: number): Line | undefined {
    return this.step.line(this.number(index));
  }

  followAll(index: number): Line[] {
    return this.numbers(index).flatMap((id) => this.step.line(id) ?? []);
  }
}

export const scalar = (attribute: Attribute): Scalar | undefined =>
  !attribute || Array.isArray(attribute) || Array.isArray(attribute.value) ? undefined : attribute.value;

export const numeric = (attribute: Attribute): number | undefined => {
  const value = Number(scalar(attribute));
  return Number.isFinite(value) ? value : undefined;
};

export const members = (attribute: Attribute): Attribute[] => {
  if (!attribute || Array.isArray(attribute)) return attribute ?? [];
  return Array.isArray(attribute.value) ? attribute.value : [attribute];
};

/** The items of a vector, whose WebAssembly memory is freed. */
export const drain = <T>(vector: Vector<T>): T[] => {
  const items = Array.from({ length: vector.size() }, (_, index) => vector.get(index));
  free(vector);
  return items;
};

const free = (vector: object): void => {
  if ('delete' in vector && typeof vector.delete === 'function') vector.delete();
};

let library: IfcAPI | undefined;
const opened = new WeakMap<Uint8Array, Step>();
