// Lets python/notes.py see what a script is about to change: `door.Set(x)` becomes `__note_value__(door , ).Set(x)`.
// The call stays the script's own, on its own line, so overloads, errors and line numbers are what they were.
import type { SyntaxNode } from '@lezer/common';

type Hook = { node: SyntaxNode; opening: string };

const WORTH_PARSING = /\.\s*(?:[A-Z]|flip|rotate|__set__)|\bsetattr\b/;
const SETS_VALUE = /^(?:Set|SetValueString|ClearValue)$/;
const CHANGES_RECEIVER =
  /^(?:ChangeTypeId|Flip|flip[A-Z]\w*|rotate|(?:Set|Hide|Unhide|Isolate|Add(?!Reference)|Remove|Clear|Reset|Enable|Disable|Apply)[A-Z]\w*)$/;
const CHANGES_EACH_ARGUMENT =
  /^(?:(?:Disa|A)llow\w*Join\w*|(?:Unj|J)oinGeometry|SwitchJoinOrder|(?:Add|Remove)\w*Cut\w*)$/;
const CHANGES_ARGUMENT = /^(?:(?:Move|Rotate|Mirror)Elements?|ChangeTypeId|SetValue|__set__|setattr)$/;
const MOVES_LOCATION = /\.\s*(?:(?:Move|Rotate)\s*\(|(?:Point|Curve)\s*[-+]?=(?!=))/;
// In Python 2 these start statements, though the grammar takes `print (a).b` for a call.
const STATEMENT = /^(?:print|exec)\b/;

const HOOKED_LINE = /^(.*(?:__note_[a-z]+__\(| , \)).*)(?:\n[ ~^]*\^[~^]*$)?/gm;
const CLOSING = ' , )';
const OPENING = /__note_[a-z]+__\((?:'\w+', )?/g;

/** A script whose syntax is not wholly understood comes back as it is, and its record says what is not known. */
export const withHooks = async (source: string): Promise<string> => {
  if (!WORTH_PARSING.test(source)) return source;
  const { childrenOf, parsePython, textOf } = await import('../knowledge/python/parse.ts');
  const movesLocation = MOVES_LOCATION.test(source);
  const hooks: Hook[] = [];
  const hook = (node: SyntaxNode | null | undefined, name: string, label?: string): void => {
    if (node && !STATEMENT.test(source.slice(node.from, node.from + 6)))
      hooks.push({ node, opening: `__note_${name}__(${label ? `'${label}', ` : ''}` });
  };

  const atMember = (member: SyntaxNode): void => {
    if (member.lastChild?.name !== 'PropertyName') return;
    const [receiver, name] = [member.firstChild, textOf(member.lastChild, source)];
    if (isAssigned(member)) {
      if (/^[A-Z]\w*$/.test(name)) hook(receiver, 'property', name);
    } else if (SETS_VALUE.test(name)) hook(receiver, 'value');
    else if (CHANGES_RECEIVER.test(name)) hook(receiver, 'element', name);
    else if (name === 'Move' || name === 'Rotate') hook(receiver, 'location');
    else if (name === 'Location' && movesLocation && !isOnlyRead(member, source)) hook(receiver, 'place');
  };

  const atCall = ({ firstChild: callee, lastChild: list }: SyntaxNode): void => {
    const name = textOf(callee?.name === 'MemberExpression' ? callee.lastChild : callee, source);
    if (list && CHANGES_EACH_ARGUMENT.test(name))
      for (const each of plainArguments(childrenOf(list))) hook(each, 'element', name);
    if (!list || (name !== 'Delete' && !CHANGES_ARGUMENT.test(name))) return;
    const given = plainArguments(childrenOf(list));
    if (name === 'Delete') hook(given[0], 'doomed');
    else if (/Elements?$/.test(name) || given.length === 3) hook(given[name === 'setattr' ? 0 : 1], 'targets', name);
    else if (name !== 'ChangeTypeId') hook(given[0], 'targets', name);
  };

  let isUnderstood = true;
  parsePython(source).iterate({
    enter: ({ name, type, node }) => {
      isUnderstood &&= !type.isError;
      if (name === 'MemberExpression') atMember(node);
      if (name === 'CallExpression') atCall(node);
      return isUnderstood && name !== 'FormatString';
    },
  });
  return isUnderstood ? spliced(source, hooks) : source;
};

// pyRevit's library edits through `update`, and a command may bring a `lib`.
const CALLS_LIBRARY = /\brpw\b|\bupdate\.[a-z]|\bsys\.path\b/;
const IMPORTS_OWN =
  /^[ \t]*(?:from|import)[ \t]+(?!(?:Autodesk|System|clr|pyrevit|collections|datetime|json|math|os|re|sys|__future__)\b)\w/m;

/** Whether it may edit the model through code that gets no hooks. */
export const callsModules = async (source: string, isCommand: boolean): Promise<boolean> => {
  const shows = (text: string): boolean => CALLS_LIBRARY.test(text) || (isCommand && IMPORTS_OWN.test(text));
  return shows(source) && shows((await import('../knowledge/python/parse.ts')).codeOnly(source));
};

/** Takes the hooks out of the source lines that a traceback quotes, with the carets that they have shifted. */
export const withoutHooks = (traceback: string): string =>
  traceback.includes('__note_')
    ? traceback.replace(HOOKED_LINE, (_, line: string) => line.replace(OPENING, '').replaceAll(CLOSING, ''))
    : traceback;

const isAssigned = (member: SyntaxNode): boolean => {
  if (member.parent?.name !== 'AssignStatement' && member.parent?.name !== 'UpdateStatement') return false;
  for (let next = member.nextSibling; next; next = next.nextSibling)
    if (next.name === 'AssignOp' || next.name === 'UpdateOp') return true;
  return false;
};

/** As in `door.Location.Point.X`. */
const isOnlyRead = ({ parent }: SyntaxNode, source: string): boolean =>
  parent?.name === 'MemberExpression' &&
  /\.\s*(?:Point|Curve|Rotation)$/.test(source.slice(parent.lastChild?.prevSibling?.from, parent.to)) &&
  !isAssigned(parent);

/** Each argument, or undefined where it is named, unpacked or a bare generator. */
const plainArguments = (parts: SyntaxNode[]): (SyntaxNode | undefined)[] => {
  const groups: SyntaxNode[][] = [[]];
  for (const part of parts.slice(1, -1)) {
    if (part.name === ',') groups.push([]);
    else groups.at(-1)?.push(part);
  }
  return groups.filter((group) => group.length > 0).map((group) => (group.length === 1 ? group[0] : undefined));
};

/** Hooks come outermost first, which is the order in which those that start together must open. */
const spliced = (source: string, hooks: Hook[]): string => {
  const inserts = [
    ...hooks.map(({ node }) => ({ at: node.to, text: CLOSING })),
    ...hooks.map(({ node, opening }) => ({ at: node.from, text: opening, to: node.to })).sort((a, b) => b.to - a.to),
  ].sort((a, b) => a.at - b.at);
  const pieces = inserts.map(({ at, text }, index) => {
    // `return"a".Set` has no space to keep the two names apart.
    const gap = text !== CLOSING && /\w/.test(source.charAt(at - 1)) ? ' ' : '';
    return source.slice(inserts[index - 1]?.at ?? 0, at) + gap + text;
  });
  return pieces.join('') + source.slice(inserts.at(-1)?.at ?? 0);
};
