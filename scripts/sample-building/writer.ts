import { createHash } from 'node:crypto';

/** Text is written as it is, so strings go through `quote`. Numbers are reals, and lists are arrays. */
export type Value = string | number | Value[];
export type Triple = [number, number, number];

export const quote = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** Writes the lines of an IFC4 file. Each method gives back the reference to its line. */
export class Writer {
  readonly #lines: string[] = [];
  readonly #shared = new Map<string, string>();

  add(entity: string, ...values: Value[]): string {
    const reference = `#${this.#lines.length + 1}`;
    this.#lines.push(`${reference}=IFC${entity}${format(values)};`);
    return reference;
  }

  /** The same, but equal lines are written once. */
  share(entity: string, ...values: Value[]): string {
    const key = entity + format(values);
    const reference = this.#shared.get(key) ?? this.add(entity, ...values);
    this.#shared.set(key, reference);
    return reference;
  }

  /** A line that begins with a GlobalId, which is the same on every run. */
  root(entity: string, name: string | undefined, ...values: Value[]): string {
    const digest = createHash('sha256').update(`sample ${this.#lines.length}`).digest('base64url');
    const guid = `${this.#lines.length % 4}${digest.slice(0, 21).replaceAll('-', '$')}`;
    return this.add(entity, quote(guid), '$', name ? quote(name) : '$', '$', ...values);
  }

  axes(origin: Triple, x?: Triple, z?: Triple): string {
    const directions = x ? [this.share('DIRECTION', z ?? [0, 0, 1]), this.share('DIRECTION', x)] : ['$', '$'];
    return this.share('AXIS2PLACEMENT3D', this.share('CARTESIANPOINT', origin), ...directions);
  }

  place(parent: string, origin: Triple, x?: Triple): string {
    return this.add('LOCALPLACEMENT', parent, this.axes(origin, x));
  }

  polyline(points: number[][]): string {
    return this.share(
      'POLYLINE',
      points.map((point) => this.share('CARTESIANPOINT', point)),
    );
  }

  extrude(profile: string, axes: string, depth: number): string {
    return this.add('EXTRUDEDAREASOLID', profile, axes, this.share('DIRECTION', [0, 0, 1]), depth);
  }

  box(corner: Triple, [width, depth, height]: Triple): string {
    const centre = this.share('AXIS2PLACEMENT2D', this.share('CARTESIANPOINT', [width / 2, depth / 2]), '$');
    return this.extrude(
      this.share('RECTANGLEPROFILEDEF', '.AREA.', '$', centre, width, depth),
      this.axes(corner),
      height,
    );
  }

  propertySet(name: string, properties: Record<string, string | boolean>): string {
    const lines = Object.entries(properties).map(([key, value]) => {
      const typed = typeof value === 'string' ? `IFCLABEL(${quote(value)})` : `IFCBOOLEAN(.${value ? 'T' : 'F'}.)`;
      return this.share('PROPERTYSINGLEVALUE', quote(key), '$', typed, '$');
    });
    return this.root('PROPERTYSET', name, lines);
  }

  toString(): string {
    const header = [
      "FILE_DESCRIPTION(('ViewDefinition [DesignTransferView]'),'2;1');",
      "FILE_NAME('sample-building.ifc','2026-01-01T00:00:00',(''),(''),'sample-building','sample-building','');",
      "FILE_SCHEMA(('IFC4'));",
    ];
    const start = ['ISO-10303-21;', 'HEADER;', ...header, 'ENDSEC;', 'DATA;'];
    return [...start, ...this.#lines, 'ENDSEC;', 'END-ISO-10303-21;', ''].join('\n');
  }
}

const format = (value: Value): string => {
  if (Array.isArray(value)) return `(${value.map(format).join(',')})`;
  if (typeof value === 'string') return value;
  return Number.isInteger(value) ? `${value}.` : String(Number(value.toFixed(6)));
};
