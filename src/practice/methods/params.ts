// Types are strict and unknown names are ignored, as on pyRevit's later hosts.
import { statSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { directions, displayStyles } from '../capture/scene.ts';

const MAX_IDS = 20_000;

const seconds = z.number().positive().max(3600);
const ids = z.array(z.union([z.int(), z.bigint()], 'must be an integer'));
const point = z.tuple([z.number(), z.number(), z.number()]);
const document = z.string().optional();

const anyCase = <const T extends readonly [string, ...string[]]>(values: T): z.ZodType<T[number]> =>
  z.string().toLowerCase().pipe(z.enum(values));

const isLocalFolder = (folder: string): boolean =>
  path.isAbsolute(folder) &&
  !/^[\\/]{2}/.test(folder) &&
  statSync(folder, { throwIfNoEntry: false })?.isDirectory() === true;

export const queueParams = z.object({ start_timeout_s: seconds.default(30) });

export const runParams = z.object({
  script: z.string().refine((script) => script.trim() !== '', 'must not be blank'),
  mode: anyCase(['query', 'dry_run', 'modify']).default('query'),
  title: z
    .string()
    .default('')
    .transform(
      (title) =>
        title
          .replace(/\p{Cc}/gu, ' ')
          .trim()
          .slice(0, 200) || 'Agent run',
    ),
  engine: anyCase(['ironpython', 'cpython']).optional(),
  inputs: z.record(z.string(), z.unknown()).default({}),
  workspace: z.string().refine(isLocalFolder, 'must be the absolute path of an existing local folder').optional(),
  timeout_s: seconds.default(300),
  start_timeout_s: seconds.default(30),
  document,
  client: z.string().optional().catch(undefined),
});

export const inspectParams = z.object({ ids: ids.min(1).max(50), parameters: z.boolean().default(true), document });

export const showParams = z
  .object({
    action: anyCase(['select', 'isolate', 'hide', 'reset']).default('select'),
    ids: ids.max(MAX_IDS).optional(),
    categories: z.array(z.string().max(256)).max(100).optional(),
    zoom: z.boolean().default(false),
    document: document.or(z.object({ key: document, title: z.string().nullish(), path: z.string().nullish() })),
  })
  .refine(
    (params) => params.action === 'reset' || params.ids?.length || params.categories?.length,
    'give ids or categories',
  );

const section = z
  .object({ origin: point, normal: point, depth: z.number().positive().optional() })
  .refine(
    ({ normal: [x, y, z] }) => (Math.hypot(x, y) > 1e-9 ? Math.abs(z) < 1e-9 : z < 0),
    'normal must be horizontal or [0, 0, -1]',
  );

export const captureParams = z
  .object({
    view: z.string().default('active'),
    mode: anyCase(['export', 'viewport', 'screen']).default('export'),
    width: z.int().min(320).max(2400).default(1280),
    direction: anyCase(directions).default('southeast'),
    elements: ids.max(MAX_IDS).optional(),
    eye: point.optional(),
    target: point.optional(),
    section: section.optional(),
    detail_level: anyCase(['coarse', 'medium', 'fine']).optional(),
    display_style: anyCase(displayStyles).optional(),
    document,
  })
  .refine(({ view, mode }) => view.toLowerCase() !== '3d' || mode === 'export', 'view "3d" needs mode "export"')
  .refine(
    ({ eye, target }) => (eye ? target && String(eye) !== String(target) : !target),
    'give both eye and target, as different points',
  )
  .refine((params) => !(params.eye && params.section), 'give eye and target, or section, but not both')
  .refine(
    (params) => params.view.toLowerCase() === '3d' || !(params.eye || params.section),
    'eye, target and section need view "3d"',
  )
  .refine(
    (params) => params.mode !== 'screen' || !(params.detail_level || params.display_style),
    'mode "screen" takes no detail_level or display_style',
  );

export const lookupParams = z.object({ name: z.string().trim().min(1).max(256) });

export type RunParams = z.infer<typeof runParams>;
export type InspectParams = z.infer<typeof inspectParams>;
export type ShowParams = z.infer<typeof showParams>;
export type CaptureParams = z.infer<typeof captureParams>;
