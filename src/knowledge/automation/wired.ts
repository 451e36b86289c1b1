import * as z from 'zod';
import { textInput } from './inputs.ts';

/** An operation that runs by a script of its own, not from its marker. */
export type WiredOperation = {
  id: string;
  /** The library function that it calls. */
  name: string;
  plain_english: string;
  needsDocument: boolean;
  inputs: { name: string; type: string; required: boolean }[];
  schema: z.ZodType<Record<string, unknown>>;
  script: string;
};

const parser = (quantity: string, plain_english: string): WiredOperation => ({
  id: `pyrevit.units.parse-${quantity}`,
  name: `pyrevit.revit.units.parse_${quantity}`,
  plain_english,
  needsDocument: false,
  inputs: [{ name: 'value', type: 'number or string', required: true }],
  schema: z.strictObject({ value: z.union([z.number(), textInput], 'must be a number or text') }),
  script: `from pyrevit.revit.units import parse_${quantity}\nresult = dict(value=parse_${quantity}(inputs['value']))\n`,
});

export const WIRED: WiredOperation[] = [
  parser('length', `Turn a length such as 900mm or 3'-6" into feet.`),
  parser('slope', 'Turn a slope such as 1:12 or 30deg into rise over run.'),
  {
    id: 'pyrevit.levels.resolve',
    name: 'pyrevit.revit.db.query.find_level',
    plain_english: 'Find a level by its name.',
    needsDocument: true,
    inputs: [{ name: 'name', type: 'string', required: true }],
    schema: z.strictObject({ name: textInput }),
    script: "from pyrevit.revit.db.query import find_level\nresult = dict(level=find_level(inputs['name'], doc=doc))\n",
  },
  {
    id: 'pyrevit.elements.by-category',
    name: 'pyrevit.revit.db.query.get_elements_by_categories',
    plain_english: 'List the elements of some categories.',
    needsDocument: true,
    inputs: [
      { name: 'categories', type: 'list of 1 to 20 OST_ names', required: true },
      { name: 'limit', type: 'integer, 1 to 200, default 50', required: false },
    ],
    schema: z.strictObject({
      categories: z
        .array(z.string().regex(/^OST_\w{1,124}$/, 'must be a BuiltInCategory name, such as OST_Walls'))
        .min(1)
        .max(20),
      limit: z.int().min(1).max(200).default(50),
    }),
    script: `from pyrevit.revit.db.query import get_elements_by_categories
known = [getattr(DB.BuiltInCategory, name) for name in inputs['categories'] if hasattr(DB.BuiltInCategory, name)]
found = list(get_elements_by_categories(known, doc=doc)) if known else []
result = dict(
    elements=found[:inputs['limit']],
    total=len(found),
    truncated=len(found) > inputs['limit'],
    unknown_categories=[name for name in inputs['categories'] if not hasattr(DB.BuiltInCategory, name)],
)
`,
  },
];
