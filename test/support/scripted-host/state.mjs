import { randomBytes } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { compact } from './json.mjs';

/** The options that this process started with, and what Revit looks like now. */
export const revit = {
  policy: 'auto',
  enabled: true,
  cpython: true,
  records: true,
  documents: [],
  active: null,
  selection: [412877],
  elements: [412877, 412903, 2147488877, 9007199254740993n, -2000011],
  dialog: null,
  busyAfterMs: Number.POSITIVE_INFINITY,
};

/** Whether this host is of that generation or a later one. */
export const since = (generation) => 'RSDK'.indexOf(revit.generation) >= 'RSDK'.indexOf(generation);

export const hex = (digits) => randomBytes(digits / 2).toString('hex');

/** .NET's round-trip format, with seven fractional digits. */
export const utcNow = () => new Date().toISOString().replace('Z', '4273Z');

/** Written before the host acts on it, so that a kill loses nothing. */
export const note = (event, request, details) => {
  if (revit.instant) return;
  const about = request && { id: request.id, method: request.method, script: scriptOf(request) };
  appendFileSync(revit.ledger, `${compact({ event, ...about, ...details })}\n`);
};

const scriptOf = ({ params }) => (typeof params.script === 'string' ? params.script : undefined);

export class Refusal extends Error {
  constructor(type, message, data = {}) {
    super(message ?? `The host refused the request (${type}).`);
    this.type = type;
    this.data = data;
  }
}

/** The members that D added to the instance file and to `get_context.pyrevit`. */
export const cloneFacts = () =>
  since('D') && {
    clone: revit.clone ?? 'master',
    clone_path: `C:\\Program Files\\pyRevit-${revit.clone ?? 'Master'}`,
    engine: 'IPY2712PR',
    engine_version: '2.7.12',
    commit: null,
    branch: null,
    config_root: null,
    attached: true,
    per_launch: false,
  };
