// One Python toolset folder, loaded by RevitDevTool's rules.
import { statSync } from 'node:fs';
import { isSpecType, type ReadResourceResult, UriTemplate } from '@modelcontextprotocol/server';
import { glob } from 'tinyglobby';
import * as z from 'zod';
import { asFailure, Failure } from '../../platform/errors.ts';
import { isJsonObject } from '../../platform/json.ts';
import type { PracticeHost } from '../server/state.ts';
import type { Call, Offers, ToolOffer } from './offer.ts';
import { type Job, runCall, runUnrecorded } from './python.ts';

type Loaded = Offers & { problems: string[] };

const MAX_FILES = 500;

const list = z.array(z.record(z.string(), z.unknown()));
const declaredSchema = z.object({ tools: list, resources: list, templates: list });

/** Each file is imported in a run of its own, so that one which fails or hangs costs only itself. Hold the queue. */
export const loadFolder = async (host: PracticeHost, root: string): Promise<Loaded> => {
  const loaded: Loaded = { tools: [], resources: [], templates: [], problems: [] };
  const attempt = async (file: string, work: () => Promise<unknown>): Promise<void> => {
    try {
      await work();
    } catch (error) {
      loaded.problems.push(`${file}${file && ': '}${asFailure(error).message}`);
    }
  };
  await attempt('', async () => {
    const found = await findFiles(root);
    await runUnrecorded(host, { action: 'forget', root });
    const files: string[] = [];
    for (const file of found) {
      await attempt(file, async () => {
        await runUnrecorded(host, { action: 'load', root, files: [...files, file] });
        files.push(file);
      });
    }
    // Only now, since a later file may add tools to an earlier one's server.
    const servers = z.array(z.tuple([z.string(), z.string()]));
    for (const server of servers.parse(await runUnrecorded(host, { action: 'find_servers', root, files }))) {
      const address = { root, files, server };
      await attempt(server[0], async () =>
        addOffers(loaded, address, declaredSchema.parse(await runUnrecorded(host, { action: 'describe', ...address }))),
      );
    }
  });
  return loaded;
};

/** Hidden folders are passed over: `.venv` holds thousands of files that are no toolset's. */
const findFiles = async (root: string): Promise<string[]> => {
  const refuse = (message: string): Failure => new Failure('toolset_error', message);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw refuse('The folder is missing.');
  const files = await glob('**/[!_]*.py', { cwd: root, followSymbolicLinks: false, caseSensitiveMatch: false });
  if (!files.some((file) => /mcp\.py$/i.test(file))) throw refuse('It has no file whose name ends in mcp.py.');
  if (files.length > MAX_FILES) throw refuse(`It has over ${MAX_FILES} Python files. Name the toolset's own folder.`);
  return files.sort();
};

const addOffers = (
  loaded: Loaded,
  address: Omit<Job, 'action'> & { server: string[] },
  { tools, resources, templates }: z.infer<typeof declaredSchema>,
): void => {
  const report = (problem: string): void => void loaded.problems.push(`${address.server[0]}: ${problem}`);
  for (const declared of tools) {
    const bare = { type: 'object' };
    const isUsable = isSpecType.Tool({ name: 'any', inputSchema: declared.inputSchema });
    const listed = { ...declared, inputSchema: isUsable ? declared.inputSchema : bare };
    if (!isSpecType.Tool(listed) || !listed.name.trim()) {
      report(`The tool "${declared.name ?? ''}" has no name or is malformed, so it is left out.`);
      continue;
    }
    if (!isUsable) report(`"${listed.name}" has an unusable input schema, so it is listed without one.`);
    const run = { title: listed.name, changes: listed.annotations?.readOnlyHint !== true };
    const call: ToolOffer['call'] = async (given, context) => {
      const { result } = await runCall(context, run, { action: 'call', ...address, name: listed.name, given });
      if (isJsonObject(result) && isSpecType.CallToolResult(result))
        return { ...result, content: result.content ?? [] };
      throw new Failure('tool_error', `${listed.name} ran, but what it returned is no valid tool result.`);
    };
    loaded.tools.push({ listed, call });
  }

  const read = async (uri: string, context: Call): Promise<ReadResourceResult> => {
    const { result } = await runCall(context, { title: uri, changes: false }, { action: 'read', ...address, uri });
    if (isSpecType.ReadResourceResult(result)) return result;
    throw new Failure('tool_error', `${uri} gave no valid contents.`);
  };
  for (const listed of resources) {
    if (isSpecType.Resource(listed)) loaded.resources.push({ listed, read });
    else report(`The resource "${listed.uri}" is malformed, so it is left out.`);
  }
  for (const listed of templates) {
    if (isSpecType.ResourceTemplate(listed) && isTemplate(listed.uriTemplate)) loaded.templates.push({ listed, read });
    else report(`The template "${listed.uriTemplate}" is malformed, so it is left out.`);
  }
};

const isTemplate = (text: string): boolean => {
  try {
    return new UriTemplate(text).variableNames.length > 0;
  } catch {
    return false;
  }
};
