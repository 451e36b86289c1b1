import { findTool } from '../../src/saved-tools/catalog.ts';
import { defineTool } from '../../src/saved-tools/definition.ts';
import { storeTool } from '../../src/saved-tools/store.ts';

export const markDoors = {
  name: 'mark_doors',
  description: 'Give doors without a Mark one.',
  parameters: {
    type: 'object',
    properties: { prefix: { type: 'string', maxLength: 20 }, start: { type: 'integer', minimum: 1 } },
    required: ['prefix'],
    additionalProperties: false,
  },
  code: 'result = inputs["prefix"]',
  mode: 'action',
};

/** Puts a tool in the store of the sandbox that this process is in, as if a person had approved it. */
export const seedTool = async (changes = {}) => {
  const definition = await defineTool({ ...markDoors, ...changes });
  const shown = findTool(definition.name);
  const origin = { created: new Date().toISOString(), author: 'test', approvedVia: 'terminal' };
  return storeTool({ ...definition, replacedRevision: shown?.revision, ...origin }, shown);
};

/** Arguments of `revit_run_tool` for a scripted host's first document. */
export const runMarkDoors = { name: 'mark_doors', args: { prefix: 'D-' }, document: 'Clinic' };

/** Makes a call that must be challenged, then repeats it with the token. */
export const confirmed = async (call, tool: string, input) => {
  const challenge = await call(tool, input);
  if (!challenge.json.confirmToken) throw new Error(`${tool} gave no token: ${challenge.text.slice(0, 500)}`);
  return call(tool, { ...input, confirm_token: challenge.json.confirmToken });
};
