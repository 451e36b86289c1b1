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
      { name: 'categories', type: 'list of 1 to 20 names, such as OST_Walls or Walls', required: true },
      { name: 'limit', type: 'integer, 1 to 200, default 50', required: false },
    ],
    schema: z.strictObject({
      categories: z.array(z.string().trim().min(1).max(128)).min(1).max(20),
      limit: z.int().min(1).max(200).default(50),
    }),
    // A name is the model's own, in its language; or else a BuiltInCategory's, with or without its prefix.
    script: `from pyrevit.revit.db.query import get_elements_by_categories
shown = dict((category.Name.lower(), category.Id) for category in doc.Settings.Categories)
members = set(dir(DB.BuiltInCategory))
found, unknown = [], []
for name in inputs['categories']:
    member = name if name.startswith('OST_') else 'OST_' + name.replace(' ', '')
    if name.lower() in shown:
        found.extend(DB.FilteredElementCollector(doc).OfCategoryId(shown[name.lower()]).WhereElementIsNotElementType())
    elif member in members:
        found.extend(get_elements_by_categories([getattr(DB.BuiltInCategory, member)], doc=doc))
    else:
        unknown.append(name)
seen = set()
found = [element for element in found if not (element.Id in seen or seen.add(element.Id))]
result = dict(
    elements=found[:inputs['limit']],
    total=len(found),
    truncated=len(found) > inputs['limit'],
    unknown_categories=unknown,
)
`,
  },
];
