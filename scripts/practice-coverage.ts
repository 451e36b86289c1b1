import { enums } from '../src/practice/api/enums.ts';
import { builtInIds } from '../src/practice/ifc/built-ins.ts';
import { bootPython } from '../src/practice/interpreter/boot.ts';
import type { Face } from '../src/practice/methods/lookup.ts';

export const readFace = async (): Promise<Face> =>
  JSON.parse((await bootPython()).runPython('import _practice.runner as runner; runner.describe_face()'));

/** The text of docs/practice-api.md. */
export const coveragePage = async (given?: Face): Promise<string> => {
  const face = given ?? (await readFace());
  const code = (names: string[]): string => names.map((name) => `\`${name}\``).join(', ');
  const rows = Object.entries(face)
    .filter(([, members]) => Object.keys(members).length > 0)
    .map(([type, members]) => `| \`${type}\` | ${code(Object.keys(members))} |`);
  return `# What the practice host simulates

Generated from the host's Python face by \`npx tsx scripts/practice-api.ts\`. [The practice host](practice.md) explains
its limits, and \`lookup_revit_api\` gives the signatures.

## Types

Names are under \`Autodesk.Revit\`. A type also has its base type's members. \`new\` is the constructor.

| Type | Simulated members |
|---|---|
${rows.join('\n')}

## Enums

${code(Object.keys(enums).sort())}

## Built-in parameters

Every other property in the IFC file can be read by name, with \`LookupParameter\`.

${code(Object.keys(builtInIds).sort())}
`;
};
