import { ELEMENTS_PER_BLOCK, STOREY_HEIGHT, writeBlock } from './block.ts';
import { writeCatalogue } from './catalogue.ts';
import { Storey } from './storey.ts';
import { Writer } from './writer.ts';

/** The text of an IFC file: a three-storey office block, repeated until there are about `elements` elements. */
export const sampleBuilding = (elements = 0): string => {
  const out = new Writer();
  const origin = out.axes([0, 0, 0]);
  const model = out.add('GEOMETRICREPRESENTATIONCONTEXT', '$', "'Model'", '3', 0.01, origin, '$');
  const [body = '', axis = ''] = [
    ["'Body'", '.MODEL_VIEW.'],
    ["'Axis'", '.GRAPH_VIEW.'],
  ].map(([name = '', view = '']) =>
    out.add('GEOMETRICREPRESENTATIONSUBCONTEXT', name, "'Model'", '*', '*', '*', '*', model, '$', view, '$'),
  );
  const units = UNITS.map((unit) => out.add('SIUNIT', '*', ...unit));
  const project = out.root(
    'PROJECT',
    'Sample Building',
    '$',
    '$',
    "'Design'",
    [model],
    out.add('UNITASSIGNMENT', units),
  );
  const ground = out.place('$', [0, 0, 0]);
  const building = out.root('BUILDING', 'Sample Building', '$', ground, '$', '$', '.ELEMENT.', '$', '$', '$');
  out.root('RELAGGREGATES', undefined, project, [building]);
  const kinds = writeCatalogue(out, body);

  const blocks = Math.max(1, Math.round(elements / ELEMENTS_PER_BLOCK));
  const perRow = Math.ceil(Math.sqrt(blocks));
  let tag = 200_000;
  const shared = { out, body, axis, nextTag: (): number => ++tag };
  const levels = [1, 2, 3].map((level) => {
    const elevation = (level - 1) * STOREY_HEIGHT;
    const placement = out.place(ground, [0, 0, elevation]);
    const line = out.root('BUILDINGSTOREY', `Level ${level}`, '$', placement, '$', '$', '.ELEMENT.', elevation);
    const storeys = Array.from({ length: blocks }, (_, block) => {
      const storey = new Storey(
        shared,
        out.place(placement, [(block % perRow) * 28_000, Math.floor(block / perRow) * 21_000, 0]),
      );
      writeBlock(storey, kinds, level, block === 0 ? '' : `${block + 1}-`);
      return storey;
    });
    out.root(
      'RELCONTAINEDINSPATIALSTRUCTURE',
      undefined,
      storeys.flatMap((storey) => storey.elements),
      line,
    );
    out.root(
      'RELAGGREGATES',
      undefined,
      line,
      storeys.flatMap((storey) => storey.rooms),
    );
    return line;
  });
  out.root('RELAGGREGATES', undefined, building, levels);
  for (const { instances, line } of Object.values(kinds)) out.root('RELDEFINESBYTYPE', undefined, instances, line);
  return out.toString();
};

const UNITS = [
  ['.LENGTHUNIT.', '.MILLI.', '.METRE.'],
  ['.AREAUNIT.', '$', '.SQUARE_METRE.'],
  ['.VOLUMEUNIT.', '$', '.CUBIC_METRE.'],
  ['.PLANEANGLEUNIT.', '$', '.RADIAN.'],
];
