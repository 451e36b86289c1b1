import { callHint } from './hints/calls.ts';
import { type FailedRun, readSymptom, type Symptom } from './hints/failure.ts';
import { importHint, lookUp, missingNameHint, undefinedNameHint } from './hints/names.ts';
import { syntaxHint } from './hints/syntax.ts';

export type { FailedRun };

/** The next step after a failed run, or undefined when the error says all that is known. Pure and quick. */
export const hintFor = (run: FailedRun): string | undefined => {
  const symptom = readSymptom(run);
  const { type, message, missing } = symptom;
  if (type === 'SyntaxError') return syntaxHint(run);
  if (/^(ImportError|ModuleNotFoundError)$/.test(type)) return importHint(symptom);
  if (type === 'NameError') return undefinedNameHint(symptom);
  if (missing) return missingNameHint(missing);
  return (
    BY_TYPE.get(type) ??
    BY_MESSAGE.find(([pattern]) => pattern.test(message))?.[1] ??
    creationHint(symptom) ??
    inputHint(symptom) ??
    (/^(AttributeError|TypeError)$/.test(type) ? callHint(symptom) : undefined)
  );
};

const ENCODING =
  "Text and bytes were mixed. Open files with io.open(path, encoding='utf-8'), and give json.dumps ensure_ascii=False; result needs neither.";

const BY_TYPE: ReadonlyMap<string, string> = new Map(
  Object.entries({
    timeout:
      'The script ran past its time limit. Filter in the collector before looping, do less per run, or raise the timeout.',
    query_modified_model: 'A query may not change the model. Run it as a change (run_modify).',
    transaction_left_open: 'Every Start() needs its Commit() or RollBack(), on early returns too.',
    other_document_modified:
      'A run may change only its own document. Activate the other one in Revit and run it there.',
    revit_failure: 'Revit refused the change. The run\'s "failures" give the reason and the elements.',
    UnicodeDecodeError: ENCODING,
    UnicodeEncodeError: ENCODING,
  }),
);

const BY_MESSAGE: [RegExp, string][] = [
  [
    /outside of (a )?transaction|no open transaction/i,
    "This call changes the model or a view. Put it between t = DB.Transaction(doc, 'name'); t.Start() and t.Commit(), " +
      'and run it as a change (run_modify). Selecting, isolating and hiding need no script (show_elements).',
  ],
  [
    /not in Revit's native object model/,
    'OfClass cannot filter by this class. Use OfCategory, as in OfCategory(DB.BuiltInCategory.OST_Rooms), or OfClass ' +
      'with its base class (DB.SpatialElement, DB.CurveElement, DB.FamilyInstance) and then isinstance.',
  ],
  [
    /collector does not have a filter applied/i,
    'A collector needs a filter before it is read: add OfClass, OfCategory or WhereElementIsNotElementType.',
  ],
  [
    /Starting a new transaction is not permitted/,
    'A transaction is open already: your own, or in a workshared model ours, which keeps a query or a dry run from committing there. End yours first, or send a change as run_modify.',
  ],
  [
    /'(?:encoding|newline|errors)' is an invalid keyword|open\(\) got an unexpected keyword/,
    "Python 2's open takes no encoding. Use io.open(path, encoding='utf-8').",
  ],
  [
    /view cannot change in a transaction|(?:currently|of a) modifiable/i,
    'This call needs every transaction to be closed. In a workshared model, ours stays open round a query that may commit: send one with no transaction, workspace or sys.path.',
  ],
  [/iterator cannot proceed/i, 'Nothing may be deleted while a collector is read. Loop over list(collector) instead.'],
  [/symbol is not active/i, 'Call symbol.Activate() and doc.Regenerate() in the transaction before placing it.'],
  [
    /parameter is read-only/i,
    'Revit computes or locks this parameter. Test IsReadOnly first, and change what drives it: its type, geometry or constraints.',
  ],
  [
    /A managed exception was thrown/,
    'Revit refused an argument: the [.NET: ...] part of the message says why. Common causes are a loop that is open or ' +
      'crosses itself, a curve of no length, points off one plane, and an element outside its host.',
  ],
];

const creationHint = ({ message, statement }: Symptom): string | undefined => {
  const constructed =
    message.match(/create instances of (\w+) because it has no public constructors/i)?.[1] ??
    message.match(/cannot create '(?:[\w.]+\.)?(\w+)' instances/)?.[1] ??
    (/cannot instantiate (abstract class|interface)|no constructor matches/i.test(message)
      ? (statement.match(/\b([A-Z]\w*)\s*\(/)?.[1] ?? 'the class')
      : undefined);
  if (constructed) {
    return `No public constructor makes ${constructed} this way. For its "creation" list, ${lookUp(constructed)}: a static Create, or doc.Create.New...`;
  }
  if (
    !/(attribute .* object|property) is read-only|read-only property|can't set attribute|has no setter/.test(message)
  ) {
    return undefined;
  }
  const member = message.match(/(?:attribute|property) '?([A-Z]\w*)/)?.[1] ?? statement.match(/\.(\w+)\s*=[^=]/)?.[1];
  const owner = message.match(/of (?:type )?'(\w+)'/)?.[1];
  return (
    `${[owner, member ?? 'That property'].filter(Boolean).join('.')} is read-only. Give the value when the element is ` +
    `created, or set the matching parameter. For the "creation" list, ${lookUp(owner ?? 'its class')}.`
  );
};

const inputHint = ({ type, message, statement }: Symptom): string | undefined =>
  type === 'KeyError' &&
  [...statement.matchAll(/\binputs\s*\[\s*(?:u?['"](.*?)['"])?/g)].some(
    ([, key]) => key === undefined || message.replace(/^u?['"]|['"]$/g, '') === key,
  )
    ? "That key may be missing from the run's inputs. Pass it, or read it with inputs.get(name, default)."
    : undefined;
