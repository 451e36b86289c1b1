// Where a file may be written. We replace only a file whose very bytes we wrote, so a person's edits are never lost.

import { existsSync, readFileSync, statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeAtomic } from '../platform/atomic.ts';
import { sha256 } from '../platform/digest.ts';
import { asFailure, errorCode, Failure } from '../platform/errors.ts';
import { placeMark } from '../platform/files.ts';
import { STORES, storePath } from '../platform/stores.ts';
import { withoutDirectionMarks } from '../platform/typed-paths.ts';
import { readSettings } from '../settings/own.ts';
import type { Separator } from './write-csv.ts';

export type SaveOptions = { overwrite?: boolean; separator?: Separator };

export type Destination = Required<SaveOptions> & { file: string; format: 'xlsx' | 'csv' };

/** `diverted` says why the file is not where it was asked for. */
export type Placed = { file: string; diverted?: string };

/** As it is typed, or pasted from Explorer. Agents write `~`, which no shell expands for them. */
export const typedPath = (given: string): string =>
  path.resolve(
    withoutDirectionMarks(given)
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .replace(/^~(?=[\\/])/, () => os.homedir()),
  );

/** Call it before the work whose result is to be saved, so that a bad name costs nothing. */
export const checkDestination = (given: string, { overwrite = false, separator }: SaveOptions = {}): Destination => {
  const file = typedPath(given);
  const format = path.extname(file).slice(1).toLowerCase();
  if (format !== 'xlsx' && format !== 'csv') throw refusal('invalid_params', `${file} must end in .xlsx or .csv.`);
  if (!statSync(path.dirname(file), { throwIfNoEntry: false })?.isDirectory())
    throw refusal('invalid_params', `The folder ${path.dirname(file)} does not exist. Make it first.`);
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false)
    throw refusal('invalid_params', `${file} is not a file. Choose another name.`);
  if (!overwrite && !isOpen(file)) assertReplaceable(file);
  return { file, format, overwrite, separator: separator ?? readSettings().csv_separator };
};

export const assertReplaceable = (file: string): void => {
  if (!isReplaceable(file))
    throw refusal('file_exists', `${notOurs(file)} Choose another name, or on the command line add --overwrite.`);
};

/** For a file that was streamed to its place, so that it may be replaced while nobody has edited it. */
export const noteWritten = (file: string): void => placeMark(receipt(readFileSync(file)));

/** Writes the file whole. If it must not or cannot be replaced, the content goes to a new name beside it. */
export const placeFile = ({ file, overwrite }: Destination, content: Buffer): Placed => {
  const divert = (reason: string): Placed => {
    const spare = freeName(file);
    write(spare, content);
    return { file: spare, diverted: `${reason} It was left as it is, and the new file is ${spare}.` };
  };
  if (isOpen(file)) return divert(`${file} is open in Excel or another program.`);
  if (!overwrite && !isReplaceable(file)) return divert(notOurs(file));
  try {
    write(file, content);
    return { file };
  } catch (error) {
    if (!isHeld(error) || !existsSync(file)) throw asFailure(error);
    return divert(`${file} is read-only, or open in Excel or another program.`);
  }
};

/** Excel and LibreOffice each keep a small file beside a workbook that is open. */
export const isOpen = (file: string): boolean => {
  const { dir, base } = path.parse(file);
  return existsSync(file) && [`~$${base}`, `.~lock.${base}#`].some((name) => existsSync(path.join(dir, name)));
};

const notOurs = (file: string): string => `${file} exists, and was made or edited by someone else.`;

export const isReplaceable = (file: string): boolean => {
  try {
    return !statSync(file, { throwIfNoEntry: false })?.size || existsSync(receipt(readFileSync(file)));
  } catch (error) {
    if (isHeld(error)) return false;
    throw error;
  }
};

const isHeld = (error: unknown): boolean => ['EBUSY', 'EPERM', 'EACCES'].includes(errorCode(error) ?? '');

/** One empty file for each content that we wrote. */
const receipt = (content: Buffer): string => storePath(STORES.spreadsheets, sha256(content));

const write = (file: string, content: Buffer): void => {
  placeMark(receipt(content));
  writeAtomic(file, content);
};

const freeName = (file: string): string => {
  const { dir, name, ext } = path.parse(file);
  for (let number = 2; ; number++) {
    const spare = path.join(dir, `${name} (${number})${ext}`);
    if (!existsSync(spare)) return spare;
  }
};

const refusal = (type: string, message: string): Failure => new Failure(type, `Nothing was done. ${message}`);
