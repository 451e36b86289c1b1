import { describe, expect, test } from 'vitest';
import { installRevitDocs } from '../../support/revit-docs.ts';
import { py, sharedHost } from '../support.ts';

describe('with no Revit installed', () => {
  const host = sharedHost();

  test.each(['walls[0].CrossSection', 'walls[0].Nonsense', 'BIP.WALL_CROSS_SECTION', 'DB.Toposolid.Create'])(
    '%s is not simulated, and the host does not claim to know more',
    async (line) => {
      expect((await host.run(py`${line}`)).error).toMatchObject({
        type: 'NotSimulatedError',
        message: expect.stringContaining('cannot tell whether Revit has'),
      });
    },
  );

  test('probing is silent only where the answer is certain', async () => {
    const certain = py`result = [hasattr(walls[0], 'Symbol'), hasattr(walls[0].Location, 'Point'), hasattr(BIC, 'OST_Door')]`;
    expect(await host.run(certain)).toMatchObject({ result: [false, false, false], warnings: [] });
    const { warnings } = await host.run(py`getattr(walls[0], 'CrossSection', None)`);
    expect(warnings).toEqual([expect.stringContaining('Wall.CrossSection')]);
  });

  test('an unknown type can be imported, and an unknown category searched, with a warning', async () => {
    const script = py`
      from Autodesk.Revit.DB import Toposolid
      result = [isinstance(walls[0], Toposolid), len(placed(BIC.OST_BridgeCables))]`;
    const { result, warnings } = await host.run(script);
    expect(result).toEqual([false, 0]);
    expect(warnings.join()).toMatch(/Toposolid.*OST_BridgeCables/);
  });
});

describe("with Revit's documentation", () => {
  const host = sharedHost((sandbox) => ({
    env: installRevitDocs(sandbox, '2026') && installRevitDocs(sandbox, '2024'),
    flags: ['--year=2024'],
  }));

  test.each([
    ["getattr(walls[0], 'CrossSection', None)", 'NotSimulatedError', 'which is in Revit 2024'],
    ['walls[0].GetEntitySchemaGuids()', 'NotSimulatedError', 'which is in Revit 2024'],
    ['walls[0].get_Parameter(BIP.WALL_CROSS_SECTION)', 'NotSimulatedError', 'WALL_CROSS_SECTION'],
    ['walls[0].Nonsense', 'AttributeError', 'documentation of Revit 2024'],
    ['BIP.WALL_NONSENSE', 'AttributeError', 'documentation of Revit 2024'],
    ['from Autodesk.Revit.DB import Nonsense', 'ImportError', 'Nonsense'],
  ])('%s is told apart', async (line, type, message) => {
    expect((await host.run(py`${line}`)).error).toMatchObject({ type, message: expect.stringContaining(message) });
  });

  test.each([
    ['wall', { summary: 'A HostObject that stands & divides.', not_simulated: ['CrossSection'] }],
    ['Wall.crosssection', { found: true, simulated: false, summary: 'How it leans.' }],
    ['Toposolid.new', { members: ['Toposolid(out Double)'] }],
    ['Wall.Nonsense', { found: false, message: 'The documentation of Revit 2024 lists no Wall.Nonsense.' }],
  ])('lookup_api answers %s', async (name, expected) => {
    expect(await host.call('lookup_api', { name })).toMatchObject(expected);
  });

  test('a year that is not installed is refused, with those that are', async () => {
    const env = installRevitDocs(host.sandbox);
    const { stderr } = await host.sandbox.start(['practice', '--year=2019'], { env }).ended;
    expect(stderr).toContain('found: 2026, 2024');
  });
});
