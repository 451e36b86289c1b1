import type { JsonObject } from '../../platform/json.ts';
import { nearestNames } from '../../platform/nearest.ts';
import { revitNames } from '../api/revit-names.ts';

/** The signatures of each simulated member, by type. `new` is the constructor. */
export type Face = Record<string, Record<string, string[]>>;

const MAX_VALUES = 600;
const MAX_SUGGESTIONS = 8;
const NOT_SIMULATED =
  'In Revit 2025, but not simulated by the practice host: a script that uses it here gets NotSimulatedError.';

/** `Type` or `Type.Member`, in any case. Signatures are the face's; Revit's other names are listed as not simulated. */
export const lookUp = (faceJson: string, query: string): JsonObject => {
  const face: Face = JSON.parse(faceJson);
  const name = query.replace(/^Autodesk\.Revit\./i, '').replace(/\(.*\)$/, '');
  const dot = name.lastIndexOf('.');
  const asType = typesCalled(name);
  const [types, member] =
    asType.length > 0 || dot < 0 ? [asType] : [typesCalled(name.slice(0, dot)), name.slice(dot + 1)];
  const holders = member ? types.filter((type) => findMember(type, member)) : [];
  const [type, ...others] = holders.length > 0 ? holders : member ? types.slice(0, 1) : types;
  if (!type) {
    const wanted = name.replace(/^(DB|UI)\./i, '').split('.')[0] ?? '';
    const suggestions = nearestNames(wanted, new Set(Object.keys(revitNames).map(shortName)), MAX_SUGGESTIONS);
    return { found: false, query, suggestions: suggestions.flatMap(typesCalled).map(fullName) };
  }
  if (others.length > 0) return { found: true, ambiguous: true, matches: [type, ...others].map(fullName) };
  return member ? describeMember(face, type, member) : describeType(face, type);
};

/** The members that Revit declares on the type, and the face lacks. */
export const unsimulatedMembers = (face: Face, type: string): string[] =>
  read(type).members.filter(
    (member) =>
      signaturesOf(face, type, member).length === 0 && !/^(\*|Dispose|Equals|GetHashCode|ToString)$/.test(member),
  );

const fullName = (type: string): string => `Autodesk.Revit.${type}`;

const shortName = (type: string): string => type.slice(type.lastIndexOf('.') + 1);

const typesCalled = (name: string): string[] =>
  Object.keys(revitNames).filter((type) => `.${type}`.toLowerCase().endsWith(`.${name}`.toLowerCase()));

const read = (type: string): { kind: string; base: string | undefined; members: string[] } => {
  const [kind = 'class', base, ...members] = revitNames[type]?.split(' ') ?? [];
  return {
    kind,
    base: base === '-' ? undefined : base,
    members: members.map((member) => member.replace(/[=/!].*/, '')),
  };
};

const lineage = (type: string | undefined): string[] => (type ? [type, ...lineage(read(type).base)] : []);

const findMember = (type: string, wanted: string): string | undefined =>
  lineage(type)
    .flatMap((each) => read(each).members)
    .map((member) => (member === '*' ? wanted : member))
    .find((member) => member.toLowerCase() === wanted.toLowerCase().replace(/^[gs]et_/, ''));

const signaturesOf = (face: Face, type: string, member: string): string[] =>
  lineage(type)
    .map((each) => [member, `get_${member}`].flatMap((name) => face[each]?.[name] ?? []))
    .find((signatures) => signatures.length > 0) ?? [];

const header = (face: Face, type: string): JsonObject => {
  const { kind, base } = read(type);
  const namespace = fullName(type).replace(/\.\w+$/, '');
  const makes = new RegExp(`^(?:static ${shortName(type)} (?=\\w+\\()|(?=${shortName(type)}\\())`);
  const creation = Object.values(face[type] ?? {})
    .flat()
    .filter((signature) => makes.test(signature))
    .map((signature) => signature.replace(/^static \w+ /, `${shortName(type)}.`));
  return {
    found: true,
    full_name: fullName(type),
    kind,
    base_type: base ? fullName(base) : null,
    assembly: type.startsWith('UI.') ? 'RevitAPIUI' : 'RevitAPI',
    namespace,
    python_import: `from ${namespace} import ${shortName(type)}`,
    obsolete: null,
    ...(kind === 'class' && { creation: creation.length > 0 ? creation : 'The practice host cannot create one.' }),
  };
};

const describeType = (face: Face, type: string): JsonObject => {
  const { kind, base, members } = read(type);
  if (kind === 'enum') return { ...header(face, type), values: members.slice(0, MAX_VALUES) };
  const inherited = base ? ` Inherited members are under ${shortName(base)}.` : '';
  return {
    ...header(face, type),
    members: Object.values(face[type] ?? {}).flat(),
    members_truncated: false,
    members_note: `"members" work on the practice host. "not_simulated" exist only in Revit.${inherited}`,
    not_simulated: unsimulatedMembers(face, type),
  };
};

const describeMember = (face: Face, type: string, wanted: string): JsonObject => {
  const member = findMember(type, wanted);
  const isEnum = read(type).kind === 'enum';
  if (member) {
    const members = isEnum ? [`${shortName(type)}.${member}`] : signaturesOf(face, type, member);
    const note = members.length === 0 && { simulated: false, message: NOT_SIMULATED };
    return { ...header(face, type), member, members, members_truncated: false, ...note };
  }
  const inOtherEnums = (isEnum ? Object.keys(revitNames) : [])
    .filter((other) => revitNames[other]?.includes(` ${wanted}=`))
    .map((other) => `${shortName(other)}.${wanted}`);
  return {
    found: false,
    type_found: true,
    full_name: fullName(type),
    member: wanted,
    message: `Revit 2025 has no ${shortName(type)}.${wanted}.`,
    suggestions: nearestNames(wanted, new Set(lineage(type).flatMap((each) => read(each).members)), MAX_SUGGESTIONS),
    ...(inOtherEnums.length > 0 && { in_other_enums: inOtherEnums.slice(0, MAX_SUGGESTIONS) }),
  };
};
