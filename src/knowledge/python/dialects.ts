import type { SyntaxNode } from '@lezer/common';
import { childrenOf, type Position, parsePython, positionAt, textOf } from './parse.ts';

/** IronPython 2.7, IronPython 3.4, or current CPython. */
export type Dialect = '2.7' | '3.4' | '3';

export type UnsupportedSyntax = Position & { feature: string; rewrite: string };

/** The first use of each piece of syntax that `dialect` refuses, in source order, with what to write instead. */
export const findUnsupportedSyntax = (source: string, dialect: Dialect): UnsupportedSyntax[] => {
  const text: Text = (node) => textOf(node, source);
  const features = FEATURES.filter(({ refusedBy }) => refusedBy.includes(dialect));
  const found = new Map<string, UnsupportedSyntax>();
  const cursor = parsePython(source).cursor();
  do {
    for (const { name, nodes, test, rewrite } of features) {
      if (found.has(name) || !nodes.includes(cursor.name) || test?.(cursor.node, text) === false) continue;
      const advice = typeof rewrite === 'string' ? rewrite : rewrite(cursor.node, text);
      found.set(name, { ...positionAt(source, cursor.from), feature: name, rewrite: advice });
    }
  } while (cursor.next());
  return [...found.values()];
};

type Text = (node: SyntaxNode | null | undefined) => string;

type Feature = {
  name: string;
  refusedBy: Dialect[];
  nodes: string[];
  test?: (node: SyntaxNode, text: Text) => boolean;
  rewrite: string | ((node: SyntaxNode, text: Text) => string);
};

const MAX_QUOTED = 160;

const has =
  (child: string) =>
  (node: SyntaxNode): boolean =>
    node.getChild(child) !== null;

const reads =
  (pattern: RegExp) =>
  (node: SyntaxNode, text: Text): boolean =>
    pattern.test(text(node));

/** `f'{a.b:.2f} m'` as `'{:.2f} m'.format(a.b)`. */
const asFormatCall = (node: SyntaxNode, text: Text): string => {
  const whole = text(node);
  const values: string[] = [];
  let template = '';
  let copied = 0;
  for (const field of node.getChildren('FormatReplacement')) {
    const suffix = text(field.getChild('FormatConversion')) + text(field.getChild('FormatSpec'));
    const value = text(field).slice(1, -1 - suffix.length);
    const label = field.getChild('FormatSelfDoc') ? value : '';
    values.push(value.replace(label ? /=\s*$/ : /$/, '').trim());
    template += `${whole.slice(copied, field.from - node.from)}${label}{${suffix}}`;
    copied = field.to - node.from;
  }
  const call = `${(template + whole.slice(copied)).replace(/^([rR]?)[fF]/, '$1')}.format(${values.join(', ')})`;
  const isSimple = call.length <= MAX_QUOTED && !/\n|\{[^{}]*:[^{}]*\{/.test(call);
  return isSimple ? `write ${call}` : "write '{}'.format(value)";
};

const asAssignment = (operator: SyntaxNode, text: Text): string => {
  const name = text(operator.prevSibling);
  const statement = `${name} = ${text(operator.nextSibling)}`;
  return statement.length > MAX_QUOTED ? 'assign on a line of its own' : `put ${statement} on a line of its own`;
};

const namesIn = (node: SyntaxNode): string =>
  childrenOf(node)
    .map(({ name }) => name)
    .join(' ');

/** Python 2 takes only keywords and one ** after a *, and nothing after a **. */
const hasLateArgument = (node: SyntaxNode): boolean =>
  /(?:^| )\* .*, (?!\*\* |VariableName AssignOp |\)$)|\*\* .*, (?!\)$)/.test(namesIn(node));

const STARS = /^\*\*?$/;

const BEFORE_3: Dialect[] = ['2.7'];
const IRONPYTHON: Dialect[] = ['2.7', '3.4'];
const SINCE_3: Dialect[] = ['3.4', '3'];

const FEATURES: Feature[] = [
  { name: 'an f-string', refusedBy: BEFORE_3, nodes: ['FormatString'], rewrite: asFormatCall },
  { name: 'a type annotation', refusedBy: BEFORE_3, nodes: ['TypeDef'], rewrite: 'remove it' },
  {
    name: 'a keyword-only parameter',
    refusedBy: BEFORE_3,
    nodes: ['*'],
    test: (star) => {
      const after = (node: SyntaxNode | null): SyntaxNode | null =>
        !node || node.name === ',' ? (node?.nextSibling ?? null) : after(node.nextSibling);
      return star.parent?.name === 'ParamList' && after(star)?.name === 'VariableName';
    },
    rewrite: 'make it an ordinary parameter, before any *args',
  },
  {
    name: 'unpacking with * or ** in a literal or assignment',
    refusedBy: BEFORE_3,
    nodes: ['ArrayExpression', 'TupleExpression', 'SetExpression', 'DictionaryExpression', 'AssignStatement'],
    test: (node) => childrenOf(node).some((child) => STARS.test(child.name)),
    rewrite: 'write list(a) + list(b), dict(a, **b), or first, rest = items[0], items[1:]',
  },
  {
    name: 'print with keyword arguments',
    refusedBy: BEFORE_3,
    nodes: ['CallExpression'],
    test: (node, text) =>
      text(node.firstChild) === 'print' &&
      Boolean(node.lastChild?.getChild('AssignOp')) &&
      !text(topOf(node)).includes('print_function'),
    rewrite: 'start the script with from __future__ import print_function',
  },
  {
    name: 'nonlocal',
    refusedBy: BEFORE_3,
    nodes: ['nonlocal'],
    rewrite: 'keep the value in a dict or list of the outer function',
  },
  {
    name: 'yield from',
    refusedBy: BEFORE_3,
    nodes: ['YieldStatement', 'YieldExpression'],
    test: has('from'),
    rewrite: 'write for item in items: yield item',
  },
  {
    name: 'raise ... from',
    refusedBy: BEFORE_3,
    nodes: ['RaiseStatement'],
    test: has('from'),
    rewrite: 'remove the from clause',
  },
  {
    name: 'an argument after * or ** in a call',
    refusedBy: BEFORE_3,
    nodes: ['ArgList'],
    test: hasLateArgument,
    rewrite: 'gather them first, as in f(*(list(a) + list(b)))',
  },
  {
    name: 'a comma after *args or **kwargs',
    refusedBy: BEFORE_3,
    nodes: ['ParamList'],
    test: (node) => /\* VariableName , \)$/.test(namesIn(node)),
    rewrite: 'remove it',
  },
  { name: "the prefix rb''", refusedBy: BEFORE_3, nodes: ['String'], test: reads(/^rb/i), rewrite: "write br''" },
  { name: 'the operator @', refusedBy: BEFORE_3, nodes: ['ArithOp'], test: reads(/^@$/), rewrite: 'call a function' },
  {
    name: '... as a value',
    refusedBy: BEFORE_3,
    nodes: ['Ellipsis'],
    test: ({ parent }) => parent?.name !== 'ImportStatement' && parent?.name !== 'Subscript',
    rewrite: 'write pass or None',
  },
  {
    name: 'a keyword in a class line',
    refusedBy: BEFORE_3,
    nodes: ['ClassDefinition'],
    test: (node) => Boolean(node.getChild('ArgList')?.getChild('AssignOp')),
    rewrite: 'set __metaclass__ in the class body',
  },
  { name: "f'{x=}'", refusedBy: ['3.4'], nodes: ['FormatSelfDoc'], rewrite: "write f'x={x}'" },
  {
    name: 'brackets round the items of a with',
    refusedBy: IRONPYTHON,
    nodes: ['WithStatement'],
    test: reads(/^with\s*\((?:[^():]|\((?:[^()]|\([^()]*\))*\))*?\bas\b/),
    rewrite: 'remove them, and keep it on one line',
  },
  { name: ':=', refusedBy: IRONPYTHON, nodes: ['AssignOp'], test: reads(/^:=$/), rewrite: asAssignment },
  {
    name: 'async or await',
    refusedBy: IRONPYTHON,
    nodes: ['async', 'await'],
    rewrite: 'use plain functions, as the Revit API is synchronous',
  },
  {
    name: 'an underscore in a number',
    refusedBy: IRONPYTHON,
    nodes: ['Number'],
    test: reads(/_/),
    rewrite: (node, text) => `write ${text(node).replaceAll('_', '').slice(0, MAX_QUOTED)}`,
  },
  {
    name: 'the positional-only marker /',
    refusedBy: IRONPYTHON,
    nodes: ['ParamList'],
    test: (node, text) => /,\s*\/\s*[,)]/.test(text(node).replace(/'[^']*'|"[^"]*"/g, '')),
    rewrite: 'remove it',
  },
  { name: 'match', refusedBy: IRONPYTHON, nodes: ['MatchStatement'], rewrite: 'use if and elif' },
  {
    name: 'a type statement or type parameter',
    refusedBy: IRONPYTHON,
    nodes: ['TypeDefinition', 'TypeParamList'],
    rewrite: 'remove it',
  },
  {
    name: 'a print statement',
    refusedBy: SINCE_3,
    nodes: ['YieldStatement', 'PrintStatement'],
    test: reads(/^print/),
    rewrite: 'write print(...), with brackets',
  },
  {
    name: 'except with a comma',
    refusedBy: SINCE_3,
    nodes: ['TryStatement'],
    test: has(','),
    rewrite: 'write except Error as error:',
  },
  {
    name: 'raise with a comma',
    refusedBy: SINCE_3,
    nodes: ['RaiseStatement'],
    test: has(','),
    rewrite: "write raise Error('message')",
  },
  { name: "the prefix ur''", refusedBy: SINCE_3, nodes: ['String'], test: reads(/^ur/i), rewrite: "write r''" },
  {
    name: 'a number with a leading 0',
    refusedBy: SINCE_3,
    nodes: ['Number'],
    test: reads(/^0+[1-9]\d*$/),
    rewrite: 'remove the 0, or write 0o for octal',
  },
  {
    name: 'an exec statement',
    refusedBy: SINCE_3,
    nodes: ['UnaryExpression'],
    test: reads(/^exec\s/),
    rewrite: 'write exec(...), with brackets',
  },
  { name: '<>', refusedBy: SINCE_3, nodes: ['CompareOp'], test: reads(/^<>$/), rewrite: 'write !=' },
  {
    name: 'a number ending in L',
    refusedBy: SINCE_3,
    nodes: ['Number'],
    test: reads(/[lL]$/),
    rewrite: 'remove the L',
  },
  {
    name: 'backticks',
    refusedBy: SINCE_3,
    nodes: ['ParenthesizedExpression'],
    test: reads(/^`/),
    rewrite: 'write repr(value)',
  },
];

const topOf = (node: SyntaxNode): SyntaxNode => (node.parent ? topOf(node.parent) : node);
