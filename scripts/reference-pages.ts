import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import type { Tool } from '@modelcontextprotocol/server';
import { loadProgram } from '../src/commands/program.ts';
import { catalog } from '../src/mcp/catalog.static.ts';

const GENERATED = 'Generated from the declarations by `npm run docs`.';

/** File name to text. */
export const referencePages = async (): Promise<Record<string, string>> => ({
  'tools.md': page([
    '# MCP tools',
    `${GENERATED} [The MCP server](mcp.md) explains \`revit\`, \`document\`, results and errors.`,
    ...catalog.flatMap(({ toolset, tools }) => [`## Toolset \`${toolset}\``, ...tools.flatMap(describeTool)]),
  ]),
  'cli.md': page([
    '# Commands',
    `${GENERATED} Data goes to stdout and messages to stderr. With \`--json\`, an error is also printed on stdout as \`{error, message, ...}\`. \`--debug\` adds its stack.`,
    table(
      ['Exit code', 'Meaning'],
      [
        ['0', 'Done'],
        ['1', 'The run did not end `ok`, or `doctor` found a fault'],
        ['2', 'Bad usage, bad input or a refused setting'],
        ['3', 'Nothing ran (no Revit, busy, paused): safe to send again'],
        ['4', 'Outcome unknown: look the request up with `agent show` first'],
      ],
    ),
    ...(await loadProgram()).commands.flatMap((command) => describeCommand(command, 2)),
  ]),
});

type Schema = {
  type?: string;
  description?: string;
  enum?: unknown[];
  items?: Schema;
  anyOf?: Schema[];
  properties?: object;
};

const describeTool = ({ name, description, inputSchema, annotations }: Tool): string[] => {
  const rows = Object.entries((inputSchema.properties ?? {}) as Record<string, Schema>).map(([argument, schema]) => [
    `\`${argument}\`${inputSchema.required?.includes(argument) ? ' (required)' : ''}`,
    typeOf(schema),
    schema.description ?? '',
  ]);
  const hint = annotations?.readOnlyHint ? 'Read-only.' : annotations?.destructiveHint ? 'Marked destructive.' : '';
  return [`### \`${name}\``, `${description} ${hint}`.trim(), table(['Argument', 'Type', 'Notes'], rows)];
};

const typeOf = (schema: Schema): string => {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ');
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' or ');
  if (schema.items) return `array of ${typeOf(schema.items)}`;
  return schema.properties ? `object: ${Object.keys(schema.properties).join(', ')}` : (schema.type ?? 'any');
};

const describeCommand = (command: CommandUnknownOpts, depth: number): string[] => {
  const help = command.createHelp();
  const rows = [
    ...help.visibleArguments(command).map((argument) => [`\`${argument.name()}\``, help.argumentDescription(argument)]),
    ...command.options
      .filter(({ hidden }) => !hidden)
      .map((option) => [`\`${option.flags}\``, help.optionDescription(option)]),
  ];
  const usage = help.commandUsage(command).replace(/^pyrevit-tui | \[options\]| \[command\]/g, '');
  return [
    `${'#'.repeat(Math.min(depth, 3))} \`${usage}\``,
    command
      .description()
      .replace(/^./, (first) => first.toUpperCase())
      .replace(/([^.])$/, '$1.'),
    table(['Option', 'Meaning'], rows),
    ...command.commands.flatMap((child) => describeCommand(child, depth + 1)),
  ];
};

const table = (header: string[], rows: string[][]): string => {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replaceAll('\n', ' ')).join(' | ')} |`;
  return rows.length > 0 ? [line(header), `|${'---|'.repeat(header.length)}`, ...rows.map(line)].join('\n') : '';
};

const page = (blocks: string[]): string => `${blocks.filter(Boolean).join('\n\n')}\n`;
