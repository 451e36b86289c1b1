// What we assume of the host's replies. Unlike the schemas that read replies for use, these forgive nothing.
import * as z from 'zod';

const id = z.union([z.int(), z.bigint()]);
const name = z.string().nullable();
const view = z.object({ id: id.optional(), name: z.string(), type: z.string() });
const engine = z.object({ available: z.boolean(), implementation: z.string(), python: name });

export const session = z.object({ state: z.enum(['inactive', 'active', 'paused']), id: name });

export const pong = z.object({
  pong: z.literal(true),
  pid: z.int(),
  pipe: z.string(),
  revit_version: z.string(),
  session: session.optional(),
});

export const context = z.object({
  revit: z.object({ version: z.string(), build: z.string(), language: z.string() }),
  pyrevit: z.object({ version: name }),
  agent: z.object({ policy: z.enum(['readonly', 'ask', 'auto']), session: session.optional() }),
  scripting: z.object({
    default_engine: z.enum(['ironpython', 'cpython']),
    default_python: name,
    engines: z.object({ ironpython: engine, cpython: engine }),
  }),
  open_documents: z.array(z.object({ title: z.string(), path: z.string(), active: z.boolean(), linked: z.boolean() })),
  document: z
    .object({
      title: z.string(),
      path: z.string(),
      is_family: z.boolean(),
      is_workshared: z.boolean(),
      is_read_only: z.boolean(),
    })
    .nullable(),
  active_view: view.nullable(),
  selection: z.object({ count: z.int(), ids: z.array(id) }).nullable(),
  levels: z.array(z.object({ id, name: z.string(), elevation_ft: z.number() })).nullable(),
});

export const inspected = z.object({
  document: z.object({ title: z.string(), path: z.string() }),
  elements: z.tuple([
    z.object({
      id,
      found: z.literal(true),
      unique_id: z.string(),
      class: z.string(),
      category: name,
      name,
      link: z.object({ destination: z.literal('element'), ids: z.array(id) }),
      parameters: z.array(
        z.object({
          name: z.string(),
          storage: z.enum(['Double', 'Integer', 'String', 'ElementId', 'None']),
          read_only: z.boolean(),
        }),
      ),
    }),
    z.object({ id, found: z.literal(false) }),
  ]),
});

export const shown = z.object({ action: z.literal('select'), count: z.int() });

export const captured = z.object({
  view,
  path: z.string(),
  width: z.int().positive(),
  height: z.int().positive(),
  // A PNG's signature.
  image_base64: z.string().startsWith('iVBORw0KGgo'),
});

export const apiType = z.object({
  found: z.literal(true),
  full_name: z.literal('Autodesk.Revit.DB.Wall'),
  python_import: z.string(),
  members: z.array(z.string()),
});

export const apiEnum = z.object({ found: z.literal(true), values: z.array(z.string()) });

export const apiMiss = z.object({
  found: z.literal(false),
  type_found: z.literal(true),
  suggestions: z.array(z.string()),
});

export const run = z.object({
  run_id: z.string().regex(/^[0-9a-f]{12}$/),
  run_dir: z.string(),
  mode: z.string(),
  status: z.string(),
  decision: z.string(),
  changes: z.object({ added_count: z.int(), modified_count: z.int(), deleted_count: z.int() }),
  failures: z.array(z.unknown()),
  dialogs: z.array(z.unknown()),
  blocked: z.array(z.unknown()),
  warnings: z.array(z.string()),
  output: z.string(),
  result_truncated: z.boolean(),
  engine: z.object({ requested: z.string(), implementation: name, python: name }),
  error: z.object({ type: z.string(), message: z.string(), traceback: name }).nullable(),
  elapsed_ms: z.number(),
});
