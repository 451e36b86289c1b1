import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { decodeText } from '../../platform/decode.ts';
import { Failure } from '../../platform/errors.ts';
import { ifPresent } from '../../platform/files.ts';
import { resolveEscapes } from './escapes.ts';
import { mendTokens } from './tokens.ts';

const LIMIT_MB = 400;
const EXPORT_AGAIN = 'In Revit, choose File > Export > IFC, and open the .ifc file that it writes.';

/** The checked text of an `.ifc` or `.ifczip` file, as UTF-8, and its schema. */
export const readSource = (file: string): { source: Uint8Array; schema: string } => {
  let bytes = readWithinLimit(file);
  if (bytes.toString('latin1', 0, 4) === 'PK\x03\x04') bytes = unzip(bytes, file);
  if (/^(?:fffe|feff)/.test(bytes.toString('hex', 0, 2))) bytes = Buffer.from(decodeText(bytes, file));
  const head = bytes.toString('latin1', 0, 1 << 20);
  const start = startOf(head, file);
  const tail = bytes.toString('latin1', Math.max(0, bytes.length - (1 << 16)));
  if (!tail.includes('END-ISO-10303-21')) {
    throw badModel(file, 'is cut off: its closing END-ISO-10303-21 line is missing. Copy or export it again.');
  }
  const schema = schemaOf(head, file);
  // Headers hold paths and authors in the exporting computer's own code page, and nothing is read from them.
  if (!isUtf8(bytes.subarray(Math.max(0, head.search(/\bDATA\s*;/))))) {
    throw new Failure('bad_encoding', `${file} has text that is neither IFC escapes nor UTF-8. Save it as UTF-8.`);
  }
  return { source: mendTokens(resolveEscapes(bytes.subarray(start))), schema };
};

export const badModel = (file: string, problem: string): Failure => new Failure('bad_model', `${file} ${problem}`);

const readWithinLimit = (file: string): Buffer => {
  // Revit files are often past the limit, or on a server or in the cloud, and mending that would not help.
  if (/\.(?:rvt|rfa|rte)$/i.test(file)) throw revitFile(file);
  const stats = ifPresent(() => statSync(file));
  if (!stats) throw badModel(file, 'does not exist. Check its spelling.');
  if (!stats.isFile()) throw badModel(file, 'is not a file. Name an .ifc file.');
  checkSize(stats.size, file);
  return readFileSync(file);
};

const revitFile = (file: string): Failure =>
  badModel(file, `is in Revit's own format, which only Revit can read. ${EXPORT_AGAIN}`);

const checkSize = (size: number, file: string): void => {
  if (size <= LIMIT_MB * 2 ** 20) return;
  const advice = 'Export part of the model, such as the elements visible in one view.';
  throw badModel(file, `holds ${Math.ceil(size / 2 ** 20)} MB, and the limit is ${LIMIT_MB} MB. ${advice}`);
};

const unzip = (archive: Buffer, file: string): Buffer => {
  let found = 0;
  let models: Uint8Array[];
  try {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (!/\.ifc$/i.test(name) || name.startsWith('__MACOSX/') || ++found > 1) return false;
      checkSize(originalSize, file);
      return true;
    };
    models = Object.values(unzipSync(archive, { filter }));
  } catch (error) {
    throw error instanceof Failure ? error : badModel(file, 'is a cut-off or damaged zip file. Copy it again.');
  }
  const [model] = models;
  if (model && found === 1) return Buffer.from(model.buffer, model.byteOffset, model.length);
  throw badModel(file, `is a zip file with ${found} .ifc files in it. Unpack it, and open the model itself.`);
};

const startOf = (head: string, file: string): number => {
  const before = /^(?:\xef\xbb\xbf)?(?:\s|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/)*(?=ISO-10303-21\s*;)/.exec(head);
  if (before) return before[0].length;
  if (head.startsWith('\xd0\xcf\x11\xe0')) throw revitFile(file);
  if (/^.{0,3}<\?xml/.test(head))
    throw badModel(file, 'is XML, and ifcXML is not read. Export it as a plain .ifc file.');
  const problem = head.trim() ? 'is not an IFC file: it does not begin with "ISO-10303-21;"' : 'is empty';
  throw badModel(file, `${problem}. ${EXPORT_AGAIN}`);
};

const schemaOf = (head: string, file: string): string => {
  const named = /FILE_SCHEMA\s*\(\s*(?:\/\*.*?\*\/\s*)?\(\s*'([\w .-]{0,40})/s.exec(head)?.[1]?.toUpperCase();
  const schema = /^IFC(?:2X3|4X3|4)/.exec(named ?? '')?.[0];
  if (schema) return schema;
  throw badModel(
    file,
    `${named ? `has the schema ${named}` : 'names no schema'}. Export it as IFC2X3, IFC4 or IFC4X3.`,
  );
};
