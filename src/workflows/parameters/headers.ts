// An export's headers, such as `Width [mm] (type)`. They are all that an import knows of a column.

export type Heading = { name: string; unit: string; onType: boolean; isReadOnly: boolean };

export const ID_HEADER = 'Id';
export const KEY_HEADER = 'Export key';
export const INSTANCES_HEADER = 'Instances of type';
/** These describe the element, and are never written back. */
export const FACT_HEADERS: string[] = ['Category', 'Family', 'Type', 'Level'];

const HEADER = /^(?:"(.*)"|(.*?))(?:\s*\[([^[\]]+)\])?(?:\s*\((type|read-only|type, read-only)\))?$/is;

/** Letter case and spacing do not count. */
export const foldHeader = (header: string): string => header.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();

const OWN_HEADERS = [ID_HEADER, KEY_HEADER, INSTANCES_HEADER, ...FACT_HEADERS].map(foldHeader);

export const isOwnHeader = (header: string): boolean => OWN_HEADERS.includes(foldHeader(header));

/** A name that could be taken for something else is quoted. */
export const writeHeader = ({ name, unit, onType, isReadOnly }: Heading): string => {
  const marks = [onType && 'type', isReadOnly && 'read-only'].filter(Boolean).join(', ');
  const isPlain = readHeader(name).name === name && !isOwnHeader(name) && !name.startsWith("'");
  return [isPlain ? name : `"${name}"`, unit && `[${unit}]`, marks && `(${marks})`].filter(Boolean).join(' ');
};

export const readHeader = (header: string): Heading => {
  const [, quoted, plain = '', unit = '', marks = ''] = header.trim().match(HEADER) ?? [];
  return { name: quoted ?? plain, unit, onType: /type/i.test(marks), isReadOnly: /read-only/i.test(marks) };
};
