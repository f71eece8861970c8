import type { Node } from 'web-tree-sitter';
import { DATA, type Expression, scopesAround, UNKNOWN, type Use } from './model.js';
import {
  base,
  block,
  children,
  conditional,
  doLoop,
  each,
  forLoop,
  last,
  partsOf,
  type Reader,
  type Syntax,
  self,
  skip,
  whileLoop,
} from './reader.js';

export const JAVA: Syntax = {
  identifier: (node, reader) => named(node, reader, false),
  type_identifier: (node, reader) => inert(named(node, reader, false)),
  scoped_type_identifier: (node, reader) =>
    inert(named(node.lastNamedChild ?? node, reader, false, reader.read(node.firstNamedChild))),
  generic_type: (node, reader) => partsOf(node).map((part) => reader.read(part))[0],
  array_type: (node, reader) => reader.field(node, 'element'),
  ...each('integral_type floating_point_type boolean_type void_type string_literal', () => DATA),
  this: self,
  super: base,
  field_access: (node, reader) =>
    inert(named(node.childForFieldName('field') ?? node, reader, false, reader.field(node, 'object'))),
  array_access(node, reader) {
    reader.field(node, 'index');
    return { kind: 'element', of: reader.field(node, 'array') };
  },
  method_invocation(node, reader) {
    const owner = node.childForFieldName('object') ? reader.field(node, 'object') : undefined;
    const callee = named(node.childForFieldName('name') ?? node, reader, true, owner);
    return reader.call(node, callee, node.childForFieldName('arguments'));
  },
  method_reference(node, reader) {
    const [owner, name] = [reader.read(node.firstNamedChild), node.lastChild];
    return name?.type === 'identifier' ? named(name, reader, true, owner) : owner;
  },
  object_creation_expression(node, reader) {
    const type = reader.field(node, 'type');
    reader.call(node, type, node.childForFieldName('arguments'));
    const body = node.namedChildren.find((child) => child.type === 'class_body');
    if (!body) return { kind: 'instance', type };
    const inner = reader.open('class', node);
    inner.scope.bases.push(type);
    inner.read(body);
    return { kind: 'instance', type: inner.defined };
  },
  explicit_constructor_invocation(node, reader) {
    const scope = reader.nearest('class');
    const isOwn = node.childForFieldName('constructor')?.type === 'this';
    const owner: Expression = isOwn && scope ? { kind: 'defined', scope } : base(node, reader);
    reader.call(node, reader.use(node, owner, 'constructor'), node.childForFieldName('arguments'));
  },
  cast_expression(node, reader) {
    reader.field(node, 'value');
    return { kind: 'instance', type: reader.field(node, 'type') };
  },
  parenthesized_expression: last,
  ...each('annotation marker_annotation break_statement continue_statement module_declaration', skip),
  labeled_statement: (node, reader) => reader.read(node.lastNamedChild),

  ...each('block constructor_body switch_block', block),
  ...each('catch_clause try_with_resources_statement', (node, reader) => children(node, reader.open('block', node))),
  if_statement: conditional,
  while_statement: whileLoop,
  do_statement: doLoop,
  for_statement: forLoop,
  enhanced_for_statement(node, reader) {
    reader.loop(node);
    const inner = reader.open('block', node);
    declare(node, node.childForFieldName('type'), inner);
    inner.field(node, 'body');
  },

  ...each('local_variable_declaration field_declaration constant_declaration', (node, reader) => {
    for (const each of node.childrenForFieldName('declarator')) declare(each, node.childForFieldName('type'), reader);
  }),
  ...each('formal_parameter catch_formal_parameter resource', (node, reader) =>
    declare(node, node.childForFieldName('type'), reader),
  ),
  ...each('spread_parameter type_pattern record_pattern_component', (node, reader) => {
    const [type, name] = partsOf(node).slice(-2);
    reader.bind((name?.childForFieldName('name') ?? name)?.text ?? '', { kind: 'instance', type: reader.read(type) });
  }),
  instanceof_expression(node, reader) {
    reader.field(node, 'left');
    reader.field(node, 'pattern');
    declare(node, node.childForFieldName('right'), reader);
  },
  assignment_expression(node, reader) {
    const [target, value] = [reader.field(node, 'left'), reader.field(node, 'right')];
    if (value.kind === 'defined' && !value.isInstance) reader.assign(target, value);
  },
  type_parameter: (node, reader) => reader.bind(node.firstNamedChild?.text ?? '', UNKNOWN),
  enum_constant(node, reader) {
    reader.bind(node.childForFieldName('name')?.text ?? '', { kind: 'instance', type: reader.defined });
    reader.field(node, 'arguments');
    reader.field(node, 'body');
  },

  ...each('method_declaration constructor_declaration compact_constructor_declaration', defineMethod),
  lambda_expression(node, reader) {
    const inner = reader.open('function', node);
    const parameters = node.childForFieldName('parameters');
    if (parameters?.type === 'formal_parameters') inner.read(parameters);
    else for (const { text } of parameters?.descendantsOfType('identifier') ?? []) inner.bind(text, UNKNOWN);
    inner.field(node, 'body');
    return inner.defined;
  },
  ...each('class_declaration interface_declaration enum_declaration record_declaration', (node, reader) => {
    const inner = reader.open('class', node);
    const name = node.childForFieldName('name')?.text ?? '';
    (reader.scope.kind === 'module' ? wholeProgram(reader) : reader).bind(name, inner.defined);
    // Each component of a record is also a method.
    for (const part of partsOf(node.childForFieldName('parameters')))
      inner.bind(part.childForFieldName('name')?.text ?? '', UNKNOWN, 0, true);
    for (const part of partsOf(node)) {
      if (/^(superclass|super_interfaces|extends_interfaces)$/.test(part.type)) {
        const types = partsOf(part).flatMap((each) => (each.type === 'type_list' ? partsOf(each) : each));
        inner.scope.bases.push(...types.map((type) => reader.read(type)));
      } else if (part.type !== 'identifier') inner.read(part);
    }
  }),

  package_declaration: skip,
  import_declaration(node, reader) {
    const path = partsOf(node).flatMap(({ text }) => text.match(/[^.\s]+/g) ?? []);
    const isStatic = node.children.some(({ type }) => type === 'static');
    const [isAll, name = ''] = [path.at(-1) === '*', path.at(-1)];
    const names = isAll ? path.slice(0, -1) : path;
    const own = names.map((_, at) => reader.tree.findModule([names.slice(0, at + 1).join('.')])).findLast(Boolean);
    reader.import(node, names, own?.file);
    let value: Expression = { kind: 'library', path: names };
    if (own) {
      // The classes of the program are known everywhere, whatever their package.
      if (!isStatic) return;
      value = inert(reader.use(node, undefined, path.at(-2)));
      if (!isAll) value = inert(reader.use(node, value, name));
    }
    if (isAll) reader.scope.opened.push(value);
    else for (const isMethod of isStatic ? [true, false] : [false]) reader.bind(name, value, 0, isMethod);
  },
};

function defineMethod(node: Node, reader: Reader): void {
  const inner = reader.open(node.childForFieldName('body') ? 'function' : 'block', node);
  const parameters = partsOf(node.childForFieldName('parameters'));
  for (const part of ['type_parameters', 'parameters', 'body']) inner.field(node, part);
  const name = node.type === 'method_declaration' ? node.childForFieldName('name')?.text : 'constructor';
  reader.bind(name ?? '', inner.scope.kind === 'block' ? UNKNOWN : inner.defined, 0, true);
  if (inner.scope.kind === 'block') return;
  const isOpenEnded = parameters.at(-1)?.type === 'spread_parameter';
  const isAny = node.type === 'compact_constructor_declaration';
  inner.scope.signature = {
    fewest: parameters.length - Number(isOpenEnded),
    most: isOpenEnded || isAny ? Infinity : parameters.length,
    returns: { kind: 'instance', type: inner.field(node, 'type') },
  };
}

function declare(node: Node, type: Node | null, reader: Reader): void {
  const name = node.childForFieldName('name')?.text;
  const value = reader.field(node, 'value');
  const declared: Expression = { kind: 'instance', type: reader.read(type) };
  const isFunction = /^(lambda_expression|method_reference)$/.test(node.childForFieldName('value')?.type ?? '');
  const isInferred = type?.text === 'var' && node.type !== 'enhanced_for_statement';
  if (name)
    reader.bind(name, isFunction || isInferred ? value : type?.text === 'var' ? UNKNOWN : declared, node.startIndex);
}

function named(node: Node, reader: Reader, isMethod: boolean, owner?: Expression): Use {
  return Object.assign(reader.use(node, owner), { isMethod });
}

function inert(use: Use): Use {
  use.role = 'inert';
  return use;
}

function wholeProgram(reader: Reader): Reader {
  return reader.at(scopesAround(reader.scope).at(-1) ?? reader.scope);
}
