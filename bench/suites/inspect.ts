import { existsSync } from 'node:fs';
import { sampleBuilding } from '../../scripts/sample-building/building.ts';
import { cliPath, packagePath } from '../../src/platform/paths.ts';
import { startPractice } from '../../test/support/practice.ts';
import { type Figure, sideBySide, time } from '../measure.ts';
import { rawMcp } from '../processes.ts';

const DOORS = `doors = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Doors).WhereElementIsNotElementType()
result = list(doors.ToElementIds())[:50]`;

export const measure = async (sandbox): Promise<Figure[]> => {
  const duplex = packagePath('..', 'shared', 'models', 'duplex.ifc');
  const models = {
    'a generated model': sandbox.write('large.ifc', sampleBuilding(2000)),
    ...(existsSync(duplex) && { 'duplex.ifc': duplex }),
  };
  const figures: Figure[] = [];
  for (const [name, model] of Object.entries(models)) {
    const host = await startPractice(sandbox, { models: [model] });
    const server = rawMcp(sandbox, [cliPath(), 'mcp', '--revit=practice']);
    await server.ready;
    const ids = await host.query(DOORS);
    const { text } = (await server.call('inspect_elements', { ids })).content[0];
    const ours = JSON.parse(text).result_page?.total_length ?? text.length;
    const baseline = JSON.stringify(await host.call('inspect_elements', { ids })).length;
    const feature = `\`inspect_elements\` on ${ids.length} doors of ${name}`;
    figures.push({ feature, via: 'MCP', ours, unit: 'chars', baseline, baselineName: "the host's answer", limit: 0.5 });

    for (const [label, tool, method, params] of [
      ['The same, in time', 'inspect_elements', 'inspect_elements', { ids }],
      [`\`capture_view\` in 3D of ${name}`, 'capture_view', 'capture', { view: '3d' }],
    ]) {
      const [through, direct] = await sideBySide(
        5,
        () => time(() => server.call(tool, params)),
        () => time(() => host.call(method, params)),
      );
      figures.push({
        feature: label,
        via: 'MCP',
        ours: through,
        unit: 'ms',
        baseline: direct,
        baselineName: 'the bare pipe',
      });
    }
    await Promise.all([server.close(), host.stop()]);
  }
  return figures;
};
