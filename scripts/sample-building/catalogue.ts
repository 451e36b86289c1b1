import { quote, type Triple, type Writer } from './writer.ts';

/** A type, in millimetres. `width` is the thickness of a wall or slab. Its instances are gathered in `instances`. */
export type Kind = { name: string; line: string; width: number; height: number; shape: string; instances: string[] };

export type Catalogue = ReturnType<typeof writeCatalogue>;

type Properties = Record<string, string | boolean>;

export const writeCatalogue = (
  out: Writer,
  body: string,
): Record<
  | 'outerWall'
  | 'corridorWall'
  | 'partition'
  | 'floor'
  | 'roof'
  | 'stair'
  | 'door'
  | 'fireDoor'
  | 'entrance'
  | 'window'
  | 'tallWindow',
  Kind
> => {
  let tag = 1000;
  const type = (entity: string, name: string, properties: Properties, maps: string[], ...rest: string[]): Kind => {
    const sets = [out.propertySet('Identity Data', properties)];
    const line = out.root(
      `${entity}TYPE`,
      name,
      '$',
      sets,
      maps.length > 0 ? maps : '$',
      quote(String(++tag)),
      '$',
      ...rest,
    );
    return { name, line, width: 0, height: 0, shape: '', instances: [] };
  };
  const material = (name: string): string => out.share('MATERIAL', quote(name), '$', '$');

  const layered = (entity: string, name: string, properties: Properties, layers: [string, number][]): Kind => {
    const kind = type(entity, name, properties, [], '.NOTDEFINED.');
    const lines = layers.map(([of, width]) => out.add('MATERIALLAYER', material(of), width, '$', '$', '$', '$', '$'));
    out.root('RELASSOCIATESMATERIAL', undefined, [kind.line], out.add('MATERIALLAYERSET', lines, quote(name), '$'));
    return { ...kind, width: layers.reduce((sum, [, width]) => sum + width, 0) };
  };

  const painted = (item: string, color: Triple, transparency = 0): string => {
    const shading = out.share('SURFACESTYLESHADING', out.share('COLOURRGB', '$', ...color), transparency);
    out.add('STYLEDITEM', item, [out.share('SURFACESTYLE', '$', '.BOTH.', [shading])], '$');
    return item;
  };

  const framed = (
    entity: string,
    name: string,
    [width, height]: [number, number],
    leaves: number,
    properties: Properties,
  ): Kind => {
    const isGlazed = entity === 'WINDOW';
    const [bar, sill] = [50, isGlazed ? 50 : 0];
    const frame = [0, width - bar].map((x) => out.box([x, -50, 0], [bar, 100, height]));
    for (const z of isGlazed ? [0, height - bar] : [height - bar])
      frame.push(out.box([bar, -50, z], [width - 2 * bar, 100, bar]));
    const [leaf, thickness] = [(width - 2 * bar) / leaves, isGlazed ? 24 : 44];
    const panels = Array.from({ length: leaves }, (_, index) => {
      const panel = out.box([bar + index * leaf, -thickness / 2, sill], [leaf, thickness, height - bar - sill]);
      return isGlazed ? painted(panel, [0.45, 0.68, 0.85], 0.55) : painted(panel, [0.69, 0.49, 0.29]);
    });
    const items = [...frame.map((item) => painted(item, [0.3, 0.32, 0.35])), ...panels];
    const map = out.add(
      'REPRESENTATIONMAP',
      out.axes([0, 0, 0]),
      out.add('SHAPEREPRESENTATION', body, "'Body'", "'SweptSolid'", items),
    );
    const kind = type(entity, name, properties, [map], `.${entity}.`, '.NOTDEFINED.', '.F.', '$');
    out.root('RELASSOCIATESMATERIAL', undefined, [kind.line], material(isGlazed ? 'Glass' : 'Oak'));
    return { ...kind, width, height, shape: map };
  };

  const inside = (mark: string, rating?: string): Properties => ({
    'Type Mark': mark,
    IsExternal: false,
    ...(rating && { 'Fire Rating': rating }),
  });
  const outside = (mark: string): Properties => ({ 'Type Mark': mark, IsExternal: true });
  const lined = (core: string, width: number): [string, number][] => [
    ['Plasterboard', 15],
    [core, width],
    ['Plasterboard', 15],
  ];
  return {
    outerWall: layered('WALL', 'Basic Wall:Exterior - Brick 300mm', outside('W1'), [
      ['Brick', 100],
      ['Mineral Wool', 85],
      ['Concrete Block', 100],
      ['Plasterboard', 15],
    ]),
    corridorWall: layered(
      'WALL',
      'Basic Wall:Interior - Block 150mm',
      inside('W2', '60 min'),
      lined('Concrete Block', 120),
    ),
    partition: layered('WALL', 'Basic Wall:Interior - Partition 100mm', inside('W3'), lined('Metal Stud', 70)),
    floor: layered('SLAB', 'Floor:Concrete 250mm', inside('F1'), [
      ['Screed', 50],
      ['Concrete', 200],
    ]),
    roof: layered('ROOF', 'Basic Roof:Flat 350mm', outside('R1'), [
      ['Mineral Wool', 150],
      ['Concrete', 200],
    ]),
    stair: type('STAIR', 'Cast-In-Place Stair:Concrete 1200mm', inside('S1'), [], '.STRAIGHT_RUN_STAIR.'),
    door: framed('DOOR', 'Single-Flush:900 x 2100mm', [900, 2100], 1, inside('D1')),
    fireDoor: framed('DOOR', 'Single-Flush:1000 x 2100mm Fire', [1000, 2100], 1, inside('D2', '30 min')),
    entrance: framed('DOOR', 'Double-Flush:1600 x 2300mm', [1600, 2300], 2, outside('D3')),
    window: framed('WINDOW', 'Fixed:1500 x 1500mm', [1500, 1500], 2, outside('G1')),
    tallWindow: framed('WINDOW', 'Fixed:1200 x 2100mm', [1200, 2100], 1, outside('G2')),
  };
};
