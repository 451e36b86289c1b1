import { statSync } from 'node:fs';
import path from 'node:path';
import type { Dialect } from '../../knowledge/python/dialects.ts';
import { errorMessage, Failure } from '../../platform/errors.ts';
import type { Guard } from '../guard/guard.ts';
import { builtInLabels } from '../ifc/definitions.ts';
import { NotSimulated, RevitError } from '../model/errors.ts';
import type { NoteKind } from '../model/notes.ts';
import type { Detach } from '../model/worksharing.ts';
import { documentCalls } from './document-calls.ts';
import { elementCalls } from './element-calls.ts';
import { findInRevit } from './names.ts';
import { refusedSyntax } from './syntax.ts';

/**
 * Answers one call of the Python face: `[scope, name, ...arguments]` as JSON. In the scope `document` the arguments
 * start with a key, and in `element` with that and an id. The reply is JSON, after `!` if it is an error,
 * or after `?` if it has notes for the run, which `keepNotes` then keeps.
 */
export const answerCall = (guard: Guard, request: string): string => {
  try {
    const [scope, name, ...rest] = JSON.parse(request);
    const { notes } = guard.application;
    if (name === 'keepNotes') notes.keepPending();
    else notes.dropPending();
    const reply = JSON.stringify(dispatch(guard, scope, name, rest)) ?? 'null';
    return notes.hasPending ? `?${reply}` : reply;
  } catch (error) {
    const isMeant = error instanceof RevitError || error instanceof NotSimulated;
    return `!${JSON.stringify([isMeant ? error.name : 'InternalException', errorMessage(error)])}`;
  }
};

const applicationCalls: Record<string, (guard: Guard, ...rest: never[]) => unknown> = {
  print: (guard, text: string) => guard.print(text),
  warn: (guard, text: string) => void guard.warnings.add(text),
  dialog: (guard, id: string, message: string) => guard.note('dialogs', { dialog_id: id, message, dismissed: true }),
  documents: ({ application }) => [...application.documents.keys()],
  activeDocument: ({ application }) => application.active?.key,
  note: ({ application }, kind: NoteKind, subject: string) => application.notes.add(kind, subject),
  findInRevit: ({ application }, owner: string, name: string, isNamespace: boolean) =>
    findInRevit(owner, name, isNamespace, application.rehearsal.year),
  refusedSyntax: (_, source: string, dialect: Dialect) => refusedSyntax(source, dialect),
  builtInLabel: (_, name: string) => builtInLabels[name],
  isWorkshared: ({ application }) => application.rehearsal.workshared,
  checkModelFile: (_, file: string) => checkModelFile(file),
  open: ({ application }, file: string, detach?: Detach) => {
    checkModelFile(file);
    try {
      return application.open(file, { detach }).key;
    } catch (error) {
      throw error instanceof Failure ? new RevitError('CorruptModel', error.message) : error;
    }
  },
};

const dispatch = (guard: Guard, scope: string, name: string, rest: never[]): unknown => {
  if (scope === 'application') return applicationCalls[name]?.(guard, ...rest);
  const [key = '', id = -1] = rest;
  const document = guard.application.documents.get(key);
  if (!document) throw new RevitError('InvalidObject', 'The referenced object is not valid: its document was closed.');
  return scope === 'document'
    ? documentCalls[name]?.(guard, document, ...rest.slice(1))
    : elementCalls[name]?.(document, document.elements.require(id), ...rest.slice(2));
};

const checkModelFile = (file: string): void => {
  if (!path.isAbsolute(file) || !statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new RevitError('FileArgumentNotFound', `The file ${file} does not exist. Give the full path of a model.`);
  }
  if (/\.(rvt|rfa|rte)$/i.test(file)) throw new NotSimulated(`Reading ${path.basename(file)} (export it to IFC first)`);
};
