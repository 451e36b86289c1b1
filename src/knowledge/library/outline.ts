import type { SyntaxNode } from '@lezer/common';
import { readMarker } from '../automation/marker.ts';
import { docstringOf, literalOf } from '../python/literals.ts';
import { childrenOf, parsePython, textOf } from '../python/parse.ts';
import type { Definition, Outline } from './types.ts';

/** What one Python file defines and imports. It is parsed, never run. */
export const outlineOf = (source: string): Outline => {
  const top = parsePython(source).topNode;
  const statements = statementsIn(top);
  const assignments = statements
    .filter((statement) => statement.name === 'AssignStatement')
    .map((statement) => ({ name: textOf(statement.firstChild, source), value: statement.lastChild }));

  const defined = statements.flatMap((statement) => definitionsOf(statement, '', source));
  const instances = assignments.flatMap(({ name, value }) =>
    value?.name === 'CallExpression' ? instanceOf(name, textOf(value.firstChild, source), defined) : [],
  );
  const names = new Set<string>();
  const all = literalOf(assignments.find(({ name }) => name === '__all__')?.value, source);
  return {
    doc: docstringOf(top, source),
    definitions: [...defined, ...instances].filter(({ name, marker }) => {
      // A property's setter, or another branch of an `if`, repeats a name.
      const isFirst = !names.has(name);
      names.add(name);
      return !/(^|\.)_/.test(name) && (isFirst || marker);
    }),
    imports: statements.flatMap((statement) => importOf(statement, source)),
    ...(Array.isArray(all) && { all }),
  };
};

/** HOST_APP and its kin are public instances of private classes, and `pyrevit.revit` replaces itself with an instance. */
const instanceOf = (target: string, type: string, defined: Definition[]): Definition[] => {
  const isModule = target === 'sys.modules[__name__]';
  if (!isModule && !(type.startsWith('_') && /^\w+$/.test(target))) return [];
  return defined.flatMap((each): Definition[] => {
    if (each.name === type && each.kind === 'class' && !isModule)
      return [{ ...each, name: target, kind: 'object', signature: '' }];
    if (!each.name.startsWith(`${type}.`)) return [];
    // A marker on a public class's member is listed there already.
    const name = each.name.slice(type.length + 1);
    return [isModule ? { ...each, name, marker: undefined } : { ...each, name: `${target}.${name}` }];
  });
};

/** A body's statements, with those under `if` and `try`, which the library uses to tell engines apart. */
const statementsIn = (body: SyntaxNode | null): SyntaxNode[] =>
  (body ? childrenOf(body) : []).flatMap((statement) =>
    ['IfStatement', 'TryStatement'].includes(statement.name)
      ? statement.getChildren('Body').flatMap(statementsIn)
      : statement,
  );

const definitionsOf = (statement: SyntaxNode, owner: string, source: string): Definition[] => {
  const node = statement.name === 'DecoratedStatement' ? statement.lastChild : statement;
  if (node?.name !== 'FunctionDefinition' && node?.name !== 'ClassDefinition') return [];
  const name = owner + textOf(node.getChild('VariableName'), source);
  const decorators = statement.getChildren('Decorator');
  const marker = decorators.map((decorator) => readMarker(decorator, source)).find(Boolean);
  const body = node.getChild('Body');
  const common = { name, doc: docstringOf(body, source), ...(marker && { marker }) };

  if (node.name === 'FunctionDefinition') {
    const isProperty = decorators.some((each) => /^@\s*(\w*property|\w+\.[gs]etter)\b/.test(textOf(each, source)));
    if (isProperty && owner) return [{ ...common, kind: 'property', signature: '' }];
    return [{ ...common, kind: owner ? 'method' : 'function', signature: signatureOf(node, source, owner !== '') }];
  }
  const members = statementsIn(body).flatMap((member) => definitionsOf(member, `${name}.`, source));
  const init = members.find((member) => member.name === `${name}.__init__`);
  const bases = flatText(node.getChild('ArgList'), source).slice(1, -1);
  const doc = [common.doc, init?.doc, bases && bases !== 'object' && `Bases: ${bases}`].filter(Boolean).join('\n\n');
  return [{ ...common, kind: 'class', signature: init?.signature ?? '', doc }, ...members];
};

const signatureOf = (definition: SyntaxNode, source: string, isMethod: boolean): string => {
  const parameters = flatText(definition.getChild('ParamList'), source);
  const returns = flatText(definition.getChild('TypeDef'), source);
  return `${isMethod ? parameters.replace(/^\((self|cls)(, |(?=\)))/, '(') : parameters}${returns && ` ${returns}`}`;
};

/** A node's text on one line, without comments or a trailing comma. Strings stay as they are. */
const flatText = (node: SyntaxNode | null, source: string): string => {
  if (!node?.firstChild || /^(Format)?String$/.test(node.name)) return textOf(node, source);
  let flat = '';
  let end = node.from;
  for (const child of childrenOf(node)) {
    if (child.name === ')' && node.name !== 'TupleExpression') flat = flat.replace(/,$/, '');
    const isTight = /[([{]$/.test(flat) || /^[)\]},]$/.test(child.name);
    flat += (!isTight && (child.from > end || flat.endsWith(',')) ? ' ' : '') + flatText(child, source);
    end = child.to;
  }
  return flat;
};

const importOf = (statement: SyntaxNode, source: string): Outline['imports'] => {
  if (statement.name !== 'ImportStatement') return [];
  const [, from, list = ''] = textOf(statement, source).match(/^from\s*([\w.]+)\s+import\b(.*)/s) ?? [];
  const names = list
    .replace(/#.*|[()\\]/g, '')
    .split(',')
    .map((name) => name.trim());
  return from ? [{ from, names: names.filter((name) => /^(\w+|\*)$/.test(name)) }] : [];
};
