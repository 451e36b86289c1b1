import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { packagePath } from '../../platform/paths.ts';

/** A parameter's value, in the project's units. */
export type Value = z.infer<typeof valueSchema>;

export const valueSchema = z.union([z.string(), z.number(), z.boolean(), z.null()]);

export const idSchema = z.union([z.number(), z.bigint()]);

export const typeSchema = z.object({
  id: idSchema,
  uid: z.string(),
  family: z.string().nullable(),
  name: z.string().nullable(),
  instances: z.number(),
});

/** Our fixed Python for one job, as an ordinary script. The files are joined, so the import between them is left out. */
export const fixedScript = (job: 'export' | 'plan' | 'apply'): string =>
  [read('reading'), read(job).replace(/^from \.reading import .*\n/m, ''), 'result = main(doc, uidoc, inputs)\n'].join(
    '\n\n',
  );

const read = (name: string): string =>
  readFileSync(packagePath('src', 'workflows', 'parameters', 'python', `${name}.py`), 'utf8').replaceAll('\r\n', '\n');
