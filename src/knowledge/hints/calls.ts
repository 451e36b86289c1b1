import { callsIn, type Symptom, scriptName } from './failure.ts';
import { ID_FROM_NUMBER } from './invented.ts';
import { lookUp } from './names.ts';

/** Advice for a TypeError, or an AttributeError that is not about a missing name. */
export const callHint = ({ message, statement }: Symptom): string | undefined => {
  const calls = callsIn(statement);
  const overloadsOf = (names: string[]): string =>
    names.length > 0
      ? `For the overloads, ${lookUp(names.join(', '))}.`
      : 'Check the names and overloads on the failing line (lookup_revit_api).';
  const callNamed = (name: string): string[] => {
    const onLine = calls.filter((call) => call === name || call.endsWith(`.${name}`));
    return onLine.length > 0 ? onLine : [name];
  };

  if (/^Name\b|^property cannot be read/.test(message) && /\.Name\b/.test(statement)) {
    return (
      'Element types hide the getter of Name from Python. ' +
      'Read element_type.get_Parameter(DB.BuiltInParameter.SYMBOL_NAME_PARAM).AsString().'
    );
  }
  if (/Multiple targets could match: ElementId\(/.test(message)) {
    return 'A plain number fits several ElementId constructors. Add import System; write DB.ElementId(System.Int64(number)).';
  }
  if (/__enter__|context manager protocol/.test(message) && /Transaction/.test(statement + message)) {
    return 'This engine cannot use a Revit transaction in a with block. Call Start() and Commit() on it.';
  }
  if (
    /(ICollection|IEnumerable|ISet|Collector|Set).* (is not subscriptable|is unsubscriptable|has no len)/.test(message)
  ) {
    return 'This .NET collection cannot be indexed or measured. Wrap it in list(...) first.';
  }

  const own = message.match(/\b([a-z_\d]+)\(\) (?:takes|missing|got an unexpected|got multiple) /)?.[1];
  if (own) return `The call does not fit the signature of ${own}. If it is pyRevit's, look it up (lookup_pyrevit_api).`;

  const counted = message.match(/(\w+)\(\) takes (?:exactly|at least|at most|no) /)?.[1];
  if (counted) return `${counted} got the wrong number of arguments. ${overloadsOf(callNamed(counted))}`;

  const [, wanted, given] = message.match(/expected ([\w[\]., ]+?), got ([\w[\]]+)/) ?? [];
  const [, converted, target] = message.match(/'(\w+)' value cannot be converted to (\S+)/) ?? [];
  const [, method, argumentTypes = ''] = message.match(/No method matches given arguments for ([\w.]+):?(.*)/s) ?? [];
  const expected = wanted ?? target ?? '';
  const got = given ?? converted ?? argumentTypes.match(/<class '(list|tuple|set|generator)'>/)?.[1] ?? '';
  const overloads = overloadsOf(method ? callNamed(method.replace('..ctor', '')) : calls);
  if (/^(list|tuple|set|generator)$/.test(got) && (!expected || COLLECTION.test(expected))) {
    const item = expected.match(/\[([\w.]+)\]/)?.[1];
    const advice =
      `Revit takes a .NET collection here, not a Python ${got}. ` +
      `Add from System.Collections.Generic import List; pass List[${itemType(item)}](items).`;
    return item ? advice : `${advice} ${overloads}`;
  }
  if (/ElementId$/.test(expected)) {
    return `Revit takes an ElementId here, not ${got}. Pass element.Id, or ${ID_FROM_NUMBER}.`;
  }
  // Python's own functions word their complaints the same way.
  if (calls.length === 0 && !method && statement) return undefined;
  if (expected) return `Revit takes ${scriptName(expected)} here, not ${got}. ${overloads}`;
  if (method) return `No overload takes these arguments. ${overloads}`;
  return PYTHONS_OWN.test(message) ? undefined : overloads;
};

const PYTHONS_OWN =
  /unsupported operand|not (iterable|subscriptable|callable)|unsubscriptable|non-sequence|unhashable|unorderable|not supported between|concatenate|indices must|format/;

const COLLECTION = /(^|\.)(I?Collection|I?List|IEnumerable|ISet)\b/;

const itemType = (item: string = 'ElementId'): string => {
  if (/^(str|int|float|bool)$/.test(item) || item.startsWith('System.')) return item;
  return item.includes('.') ? scriptName(item) : `DB.${item}`;
};
