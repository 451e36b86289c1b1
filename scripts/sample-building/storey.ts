import type { Kind } from './catalogue.ts';
import { quote, type Triple, type Value, type Writer } from './writer.ts';

type Wall = { line: string; placement: string; kind: Kind };
export type Insert = { kind: Kind; at: number; sill?: number; mark?: string; isFlipped?: boolean };
type Place = [x: number, y: number];
type Shared = { out: Writer; body: string; axis: string; nextTag: () => number };

/** Writes the things on one level, in millimetres from `placement`. */
export class Storey {
  readonly elements: string[] = [];
  readonly rooms: string[] = [];
  readonly #shared: Shared;
  readonly #out: Writer;
  readonly #placement: string;

  constructor(shared: Shared, placement: string) {
    this.#shared = shared;
    this.#out = shared.out;
    this.#placement = placement;
  }

  wall(kind: Kind, [x, y]: Place, end: Place, height: number, inserts: Insert[] = []): void {
    const out = this.#out;
    const length = Math.hypot(end[0] - x, end[1] - y);
    const placement = out.place(this.#placement, [x, y, 0], [(end[0] - x) / length, (end[1] - y) / length, 0]);
    const line = out.polyline([
      [0, 0],
      [length, 0],
    ]);
    const axis = out.add('SHAPEREPRESENTATION', this.#shared.axis, "'Axis'", "'Curve2D'", [line]);
    const shape = this.#shape(out.box([0, -kind.width / 2, 0], [length, kind.width, height]), 'SweptSolid', axis);
    const wall = this.#element('WALL', kind, placement, shape, '.STANDARD.');
    const area = inserts.reduce((left, { kind: insert }) => left - insert.width * insert.height, length * height) / 1e6;
    this.#quantities(wall, 'Wall', [
      ['LENGTH', 'Height', height],
      ['AREA', 'NetSideArea', area],
      ['VOLUME', 'NetVolume', (area * kind.width) / 1e3],
    ]);
    this.#describe(wall, out.propertySet('Constraints', { Structural: kind.width > 100, 'Room Bounding': true }));
    for (const insert of inserts) this.#insert({ line: wall, placement, kind }, insert);
  }

  /** `hole` is a corner and a size. */
  slab(entity: 'SLAB' | 'ROOF', kind: Kind, corner: Triple, [width, depth]: Place, hole?: [Place, Place]): void {
    const out = this.#out;
    const placement = out.place(this.#placement, [0, 0, corner[2]]);
    const shape = this.#shape(out.box([corner[0], corner[1], 0], [width, depth, kind.width]));
    const slab = this.#element(entity, kind, placement, shape, entity === 'SLAB' ? '.FLOOR.' : '.FLAT_ROOF.');
    const area = (width * depth - (hole ? hole[1][0] * hole[1][1] : 0)) / 1e6;
    this.#quantities(slab, entity === 'SLAB' ? 'Slab' : 'Roof', [
      ['AREA', 'NetArea', area],
      ['VOLUME', 'NetVolume', (area * kind.width) / 1e3],
    ]);
    if (hole) this.#opening(slab, out.place(placement, [...hole[0], -100]), [...hole[1], kind.width + 200]);
  }

  /** A straight flight that climbs northwards from `start`. */
  stair(kind: Kind, start: Place, rise: number): void {
    const out = this.#out;
    const [steps, going] = [18, 230];
    const treads = Array.from({ length: steps }, (_, step) =>
      [step, step + 1].map((tread) => [tread * going, Math.round(((step + 1) * rise) / steps)]),
    );
    const outline = out.polyline([[0, 0], ...treads.flat(), [steps * going, rise - 350], [going, 0], [0, 0]]);
    const profile = out.share('ARBITRARYCLOSEDPROFILEDEF', '.AREA.', '$', outline);
    const shape = this.#shape(out.extrude(profile, out.axes([0, 0, 0], [0, 1, 0], [1, 0, 0]), 1200));
    this.#element('STAIR', kind, out.place(this.#placement, [...start, 0]), shape, '.STRAIGHT_RUN_STAIR.');
  }

  room(number: string, name: string, department: string, corner: Place, size: Triple): void {
    const out = this.#out;
    const [placement, shape] = [out.place(this.#placement, [...corner, 0]), this.#shape(out.box([0, 0, 0], size))];
    const room = out.root('SPACE', number, '$', placement, shape, quote(name), '.ELEMENT.', '.INTERNAL.', '$');
    this.#describe(room, out.propertySet('Identity Data', { Department: department }));
    this.rooms.push(room);
  }

  #insert(wall: Wall, { kind, at, sill = 0, mark, isFlipped }: Insert): void {
    const out = this.#out;
    const left = at - kind.width / 2;
    const reach = wall.kind.width / 2 + 100;
    const opening = this.#opening(wall.line, out.place(wall.placement, [left, -reach, sill]), [
      kind.width,
      2 * reach,
      kind.height,
    ]);
    const placement = isFlipped
      ? out.place(wall.placement, [left + kind.width, 0, sill], [-1, 0, 0])
      : out.place(wall.placement, [left, 0, sill]);
    const unmoved = out.share(
      'CARTESIANTRANSFORMATIONOPERATOR3D',
      '$',
      '$',
      out.share('CARTESIANPOINT', [0, 0, 0]),
      1,
      '$',
    );
    const shape = this.#shape(out.add('MAPPEDITEM', kind.shape, unmoved), 'MappedRepresentation');
    const entity = sill > 0 ? 'WINDOW' : 'DOOR';
    const filling = this.#element(entity, kind, placement, shape, kind.height, kind.width, `.${entity}.`, '$', '$');
    out.root('RELFILLSELEMENT', undefined, opening, filling);
    if (mark) this.#describe(filling, out.propertySet('Identity Data', { Mark: mark }));
  }

  #opening(host: string, placement: string, size: Triple): string {
    const shape = this.#shape(this.#out.box([0, 0, 0], size));
    const opening = this.#out.root('OPENINGELEMENT', undefined, '$', placement, shape, '$', '.OPENING.');
    this.#out.root('RELVOIDSELEMENT', undefined, host, opening);
    return opening;
  }

  #element(entity: string, kind: Kind, placement: string, shape: string, ...rest: Value[]): string {
    const tag = this.#shared.nextTag();
    const line = this.#out.root(entity, `${kind.name}:${tag}`, '$', placement, shape, quote(String(tag)), ...rest);
    kind.instances.push(line);
    this.elements.push(line);
    return line;
  }

  #shape(item: string, form = 'SweptSolid', ...others: string[]): string {
    const body = this.#out.add('SHAPEREPRESENTATION', this.#shared.body, "'Body'", quote(form), [item]);
    return this.#out.add('PRODUCTDEFINITIONSHAPE', '$', '$', [...others, body]);
  }

  #quantities(element: string, of: string, quantities: [string, string, number][]): void {
    const lines = quantities.map(([kind, name, value]) =>
      this.#out.add(`QUANTITY${kind}`, quote(name), '$', '$', value, '$'),
    );
    this.#describe(element, this.#out.root('ELEMENTQUANTITY', `Qto_${of}BaseQuantities`, '$', lines));
  }

  #describe(element: string, set: string): void {
    this.#out.root('RELDEFINESBYPROPERTIES', undefined, [element], set);
  }
}
