// The one schema of the office policy. The file, the registry and the Group Policy templates all follow it.
import * as z from 'zod';
import { nearestNames } from '../platform/nearest.ts';
import { TOOL_NAMES } from './tool-names.ts';

/** Under HKEY_LOCAL_MACHINE, where only administrators write. */
export const POLICY_KEY: string = String.raw`SOFTWARE\Policies\pyrevit-tui`;

const word = z.string().trim().toLowerCase();

// A misspelt name in a deny list would deny nothing, so it makes the policy unreadable instead.
const toolName = word.refine((name) => TOOL_NAMES.includes(name), {
  error: ({ input }): string => {
    const [nearest] = nearestNames(String(input), TOOL_NAMES);
    return `no tool is called "${String(input).slice(0, 80)}"${nearest ? ` (did you mean "${nearest}"?)` : ''}`;
  },
});

export const rulesSchema = z
  .strictObject({
    version: z.literal(1),
    max_policy: word.pipe(z.enum(['ask', 'readonly'])).meta({
      title: 'Limit changes to models',
      description:
        'With ask, a change is refused unless Revit will ask a person to Keep or Discard it. With readonly, every change is refused. Reads and previews go on.',
    }),
    lock: z.boolean().meta({
      title: 'Lock the workstation',
      description: 'No script runs, not even a query or a saved tool. Agents can still look at a model.',
    }),
    saved_tools_only: z.boolean().meta({
      title: 'Allow saved tools only',
      description: 'Free-form scripts are refused. Only scripts that a person has approved and saved can run.',
    }),
    confirm_tokens: z.boolean().meta({
      title: 'Allow confirmation tokens',
      description: "Disable this, and a saved tool needs a person's yes. An agent cannot confirm it in the chat.",
    }),
    allow_tools: z.array(toolName).meta({
      title: 'Allow only these tools',
      description: 'Only these MCP tools, and get_run, work.',
    }),
    deny_tools: z.array(toolName).meta({
      title: 'Deny these tools',
      description: 'These MCP tools are refused, even if they are also allowed.',
    }),
    redact_paths: z.boolean().meta({
      title: 'Hide the folders of models',
      description: "Agents see a model's file name, but not its folder.",
    }),
    contact: z.string().max(200).meta({
      title: 'Whom to ask',
      description: 'Named in every refusal, such as: BIM support, extension 214',
    }),
  })
  .partial();

export type Rules = z.infer<typeof rulesSchema>;
