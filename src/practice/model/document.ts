import type { Shapes } from '../ifc/shapes.ts';
import type { ModelData, ParameterValue } from './data.ts';
import { type ModelElement, slotOf } from './element.ts';
import { RevitError } from './errors.ts';
import type { Notes } from './notes.ts';
import { ElementStore, type Indexer, type Journal } from './store.ts';

/** An open transaction, sub-transaction or group. The guard's own group is the outermost. */
export type Scope = { handle: number; kind: 'group' | 'transaction' | 'sub'; name: string; journal: Journal };

/** `owned` are the elements that the user made or has borrowed. A detached copy has no central model to borrow from. */
export type Sharing = { isDetached: boolean; owned: Set<number> };

export class Document {
  readonly key: string;
  readonly data: ModelData;
  readonly shapes: Shapes;
  readonly elements: ElementStore;
  readonly notes: Notes;
  readonly scopes: Scope[] = [];
  /** Undefined for a background document, which has no window. */
  activeViewId: number | undefined;
  selection: number[] = [];
  /** How many kept runs are in it. */
  keptRuns = 0;
  /** True while `DocumentChanged` handlers run. */
  isNotifying = false;
  /** Undefined unless it is workshared. */
  sharing: Sharing | undefined;

  constructor(key: string, data: ModelData, shapes: Shapes, invented: ModelElement[], notes: Notes) {
    this.notes = notes;
    this.key = key;
    this.data = data;
    this.shapes = shapes;
    this.elements = new ElementStore([...data.elements, ...invented]);
  }

  get title(): string {
    return this.data.title;
  }

  get isModifiable(): boolean {
    return this.scopes.some((scope) => scope.kind === 'transaction');
  }

  get isModified(): boolean {
    return (
      this.keptRuns > 0 || Boolean(this.sharing?.owned.size) || this.scopes.some((scope) => scope.journal.size > 0)
    );
  }

  /** The journal that edits go to. Throws as Revit does when no transaction is open. */
  get journal(): Journal {
    const scope = this.scopes.at(-1);
    if (scope && scope.kind !== 'group') return scope.journal;
    throw new RevitError('ModificationOutsideTransaction', 'Attempt to modify the model outside of transaction.');
  }

  requireTransaction(): void {
    void this.journal;
  }

  update(id: number, change: (element: ModelElement) => void): void {
    this.elements.update(this.journal, id, change);
  }

  add(element: ModelElement): number {
    this.elements.add(this.journal, element);
    return element.id;
  }

  /** Whether it came from the file. */
  isLoaded({ id }: ModelElement): boolean {
    return id <= (this.data.elements.at(-1)?.id ?? 0);
  }

  /** An element that a script named in an argument. */
  argument(id: number, name: string): ModelElement {
    const element = this.elements.get(id);
    if (!element) throw new RevitError('Argument', `The element ${name} (${id}) does not exist in the document.`);
    return element;
  }

  /** The elements that cannot exist without this one: its parts, what it hosts or carries, or its instances. */
  dependentsOf(id: number): ModelElement[] {
    const parts = this.shapes.parts(id).flatMap((part) => this.elements.get(part) ?? []);
    return [...new Set([...this.elements.find(ownersOf, id), ...parts])];
  }

  /** A parameter's value. A size that the file does not state is measured from the geometry. */
  value(element: ModelElement, slot: number | undefined): ParameterValue {
    const [stated = null, definition] = [element.values[slot ?? -1], element.parameters[slot ?? -1]];
    const builtIn = definition?.storage === 'Double' && definition.builtIn?.[0];
    if (!builtIn) return stated;
    if (builtIn.startsWith('HOST_') && this.elements.get(element.typeId)?.shape === 'unknown') return null;
    return stated ?? (element.shape ? null : (this.shapes.measure(element.id, builtIn) ?? null));
  }

  measure(element: ModelElement, builtIn: string): number | undefined {
    const value = this.value(element, slotOf(element, builtIn));
    return typeof value === 'number' ? value : undefined;
  }

  ofClass(className: string): ModelElement[] {
    return this.elements.find(classOf, className);
  }

  /** An element of that class that a script named in an argument. */
  ofKind(id: number, className: string): ModelElement {
    const element = this.elements.get(id);
    if (element?.className !== className) throw new RevitError('Argument', `${id} is not the id of a ${className}.`);
    return element;
  }

  /** Whether a wall was added, deleted, moved or reshaped since the file was loaded. */
  get haveWallsChanged(): boolean {
    const loaded = this.data.elements.filter(({ className }) => className === 'Wall');
    const walls = this.ofClass('Wall');
    return walls.length !== loaded.length || walls.some(({ pose, shape }) => pose ?? shape);
  }

  selectedIds(): number[] {
    return this.selection.filter((id) => this.elements.get(id));
  }
}

const ownersOf: Indexer = ({ hostId, levelId, typeId, familyId, ownerViewId, subjectId, view }) => [
  hostId,
  levelId,
  typeId,
  familyId,
  ownerViewId,
  subjectId,
  view?.levelId,
  view?.primaryId,
];

const classOf: Indexer = ({ className }) => [className];
