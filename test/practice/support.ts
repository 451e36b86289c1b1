import { afterAll, beforeAll } from 'vitest';
import { type Practice, startPractice } from '../support/practice.ts';
import { createSandbox } from '../support/sandbox.ts';

/** One host for a whole test file, in a sandbox that this process enters too. */
export const sharedHost = (options: (sandbox) => object = () => ({ policy: 'auto' })) => {
  const sandbox = createSandbox();
  const host = { sandbox } as Practice & { sandbox: typeof sandbox };
  beforeAll(async () => {
    sandbox.enter();
    Object.assign(host, await startPractice(sandbox, options(sandbox)));
  });
  afterAll(() => sandbox.dispose());
  return host;
};

/** Names that most scripts here need. It is one line, so a script's own lines start at 2. */
const PRELUDE = [
  'from pyrevit import revit',
  'from System.Collections.Generic import List',
  'BIC, BIP = DB.BuiltInCategory, DB.BuiltInParameter',
  'collect = lambda: DB.FilteredElementCollector(doc)',
  'placed = lambda category: list(collect().OfCategory(category).WhereElementIsNotElementType())',
  'walls, doors, rooms, levels = map(placed, (BIC.OST_Walls, BIC.OST_Doors, BIC.OST_Rooms, BIC.OST_Levels))',
  "comments = lambda element: element.LookupParameter('Comments')",
].join('; ');

/** Python with the prelude before it. Indentation is that of its first line. */
export const py = (strings: TemplateStringsArray, ...values: unknown[]) => {
  const text = String.raw(strings, ...values).replace(/^\n/, '');
  const indent = text.match(/^ */)[0];
  return `${PRELUDE}\n${text.replaceAll(new RegExp(`^${indent}`, 'gm'), '')}`;
};

export const setComment = (text: string) =>
  py`with revit.Transaction('Comment'): comments(walls[0]).Set(${JSON.stringify(text)})`;

export const readComment = (host: Practice, params = {}) =>
  host.query(py`result = comments(walls[0]).AsString()`, params);
