import { promisify } from 'node:util';
import { type AsyncZippable, zip } from 'fflate';
import { type Files, PRODUCT } from './product.ts';

export const zipFiles = (files: Files, folder: string = ''): Promise<Uint8Array> =>
  promisify<AsyncZippable, Uint8Array>(zip)(
    Object.fromEntries([...files].map(([name, bytes]) => [folder + name, bytes])),
  );

/** An .mcpb is a zip with a manifest. Its type is `binary`, or Claude Desktop would run it on Electron's Node. */
export const bundleFiles = (files: Files): Files => {
  const inBundle = (...parts: string[]): string => ['$' + '{__dirname}', ...parts].join('\\');
  const manifest = {
    manifest_version: '0.3',
    name: PRODUCT.name,
    display_name: 'Revit, through pyRevit',
    version: PRODUCT.version,
    description: 'Read and change the model that is open in Revit',
    long_description:
      "Needs pyRevit 7.0 or later with its agent host switched on: run `pyrevit configs agent enable`, then restart Revit. Whatever Claude reads from a model is sent to Anthropic, so check your project's confidentiality rules first.",
    author: { name: PRODUCT.publisher },
    license: PRODUCT.license,
    server: {
      type: 'binary',
      entry_point: 'runtime/node.exe',
      mcp_config: { command: inBundle('runtime', 'node.exe'), args: [inBundle('dist', 'cli.js'), 'mcp'] },
    },
    tools_generated: true,
    prompts_generated: true,
    compatibility: { platforms: ['win32'] },
  };
  return new Map([['manifest.json', Buffer.from(JSON.stringify(manifest, undefined, 2))], ...files]);
};
