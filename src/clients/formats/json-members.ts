// Adds, replaces and removes one member of an object. Removing a member that was just added gives the old text back.
import { lineEndOf, splice } from './format.ts';
import { commentsIn, type Member, type Outline, type Span } from './json-outline.ts';

/** Goes after the last member, in the object's own layout. A trailing comma stays a trailing comma. */
export const appendMember = (text: string, object: Outline, name: string, value: unknown): string => {
  const last = object.members.at(-1);
  const lineEnd = lineEndOf(text);
  const outer = indentAt(text, object.start);
  const indent = last ? ownLineIndent(text, last.start) : outer + indentUnit(text);
  const member = `${indent === undefined ? '' : lineEnd + indent}"${name}":${indent === undefined ? '' : ' '}${render(text, value, indent)}`;
  if (emptySpaceOf(text, object) !== undefined)
    return splice(text, object.start + 1, object.end - 1, member + lineEnd + outer);

  const tail = { start: last ? (last.comma ?? last.end - 1) + 1 : object.start + 1, end: object.end - 1 };
  // Comments stay beside the member that they were written for.
  const at = indent === undefined ? tail.start : (commentsIn(text, tail).at(-1)?.end ?? tail.start);
  if (!last) return splice(text, at, at, member);
  if (last.comma !== undefined) return splice(text, at, at, `${member},`);
  return splice(text, last.end, at, `,${text.slice(last.end, at)}${member}`);
};

export const replaceValue = (text: string, member: Member, value: unknown): string => {
  const old = { start: member.valueStart, end: member.end };
  const indent = ownLineIndent(text, member.start);
  const comments = commentLines(text, old);
  const lead = comments && `${comments}${lineEndOf(text)}${indentAt(text, member.start)}`;
  return splice(text, old.start, old.end, lead + render(text, value, indent));
};

/** Comments in the member stay. An object left with nothing gets `emptySpace` between its braces. */
export const removeMember = (text: string, object: Outline, member: Member, emptySpace: string = ''): string => {
  if (holdsOnly(text, object, member)) return splice(text, object.start + 1, object.end - 1, emptySpace);
  const previous = object.members[object.members.indexOf(member) - 1];
  const gap = { start: (previous?.comma ?? object.start) + 1, end: member.start };
  const above = commentsIn(text, gap).at(-1);
  const span = { start: above?.end ?? gap.start, end: (member.comma ?? member.end - 1) + 1 };

  const comments = commentLines(text, span);
  const endsLine = /[\r\n]/.test(text[span.end] ?? '');
  const isUnderComment = comments !== '' || (above !== undefined && text[above.start + 1] === '/');
  const kept = comments + (isUnderComment && !endsLine ? lineEndOf(text) : '');
  const removed = splice(text, span.start, span.end, kept);
  const spareComma = member.comma === undefined ? previous?.comma : undefined;
  return spareComma === undefined ? removed : splice(removed, spareComma, spareComma + 1);
};

/** Whether the object has no other member and no comment. */
export const holdsOnly = (text: string, object: Outline, member: Member): boolean =>
  object.members.every((other) => other === member) && commentsIn(text, object).length === 0;

/** What is between the braces of an object that holds nothing but space. */
export const emptySpaceOf = (text: string, object: Outline): string | undefined => {
  const inner = text.slice(object.start + 1, object.end - 1);
  return inner.trim() === '' ? inner : undefined;
};

/** On one line when there is no `indent`. */
export const render = (text: string, value: unknown, indent: string | undefined): string =>
  indent === undefined
    ? JSON.stringify(value)
    : JSON.stringify(value, undefined, indentUnit(text)).replaceAll('\n', lineEndOf(text) + indent);

const commentLines = (text: string, span: Span): string => {
  const lead = lineEndOf(text) + indentAt(text, span.end - 1);
  return commentsIn(text, span)
    .map(({ start, end }) => lead + text.slice(start, end))
    .join('');
};

const indentUnit = (text: string): string => text.match(/\n([ \t]{1,8})"/)?.[1] ?? '  ';

const lineBefore = (text: string, offset: number): string => text.slice(text.lastIndexOf('\n', offset) + 1, offset);

const indentAt = (text: string, offset: number): string => lineBefore(text, offset).match(/^[ \t]*/)?.[0] ?? '';

const ownLineIndent = (text: string, offset: number): string | undefined =>
  lineBefore(text, offset).match(/^[ \t]*$/)?.[0];
