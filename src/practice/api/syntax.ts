import { type Dialect, findUnsupportedSyntax } from '../../knowledge/python/dialects.ts';

export type SyntaxFault = { line: number; message: string };

// Real scripts are far smaller, and a longer one is mostly data.
const MAX_PARSED = 256 * 1024;

/** Why that IronPython would refuse the source, with all that has to change. */
export const refusedSyntax = (source: string, version: Dialect): SyntaxFault | undefined => {
  const found = findUnsupportedSyntax(source.slice(0, MAX_PARSED), version);
  const features = found.map(({ feature, rewrite }) => `${feature} (${rewrite})`).join('; ');
  return found[0] && { line: found[0].line, message: `IronPython ${version} does not take ${features}` };
};
