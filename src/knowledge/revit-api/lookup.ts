// Answers as a host's `lookup_api` does, but from Revit's documentation files, from what is simulated, or from both.
import type { JsonObject } from '../../platform/json.ts';
import { nearestNames } from '../../platform/nearest.ts';
import { INSTEAD } from '../hints/invented.ts';
import type { ApiDocs, ApiType } from './docs.ts';
import { baseTypes, lineage, shortName } from './lineage.ts';

export type ApiSources = { docs?: ApiDocs; simulated?: Map<string, ApiType> };

const MAX_LISTED = 600;
const MAX_SUGGESTIONS = 8;

/** `Type` or `Type.Member`, in any case. */
export const lookUp = (sources: ApiSources, query: string): JsonObject => {
  const all = [...new Set([...(sources.simulated?.keys() ?? []), ...(sources.docs?.types.keys() ?? [])])];
  const typesCalled = (name: string): string[] =>
    all.filter((type) => `.${type}`.toLowerCase().endsWith(`.${name}`.toLowerCase()));
  const name = query.replace(/^Autodesk\.Revit\./i, '').replace(/\(.*\)$/, '');
  const dot = name.lastIndexOf('.');
  const asType = typesCalled(name);
  const [types, member] =
    asType.length > 0 || dot < 0 ? [asType] : [typesCalled(name.slice(0, dot)), name.slice(dot + 1)];
  const holders = member ? types.filter((type) => findMember(sources, type, member)) : [];
  const [type, ...others] = holders.length > 0 ? holders : member ? types.slice(0, 1) : types;
  if (!type) {
    const wanted = name.replace(/^(DB|UI)\./i, '').split('.')[0] ?? '';
    const suggestions = nearestNames(wanted, new Set(all.map(shortName)), MAX_SUGGESTIONS).flatMap(typesCalled);
    return { found: false, query, message: absence(sources, `DB.${wanted}`), suggestions: suggestions.map(fullName) };
  }
  if (others.length > 0) return { found: true, ambiguous: true, matches: [type, ...others].map(fullName) };
  return member ? describeMember(sources, type, member) : describeType(sources, type);
};

const fullName = (type: string): string => `Autodesk.Revit.${type}`;

const entriesOf = ({ simulated, docs }: ApiSources, type: string): ApiType[] =>
  [simulated?.get(type), docs?.types.get(type)].filter((entry) => entry !== undefined);

const namesIn = (sources: ApiSources, types: string[]): Set<string> =>
  new Set(types.flatMap((type) => entriesOf(sources, type)).flatMap(({ members }) => [...members.keys()]));

const plain = (member: string): string => member.replace(/^[gs]et_/i, '');

const findMember = (sources: ApiSources, type: string, wanted: string): string | undefined =>
  [...namesIn(sources, lineage(type))].map(plain).find((name) => name.toLowerCase() === plain(wanted).toLowerCase());

const signaturesOf = (types: Map<string, ApiType> | undefined, type: string, member: string): string[] =>
  lineage(type)
    .map((each) => [member, `get_${member}`].flatMap((name) => types?.get(each)?.members.get(name) ?? []))
    .find((signatures) => signatures.length > 0) ?? [];

const absence = ({ docs }: ApiSources, name: string): string => {
  const instead = INSTEAD.get(name);
  if (instead) return `Revit has no ${name}. Use ${instead}.`;
  if (docs) return `The documentation of Revit ${docs.year} lists no ${name}.`;
  return `The practice host does not simulate ${name}. With no Revit installed here, it cannot tell whether Revit has it.`;
};

const header = (sources: ApiSources, type: string): JsonObject => {
  const [entry] = entriesOf(sources, type);
  const namespace = fullName(type).replace(/\.\w+$/, '');
  const makes = new RegExp(`^(?:static ${shortName(type)} (?=\\w+\\()|(?=${shortName(type)}\\()|(?=Create\\w*\\())`);
  const creation = [...(entry?.members.values() ?? [])]
    .flat()
    .filter((signature) => makes.test(signature))
    .map((signature) => signature.replace(/^static \w+ |^(?=Create)/, `${shortName(type)}.`));
  const base = baseTypes[type];
  return {
    found: true,
    full_name: fullName(type),
    kind: entry?.isEnum ? 'enum' : 'class',
    ...(base && { base_type: fullName(base) }),
    assembly: type.startsWith('UI.') ? 'RevitAPIUI' : 'RevitAPI',
    namespace,
    python_import: `from ${namespace} import ${shortName(type)}`,
    ...(creation.length > 0 && { creation }),
  };
};

const describeType = (sources: ApiSources, type: string): JsonObject => {
  const { docs, simulated } = sources;
  const head = { ...header(sources, type), summary: docs?.summaryOf(type) };
  const names = [...namesIn(sources, [type])];
  if (entriesOf(sources, type)[0]?.isEnum) return { ...head, values: names.slice(0, MAX_LISTED) };
  const members = [...((simulated ?? docs?.types)?.get(type)?.members.values() ?? [])].flat();
  const listed = { ...head, members: members.slice(0, MAX_LISTED), members_truncated: members.length > MAX_LISTED };
  const base = baseTypes[type];
  const inherited = base ? `Inherited members are under ${shortName(base)}.` : 'Inherited members are left out.';
  if (!simulated) return { ...listed, members_note: inherited };
  if (!docs) return { ...listed, members_note: `These work on the practice host. Revit has more. ${inherited}` };
  return {
    ...listed,
    members_note: `"members" work on the practice host. "not_simulated" are only in Revit ${docs.year}. ${inherited}`,
    not_simulated: names.filter((name) => signaturesOf(simulated, type, name).length === 0).slice(0, MAX_LISTED),
  };
};

const describeMember = (sources: ApiSources, type: string, wanted: string): JsonObject => {
  const { docs, simulated } = sources;
  const member = findMember(sources, type, wanted);
  if (!member) return describeMissing(sources, type, wanted);
  const working = signaturesOf(simulated, type, member);
  const signatures = working.length > 0 ? working : signaturesOf(docs?.types, type, member);
  const message = `In Revit ${docs?.year}, but not simulated by the practice host: using it here raises NotSimulatedError.`;
  return {
    ...header(sources, type),
    member,
    summary: lineage(type).flatMap((each) => docs?.summaryOf(`${each}.${member}`) ?? [])[0],
    members: entriesOf(sources, type)[0]?.isEnum ? [`${shortName(type)}.${member}`] : signatures,
    members_truncated: false,
    ...(simulated && working.length === 0 && { simulated: false, message }),
  };
};

const describeMissing = (sources: ApiSources, type: string, wanted: string): JsonObject => {
  const isEnum = entriesOf(sources, type)[0]?.isEnum;
  const owners = [...(sources.simulated ?? []), ...(sources.docs?.types ?? [])]
    .filter(([, other]) => other.isEnum === isEnum && other.members.has(wanted))
    .map(([other]) => `${shortName(other)}.${wanted}`);
  const elsewhere = [...new Set(owners)].slice(0, MAX_SUGGESTIONS);
  const mayInherit = !isEnum && !(type in baseTypes) && elsewhere.length > 0;
  const caveat = mayInherit ? ` It may be inherited: see ${elsewhere.join(', ')}.` : '';
  return {
    found: false,
    type_found: true,
    full_name: fullName(type),
    member: wanted,
    message: absence(sources, `${shortName(type)}.${wanted}`) + caveat,
    suggestions: nearestNames(wanted, namesIn(sources, lineage(type)), MAX_SUGGESTIONS),
    ...(isEnum && elsewhere.length > 0 && { in_other_enums: elsewhere }),
  };
};
