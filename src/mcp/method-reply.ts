import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { ifPresent } from '../platform/files.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import type { Result } from '../requests/result.ts';
import { compactElements } from './compact-elements.ts';

/** Clients refuse a whole result above 1 MB. */
export const MAX_IMAGE_CHARACTERS = 950_000;

/** The reply to any method but `run`. `params` are the ones that it was sent with. */
export const methodReply = (result: Result, params: JsonObject): { json: JsonObject; image?: string } => {
  const { method } = result.entry;
  const response = { ...result.response, ...result.labels };
  if (method === 'inspect_elements')
    return { json: compactElements(response, z.array(z.string()).optional().parse(params.names)) };
  return method === 'capture' ? captureReply(params, response) : { json: response };
};

const captureReply = (params: JsonObject, response: JsonObject): { json: JsonObject; image?: string } => {
  const { json, image } = readCapture(params, response);
  if ((image?.length ?? 0) <= MAX_IMAGE_CHARACTERS) return { json, image };
  return {
    json: { ...json, image_left_out: 'It is over the 1 MB that clients take. Open path, or ask for a smaller width.' },
  };
};

/** The image as base64, and the rest of the answer. */
export const readCapture = (
  params: JsonObject,
  { image_base64, ...facts }: JsonObject,
): { json: JsonObject; image?: string } => {
  const file = typeof facts.path === 'string' && /\.png$/i.test(facts.path) ? facts.path : undefined;
  const image = typeof image_base64 === 'string' ? image_base64 : file && ifPresent(() => readFileSync(file, 'base64'));
  const ignored = ignoredParams(params, facts);
  const warning = `This host ignored ${ignored.join(', ')}, so this is not the view that was asked for.`;
  return { json: ignored.length > 0 ? { warning, ...facts } : facts, image };
};

/** The first hosts return an ordinary image for what they do not know. Later ones echo what they applied. */
const ignoredParams = (params: JsonObject, facts: JsonObject): string[] => {
  const echoed: JsonObject = { ...facts, ...(isJsonObject(facts.view) && facts.view) };
  const echoes = {
    eye: 'eye',
    target: 'target',
    section: 'origin',
    detail_level: 'detail_level',
    display_style: 'display_style',
  };
  const isOtherType = params.view_type && String(params.view_type).toLowerCase() !== String(echoed.type).toLowerCase();
  return [
    ...Object.entries(echoes).flatMap(([name, echo]) =>
      params[name] !== undefined && echoed[echo] == null ? name : [],
    ),
    ...(isOtherType ? ['view_type'] : []),
  ];
};
