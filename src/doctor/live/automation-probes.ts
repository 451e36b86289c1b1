// The scripts of `run_automation`, each built by that tool's own code.
import * as z from 'zod';
import { planAutomation } from '../../knowledge/automation/plan.ts';
import { cloneOf } from '../../knowledge/loaded-clone.ts';
import { asFailure } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/json.ts';
import { type Bench, conform, needsModel, type Probe, Skip, succeeded, tryRun } from './probe.ts';

const near = (wanted: number): z.ZodType =>
  z.number().refine((value) => Math.abs(value - wanted) < 1e-6, `not ${wanted}`);

const element = z.object({ id: z.union([z.int(), z.bigint()]), class: z.string() });

const needsLevel = (bench: Bench): string | false =>
  needsModel(bench) || (!bench.context.levels?.length && 'the model has no level');

const automation = (
  id: string,
  inputs: (bench: Bench) => JsonObject,
  result: z.ZodType,
  skip?: Probe['skip'],
): Probe => ({
  name: `automation: ${id}`,
  tool: 'run_automation',
  skip,
  attempt: async (bench): Promise<void> => {
    const plan = await planAutomation(id, inputs(bench), cloneOf(bench.target.host)).catch((error: unknown) => {
      throw new Skip(`the clone does not offer it (${asFailure(error).type})`);
    });
    conform(result, succeeded(await tryRun(bench, plan)).result);
  },
});

export const AUTOMATION_PROBES: Probe[] = [
  automation('pyrevit.units.parse-length', () => ({ value: '914.4mm' }), z.object({ value: near(3) })),
  automation('pyrevit.units.parse-slope', () => ({ value: '1:4' }), z.object({ value: near(0.25) })),
  automation(
    'pyrevit.levels.resolve',
    ({ context }) => ({ name: context.levels?.[0]?.name }),
    z.object({ level: element }),
    needsLevel,
  ),
  automation(
    'pyrevit.elements.by-category',
    () => ({ categories: ['OST_Levels', 'OST_NoSuchCategory'], limit: 1 }),
    z.object({ elements: z.tuple([element]), total: z.int().positive(), unknown_categories: z.tuple([z.string()]) }),
    needsLevel,
  ),
  // Stands for every marked operation: they share one script.
  automation(
    'pyrevit.elements.name',
    ({ context }) => ({ element: context.levels?.[0]?.id }),
    z.object({ value: z.string() }),
    needsLevel,
  ),
];
