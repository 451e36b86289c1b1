import { builtInNames } from '../src/practice/ifc/built-ins.ts';
import { bootPython } from '../src/practice/interpreter/boot.ts';
import { type Face, unsimulatedMembers } from '../src/practice/methods/lookup.ts';
import { inventedBuiltIns } from '../src/practice/model/invented.ts';

export const readFace = async (): Promise<Face> =>
  JSON.parse((await bootPython()).runPython('import _practice.runner as runner; runner.describe_face()'));

/** The text of docs/practice-api.md. */
export const coveragePage = async (given?: Face): Promise<string> => {
  const face = given ?? (await readFace());
  const code = (names: string[]): string => names.map((name) => `\`${name}\``).join(', ');
  const rows = Object.entries(face)
    .filter(([, members]) => Object.keys(members).length > 0)
    .map(
      ([type, members]) => `| \`${type}\` | ${code(Object.keys(members))} | ${unsimulatedMembers(face, type).length} |`,
    );
  return `# What the practice host simulates

Generated from the host's Python face by \`npx tsx scripts/practice-api.ts\`. [The practice host](practice.md) explains
its limits, and \`lookup_revit_api\` gives the signatures.

Every enum of the Revit 2025 API is there, with Revit's values. Every other type can be imported, derived from and
tested for with \`isinstance\`. A member of Revit's that is not listed here raises \`NotSimulatedError\`.

## Types

Names are under \`Autodesk.Revit\`. A type also has its base type's members. \`new\` is the constructor.

| Type | Simulated members | Not simulated |
|---|---|---:|
${rows.join('\n')}

## Built-in parameters

\`get_Parameter\` and filter rules raise \`NotSimulatedError\` for any other \`BuiltInParameter\`. Every property in the
IFC file can be read by name, with \`LookupParameter\`.

${code([...builtInNames, ...inventedBuiltIns].sort())}
`;
};
