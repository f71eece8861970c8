import type { Node } from 'web-tree-sitter';
import { folderOf } from '../../text/path.js';
import { DATA, type Expression, NOTHING, type Scope, UNKNOWN } from './model.js';
import {
  base,
  children,
  conditional,
  each,
  last,
  literalText,
  partsOf,
  type Reader,
  type Syntax,
  skip,
  statements,
  whileLoop,
} from './reader.js';

/** These built-in functions call a method of their argument. */
const METHODS = new Map(['len', 'str', 'repr', 'iter', 'hash'].map((name) => [name, `__${name}__`]));
const SEQUENCE = /^(pattern_list|tuple_pattern|list_pattern|expression_list|tuple|list)$/;
/** A dictionary whose keys are the names of a module. */
const NAMES = /(__dict__|__builtins__|\b(vars|globals)\([^()]*\))$/;

/** The names that `global` or `nonlocal` moves to another scope. */
const moved = new WeakMap<Scope, Map<string, Scope>>();

export const PYTHON: Syntax = {
  identifier: (node, reader) => reader.use(node),
  attribute: (node, reader) => reader.use(node.childForFieldName('attribute') ?? node, reader.field(node, 'object')),
  subscript(node, reader) {
    const [owner, key] = partsOf(node);
    const name = NAMES.test(owner?.text ?? '') ? literalText(key) : undefined;
    if (name !== undefined) return reader.use(node, { kind: 'library', path: [] }, name);
    const [of = UNKNOWN] = partsOf(node).map((part) => reader.read(part));
    return { kind: 'element', of };
  },
  call,
  keyword_argument(node, reader) {
    reader.field(node, 'value');
  },
  comparison_operator(node, reader) {
    for (const part of partsOf(node)) reader.inert(part);
  },
  ...each('parenthesized_expression await', last),
  none: () => NOTHING,
  ...each('string list dictionary set tuple integer float', (node, reader) => {
    children(node, reader);
    return DATA;
  }),
  type: skip,

  block: statements,
  ...each('if_statement elif_clause', conditional),
  while_statement: whileLoop,
  ...each('for_statement for_in_clause', (node, reader) => {
    reader.loop(node);
    const left = node.childForFieldName('left');
    assign(left, UNKNOWN, reader, node.startIndex);
    for (const part of partsOf(node)) if (part.id !== left?.id) reader.read(part);
  }),
  ...each('list_comprehension set_comprehension dictionary_comprehension generator_expression', (node, reader) => {
    children(node, reader.open('block', node));
    return DATA;
  }),

  assignment(node, reader) {
    const [left, right] = [node.childForFieldName('left'), node.childForFieldName('right')];
    const [targets, values] = [left, right].map((side) => (SEQUENCE.test(side?.type ?? '') ? partsOf(side) : []));
    if (targets?.length && targets.length === values?.length) {
      for (const [at, target] of targets.entries()) assign(target, reader.read(values[at]), reader, node.endIndex);
      return DATA;
    }
    const value = reader.read(right);
    assign(left, value, reader, node.endIndex);
    return value;
  },
  named_expression(node, reader) {
    const value = reader.field(node, 'value');
    const outer = reader.at(reader.nearest('function', 'class', 'module') ?? reader.scope);
    assign(node.childForFieldName('name'), value, outer, node.endIndex);
    return value;
  },
  as_pattern(node, reader) {
    const [value, target] = partsOf(node);
    reader.inert(value);
    assign(target, UNKNOWN, reader, node.endIndex);
  },
  // In a pattern of `match`, a plain name is a new variable.
  ...each('dotted_name splat_pattern', (node, reader) => {
    if (node.namedChildCount === 1 && node.parent?.type !== 'class_pattern') assign(node, UNKNOWN, reader, 0);
  }),
  keyword_pattern(node, reader) {
    reader.read(partsOf(node)[1]);
  },
  ...each('global_statement nonlocal_statement', (node, reader) => {
    const { scope } = reader;
    const outer = reader.at(scope.parent ?? scope).nearest(node.type === 'global_statement' ? 'module' : 'function');
    const names = moved.get(scope) ?? new Map();
    for (const { text } of partsOf(node)) names.set(text, outer ?? scope);
    moved.set(scope, names);
  }),

  ...each('function_definition lambda', defineFunction),
  class_definition(node, reader) {
    const inner = reader.open('class', node);
    for (const part of partsOf(node.childForFieldName('superclasses')))
      if (!/^(object|ABC|Generic\b.*|\w+\s*=.*)$/.test(part.text)) inner.scope.bases.push(reader.read(part));
    assign(node.childForFieldName('name'), inner.defined, reader, node.endIndex);
    inner.field(node, 'body');
  },

  future_import_statement: skip,
  import_statement(node, reader) {
    for (const { path, alias } of importedBy(node)) {
      const whole = importModule(node, reader, path);
      const [top = ''] = path;
      const outer = whole.kind === 'defined' ? findModule(node, reader, [top])?.value : undefined;
      reader.bind(alias ?? top, alias ? whole : (outer ?? library([top])));
    }
  },
  import_from_statement(node, reader) {
    const [, dots = '', dotted = ''] = /^(\.*)(.*)/s.exec(node.childForFieldName('module_name')?.text ?? '') ?? [];
    const from = namesIn(dotted);
    const found = findModule(node, reader, from, dots.length);
    if (node.namedChildren.some(({ type }) => type === 'wildcard_import')) {
      reader.import(node, from, found?.file);
      reader.scope.opened.push(found?.file ? found.value : library(from));
    }
    for (const { path, alias } of importedBy(node)) {
      const [name = ''] = path;
      const inner = found && findModule(node, reader, [...from, name], dots.length);
      // A folder with no `__init__.py` does not hide a library that has its name.
      const own = found?.file || inner ? found : undefined;
      if (!own || own.file || inner?.file) reader.import(node, [...from, name], inner?.file ?? own?.file);
      const member = own && reader.use(node, own.value, name);
      if (member) member.role = 'inert';
      reader.bind(alias ?? name, member ?? library([...from, name]));
    }
  },
};

function call(node: Node, reader: Reader): Expression {
  const [callee, list] = [node.childForFieldName('function'), node.childForFieldName('arguments')];
  const [first, second] = partsOf(list);
  const name = callee?.text ?? '';
  if (name === 'super') return base(node, reader);
  if (list?.type === 'generator_expression') {
    reader.read(list);
    return reader.call(node, reader.read(callee), null);
  }
  if (name === 'isinstance' || name === 'issubclass') {
    reader.read(first);
    for (const type of second?.type === 'tuple' ? partsOf(second) : [second]) reader.inert(type);
    return reader.call(node, reader.read(callee), null);
  }
  const member = name === 'getattr' ? literalText(second) : undefined;
  const module = /(__import__|import_module)$/.test(name) ? literalText(first) : undefined;
  if (module !== undefined && findModule(node, reader, namesIn(module)))
    return importModule(node, reader, namesIn(module));
  const before = reader.tree.structure.uses.length;
  const result = reader.call(node, reader.read(callee), list);
  const argument = reader.tree.structure.uses
    .slice(before)
    .findLast(({ role, at, name }) => role === 'argument' && at + name.length === first?.endIndex);
  if (member !== undefined) return reader.use(node, argument ?? UNKNOWN, member);
  const method = METHODS.get(name);
  if (method && argument) reader.call(node, reader.use(node, argument, method), null);
  return result;
}

function defineFunction(node: Node, reader: Reader): Expression {
  const inner = reader.open('function', node);
  const isStatic = node.parent?.namedChildren.some(
    ({ type, text }) => type === 'decorator' && text === '@staticmethod',
  );
  const hasSelf = reader.scope.kind === 'class' && !isStatic;
  for (const [at, parameter] of partsOf(node.childForFieldName('parameters')).entries()) {
    const name = parameter.type === 'identifier' ? parameter : parameter.descendantsOfType('identifier')[0];
    if (!name) continue;
    inner.bind(name.text, at === 0 && hasSelf ? { kind: 'instance', type: reader.defined } : UNKNOWN);
    inner.bind(name.text, reader.field(parameter, 'value'));
  }
  assign(node.childForFieldName('name'), inner.defined, reader, node.endIndex);
  inner.field(node, 'body');
  return inner.defined;
}

function assign(target: Node | null | undefined, value: Expression, reader: Reader, from: number): void {
  if (!target) return;
  if (target.type === 'identifier') {
    const scope = moved.get(reader.scope)?.get(target.text);
    // At the top of a file, a binding that never runs does not hide a built-in function.
    if (reader.isDead && reader.scope.kind === 'module') return;
    reader.at(scope ?? reader.scope).bind(target.text, value, scope ? 0 : from);
  } else if (target.type === 'attribute' || target.type === 'subscript') reader.assign(reader.read(target), value);
  else for (const part of partsOf(target)) assign(part, UNKNOWN, reader, from);
}

function importedBy(node: Node): { path: string[]; alias?: string }[] {
  return node.childrenForFieldName('name').map((item) => ({
    path: namesIn((item.childForFieldName('name') ?? item).text),
    alias: item.childForFieldName('alias')?.text,
  }));
}

function importModule(node: Node, reader: Reader, path: readonly string[]): Expression {
  const own = findModule(node, reader, path);
  reader.import(node, path, own?.file);
  return own?.file ? own.value : library(path);
}

/** Finds a module of the program, and makes it a member of its package. `dots` is for a relative import. */
function findModule(node: Node, reader: Reader, path: readonly string[], dots = 0) {
  const { tree } = reader;
  let folder = folderOf(tree.lineOf(node).file.path);
  for (let up = 1; up < dots; up++) folder = folderOf(folder.slice(0, -1));
  const find = (names: readonly string[]): ReturnType<typeof tree.findModule> => {
    const stems = (dots > 0 ? [folder] : ['', folder]).map((start) => (start + names.join('/')).replace(/\/$/, ''));
    return tree.findModule(stems.flatMap((stem) => [`${stem}/__init__.py`, `${stem}.py`, `${stem}/`]));
  };
  const found = find(path);
  if (!found) return undefined;
  const value: Expression = { kind: 'defined', scope: found.scope };
  let inner = value;
  for (let length = path.length - 1; length >= (dots > 0 ? 0 : 1); length--) {
    const outer = find(path.slice(0, length));
    if (!outer) break;
    reader.at(outer.scope).bind(path[length] ?? '', inner);
    inner = { kind: 'defined', scope: outer.scope };
  }
  return { value, file: found.file };
}

function library(path: readonly string[]): Expression {
  return { kind: 'library', path };
}

function namesIn(dotted: string): string[] {
  return dotted.match(/[^.\s\\]+/g) ?? [];
}
