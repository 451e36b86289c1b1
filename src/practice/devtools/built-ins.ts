// The tools and resources that the practice host serves with no toolset. Those that the real host has keep its names.
import type { CallToolResult, InputRequiredResult, ReadResourceResult } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { Failure } from '../../platform/errors.ts';
import { type JsonObject, stringifyJson } from '../../platform/json.ts';
import { validate } from '../../platform/validate.ts';
import { captureParams } from '../methods/params.ts';
import { identity } from '../server/methods.ts';
import type { Call, Offers, ToolOffer } from './offer.ts';
import { inTurn, runCall } from './python.ts';

type Declaration<Shape extends z.ZodRawShape> = {
  name: string;
  description: string;
  readOnly: boolean;
  input: Shape;
  run: (input: z.output<z.ZodObject<Shape, z.core.$strict>>, call: Call) => ReturnType<ToolOffer['call']>;
};

const defineTool = <Shape extends z.ZodRawShape>(declared: Declaration<Shape>): ToolOffer => {
  const { name, description, readOnly, input, run } = declared;
  const schema = z.strictObject(input);
  const inputSchema = JSON.parse(JSON.stringify({ ...z.toJSONSchema(schema, { io: 'input' }), $schema: undefined }));
  return {
    listed: { name, description, inputSchema, annotations: { readOnlyHint: readOnly, destructiveHint: !readOnly } },
    call: (given, call): ReturnType<ToolOffer['call']> =>
      run(validate(schema, given, `Bad arguments for ${name}`), call),
  };
};

const executePython = defineTool({
  name: 'execute_python_code',
  description:
    'Runs Python on the practice model and returns what it prints. doc, uidoc, DB, UI and RevitContext are defined. Start your own transactions.',
  readOnly: false,
  input: { code: z.string(), description: z.string().optional() },
  run: async ({ code, description }, call) => {
    const run = { title: description ?? 'execute_python_code', changes: true };
    return text((await runCall(call, run, { action: 'run_code', code })).output);
  },
});

const findElements = defineTool({
  name: 'find_elements',
  description: 'Finds elements by ElementId, UniqueId or IFC GUID. Separate several with commas or spaces.',
  readOnly: true,
  input: { query: z.string() },
  run: async ({ query }, call) => {
    const { result } = await runCall(call, { title: 'find_elements', changes: false }, { action: 'find', query });
    return text(stringifyJson(result));
  },
});

const viewScreenshot = defineTool({
  name: 'view_screenshot',
  description: 'A PNG picture of the active view, 1280 pixels wide.',
  readOnly: true,
  input: {},
  run: async (_, call) => {
    const { png } = await inTurn(call, () => call.host.session('capture', captureParams.parse({})));
    return { content: [{ type: 'image', mimeType: 'image/png', data: Buffer.from(png).toString('base64') }] };
  },
});

const answerSchema = z.object({ action: z.literal('accept'), content: z.object({ comment: z.string() }) });

const commentOnSelection = defineTool({
  name: 'comment_on_selection',
  description: 'Asks the user for input, and writes their text to the Comments of each selected element.',
  readOnly: false,
  input: {},
  run: async (_, call) => {
    if (!call.inputResponses?.comment) return ASK_FOR_COMMENT;
    const comment = answerSchema.safeParse(call.inputResponses.comment).data?.content.comment;
    if (comment === undefined) return text('The user gave no comment, so nothing changed.');
    const run = { title: 'Comment on the selection', changes: true };
    return text(stringifyJson((await runCall(call, run, { action: 'comment', comment })).result));
  },
});

const ASK_FOR_COMMENT: InputRequiredResult = {
  resultType: 'input_required',
  inputRequests: {
    comment: {
      method: 'elicitation/create',
      params: {
        mode: 'form',
        message: 'What comment should the selected elements of the practice model get?',
        requestedSchema: {
          type: 'object',
          properties: { comment: { type: 'string', title: 'Comment' } },
          required: ['comment'],
        },
      },
    },
  },
};

const text = (words: string): CallToolResult => ({ content: [{ type: 'text', text: words }] });

const mimeType = 'application/json';

const json =
  (read: (call: Call, uri: string) => Promise<JsonObject>) =>
  async (uri: string, call: Call): Promise<ReadResourceResult> => ({
    contents: [{ uri, mimeType, text: stringifyJson({ practice: true, ...(await read(call, uri)) }) }],
  });

const readElement = (call: Call, uri: string): Promise<JsonObject> => {
  const digits = uri.match(/\/(-?\d{1,19})$/)?.[1];
  if (!digits) throw new Failure('invalid_params', 'elementId must be an integer.');
  const id = Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
  return inTurn(call, () => call.host.session('inspect', { ids: [id], parameters: true }));
};

export const builtIns: Offers = {
  tools: [executePython, findElements, viewScreenshot, commentOnSelection],
  resources: [
    {
      listed: {
        uri: 'revit://model/context',
        name: 'Model context',
        description: 'Documents, view and selection.',
        mimeType,
      },
      read: json((call) => inTurn(call, () => call.host.session('context'))),
    },
    {
      listed: { uri: 'revit://version', name: 'Version', description: 'What this host is.', mimeType },
      read: json(async ({ host }) => ({ host: identity.revit_build, python: host.opened.python })),
    },
  ],
  templates: [
    {
      listed: {
        uriTemplate: 'revit://element/{elementId}',
        name: 'Element',
        description: 'One element, with its parameters.',
        mimeType,
      },
      read: json(readElement),
    },
  ],
};
