// A host's forms, filled in from `--answers` or by the person at the terminal.
import { createInterface } from 'node:readline/promises';
import * as z from 'zod';
import type { JsonObject } from '../../platform/json.ts';
import { safeLine } from '../../platform/text.ts';
import { readSwitch } from '../../settings/switch.ts';
import { atTerminal } from '../input.ts';
import { tell } from '../output.ts';

const fieldSchema = z.object({
  type: z.string().optional(),
  title: z.string().optional(),
  enum: z.array(z.string()).optional(),
  default: z.unknown().optional(),
});

const formsSchema = z.record(
  z.string(),
  z.object({
    method: z.literal('elicitation/create'),
    params: z.object({
      message: z.string(),
      requestedSchema: z.object({
        properties: z.record(z.string(), fieldSchema),
        required: z.array(z.string()).default([]),
      }),
    }),
  }),
);

type Form = z.infer<typeof formsSchema>[string]['params'];
type Field = z.infer<typeof fieldSchema>;

/** The `inputResponses`, or undefined when the questions are not forms or nobody can fill them in. */
export const answerForms = async (questions: JsonObject, given?: JsonObject): Promise<JsonObject | undefined> => {
  const forms = formsSchema.safeParse(questions).data;
  if (!forms) return undefined;
  const responses: JsonObject = {};
  for (const [key, { params }] of Object.entries(forms)) {
    responses[key] = given ? fillIn(params, given) : atTerminal() && (await ask(params));
    if (!responses[key]) return undefined;
  }
  return responses;
};

const fillIn = ({ requestedSchema: { properties, required } }: Form, given: JsonObject): JsonObject | undefined => {
  const content = Object.fromEntries(Object.entries(given).filter(([name]) => name in properties));
  return required.every((name) => name in content) ? { action: 'accept', content } : undefined;
};

const ask = async ({ message, requestedSchema: { properties, required } }: Form): Promise<JsonObject> => {
  tell(`The tool asks: ${message}`);
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<undefined>((resolve) => prompt.once('close', () => resolve(undefined)));
  const content: JsonObject = {};
  // A form without fields still needs a yes.
  const fields = Object.keys(properties).length > 0 ? properties : { '': { type: 'boolean', title: 'Go on' } };
  try {
    for (const [name, field] of Object.entries<Field>(fields)) {
      const choices = field.enum?.join(', ') ?? (field.type === 'boolean' ? 'yes, no' : field.type);
      for (;;) {
        const asked = prompt.question(safeLine(`${field.title ?? name} (${choices ?? 'text'}): `));
        const typed = (await Promise.race([asked.catch(() => undefined), closed]))?.trim();
        if (typed === undefined) return { action: 'cancel' };
        content[name] = typed ? readField(field, typed) : field.default;
        if (content[name] !== undefined || (!typed && !required.includes(name))) break;
      }
    }
  } finally {
    prompt.close();
  }
  if (!('' in content)) return { action: 'accept', content };
  return content[''] ? { action: 'accept', content: {} } : { action: 'decline' };
};

/** Undefined when the text does not fit the field. */
const readField = ({ type, enum: choices }: Field, typed: string): unknown => {
  if (choices) return choices.find((choice) => choice.toLowerCase() === typed.toLowerCase());
  if (type === 'boolean') return readSwitch(typed);
  if (type === 'integer') return /^-?\d+$/.test(typed) ? BigInt(typed) : undefined;
  if (type === 'number') return Number.isFinite(Number(typed)) ? Number(typed) : undefined;
  return type === 'array' ? typed.split(/\s*,\s*/) : typed;
};
