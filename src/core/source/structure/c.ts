/** C and C++, after `preprocess.ts` has removed every line that starts with `#`. */
import type { Node } from 'web-tree-sitter';
import { once } from '../../once.js';
import { DATA, type Expression, type Scope, type Structure, scopesAround, UNKNOWN, type Use } from './model.js';
import {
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

/** Only the prototype of a function states its default arguments. By name, the fewest arguments that one accepts. */
const fewestByName = new WeakMap<Structure, Map<string, number>>();
const labels = new WeakMap<Scope, Set<string>>();

export const C: Syntax = {
  identifier: (node, reader) => reader.use(node, undefined, node.text.replace(/^__builtin_/, '')),
  ...each('type_identifier namespace_identifier', (node, reader) => Object.assign(reader.use(node), { role: 'inert' })),
  ...each('qualified_identifier nested_namespace_specifier', (node, reader) => {
    let value: Use | undefined;
    for (const part of namesOf(node)) {
      reader.field(part, 'arguments');
      value = reader.use(part, value, plainName(part));
      if (/^(type_identifier|template_type)$/.test(part.type)) value.role = 'inert';
    }
    return value;
  }),
  ...each('template_function template_type', (node, reader) => {
    const [first] = partsOf(node.childForFieldName('arguments')).map((part) => reader.read(part));
    return plainName(node).endsWith('_ptr') ? first : reader.field(node, 'name');
  }),
  type_descriptor: (node, reader) => reader.field(node, 'type'),
  ...each('primitive_type sized_type_specifier string_literal', () => DATA),
  this: self,
  field_expression(node, reader) {
    const field = node.childForFieldName('field') ?? node;
    const owner = reader.field(node, 'argument');
    // `->` on an iterator gives its element.
    const isArrow = node.childForFieldName('operator')?.type === '->';
    const use = reader.use(field, isArrow ? { kind: 'element', of: owner } : owner, plainName(namesOf(field).at(-1)));
    return Object.assign(use, { role: 'inert' });
  },
  subscript_expression: (node, reader) => ({
    kind: 'element',
    of: partsOf(node).map((part) => reader.read(part))[0] ?? UNKNOWN,
  }),
  pointer_expression(node, reader) {
    const of = reader.field(node, 'argument');
    return node.firstChild?.type === '*' && of.kind !== 'use' ? { kind: 'element', of } : of;
  },
  ...each('parenthesized_expression cast_expression', last),
  call_expression: (node, reader) =>
    reader.call(node, reader.field(node, 'function'), node.childForFieldName('arguments')),
  new_expression(node, reader) {
    const type = reader.field(node, 'type');
    reader.field(node, 'declarator');
    reader.call(node, type, node.childForFieldName('arguments'));
    return { kind: 'instance', type };
  },
  delete_expression(node, reader) {
    reader.call(node, reader.use(node, reader.read(node.lastNamedChild), '~'), null);
  },
  assignment_expression(node, reader) {
    const [target, value] = [reader.field(node, 'left'), reader.field(node, 'right')];
    if (value.kind === 'defined' && !value.isInstance) reader.assign(target, value);
  },
  ...each('attribute_specifier attribute_declaration', skip),

  compound_statement: block,
  catch_clause: (node, reader) => children(node, reader.open('block', node)),
  if_statement: conditional,
  while_statement: whileLoop,
  do_statement: doLoop,
  for_statement: forLoop,
  for_range_loop(node, reader) {
    reader.loop(node);
    const inner = reader.open('block', node);
    for (const part of ['initializer', 'right']) inner.field(node, part);
    declare(node, inner);
    inner.field(node, 'body');
  },
  labeled_statement(node, reader) {
    labelsOf(reader).add(node.childForFieldName('label')?.text ?? '');
    children(node, reader);
  },
  // A jump to an earlier line repeats code.
  goto_statement(node, reader) {
    if (labelsOf(reader).has(node.childForFieldName('label')?.text ?? '')) reader.loop(node);
  },

  ...each('declaration field_declaration type_definition parameter_declaration', declare),
  ...each('optional_parameter_declaration variadic_parameter_declaration', declare),
  enumerator: (node, reader) => reader.bind(plainName(node), DATA),
  ...each('type_parameter_declaration optional_type_parameter_declaration', (node, reader) =>
    reader.bind(node.firstNamedChild?.text ?? '', UNKNOWN),
  ),
  alias_declaration: (node, reader) => reader.bind(plainName(node), reader.field(node, 'type')),
  namespace_alias_definition: (node, reader) => reader.bind(plainName(node), reader.read(node.lastNamedChild)),
  using_declaration(node, reader) {
    const value = reader.inert(node.lastNamedChild);
    if (node.children.some(({ type }) => type === 'namespace')) reader.scope.opened.push(value);
    else if (value.kind === 'use') reader.bind(value.name, value);
  },
  namespace_definition(node, reader) {
    const name = node.childForFieldName('name');
    const names = name && name.text !== 'std' ? namesOf(name) : [];
    scopeCalled(names, 'module', reader).field(node, 'body');
  },
  ...each('struct_specifier class_specifier union_specifier', (node, reader) => {
    const name = node.childForFieldName('name');
    if (!node.childForFieldName('body')) return reader.read(name);
    const inner = name ? scopeCalled(namesOf(name), 'class', reader) : reader.open('class', node);
    const bases = partsOf(node.namedChildren.find(({ type }) => type === 'base_class_clause'));
    for (const part of bases) if (part.type !== 'access_specifier') inner.scope.bases.push(reader.read(part));
    inner.field(node, 'body');
    return inner.defined;
  }),
  friend_declaration: (node, reader) => children(node, reader.at(reader.nearest('module') ?? reader.scope)),

  function_definition(node, reader) {
    if (!node.childForFieldName('body') && !node.namedChildren.some(({ type }) => type === 'try_statement')) return;
    const declarator = node.childForFieldName('declarator');
    const { name, parameters } = partsOfDeclarator(declarator);
    const names = name ? namesOf(name) : [];
    const outer = scopeCalled(names.slice(0, -1), 'class', reader);
    const inner = outer.open('function', node);
    const own = plainName(names.at(-1));
    const returns: Expression = { kind: 'instance', type: reader.field(node, 'type') };
    if (reader.tree.structure.dialect === 'cpp') {
      const { fewest, most } = arityOf(parameters);
      const [first, second] = partsOf(parameters).map(({ text }) => text.replace(/\w+\s*(?=\[|$)|\s/g, ''));
      const declared = fewestByName.get(reader.tree.structure)?.get(own) ?? fewest;
      inner.scope.signature = { fewest: Math.min(fewest, declared), most, returns, refusesRange: first !== second };
    }
    outer.bind(outer.scope.kind === 'class' && own === outer.scope.name ? 'constructor' : own, inner.defined);
    inner.read(parameters);
    const read = [declarator?.id, node.childForFieldName('type')?.id];
    for (const part of partsOf(node)) if (!read.includes(part.id)) inner.read(part);
  },
  lambda_expression(node, reader) {
    const inner = reader.open('function', node);
    inner.read(node.childForFieldName('declarator')?.childForFieldName('parameters'));
    inner.field(node, 'body');
    return inner.defined;
  },
};

function declare(node: Node, reader: Reader): void {
  const typeNode = node.childForFieldName('type');
  const type = reader.read(typeNode);
  const { structure } = reader.tree;
  reader.field(node, 'default_value');
  for (const declarator of node.childrenForFieldName('declarator')) {
    const { name, parameters, isPointer } = partsOfDeclarator(declarator);
    // The grammar reads `Stack s(n);` and `int x(a[0]);` as prototypes.
    const isObject =
      structure.dialect === 'cpp' &&
      reader.scope.kind === 'block' &&
      partsOf(parameters).some(
        (each) =>
          each.firstNamedChild?.type === 'type_identifier' &&
          (each.childForFieldName('declarator')?.type.startsWith('abstract_') ?? true),
      );
    if (parameters && !isPointer && !isObject && !node.type.includes('parameter')) {
      const [known, own] = [once(fewestByName, structure, () => new Map()), plainName(name && namesOf(name).at(-1))];
      const { fewest, most } = arityOf(parameters);
      if (fewest < most) known.set(own, fewest);
      continue;
    }
    const initial = declarator.childForFieldName('value');
    const value = reader.read(initial ?? (node.type === 'declaration' ? node.childForFieldName('value') : undefined));
    const isInferred = typeNode?.type === 'placeholder_type_specifier' || initial?.type === 'lambda_expression';
    const declared: Expression = node.type === 'type_definition' ? type : { kind: 'instance', type };
    const names = name?.type === 'structured_binding_declarator' ? partsOf(name) : name ? [name] : [];
    for (const { text } of names)
      reader.bind(text, isInferred || (parameters && isPointer) ? value : declared, declarator.startIndex);
  }
}

/** `isPointer` is true for `(*name)(...)`. */
function partsOfDeclarator(declarator: Node | null): { name?: Node; parameters?: Node; isPointer: boolean } {
  let [node, parameters, isPointer] = [declarator, undefined as Node | undefined, false];
  while (node?.type.endsWith('_declarator') && node.type !== 'structured_binding_declarator') {
    if (node.type === 'function_declarator')
      [parameters, isPointer] = [node.childForFieldName('parameters') ?? undefined, false];
    else if (parameters && node.type === 'pointer_declarator') isPointer = true;
    node = /^(reference|parenthesized|variadic)_/.test(node.type)
      ? node.lastNamedChild
      : node.childForFieldName('declarator');
  }
  return { name: node ?? undefined, parameters, isPointer };
}

function arityOf(list: Node | undefined): { fewest: number; most: number } {
  const parameters = partsOf(list).filter(({ text }) => text !== 'void');
  const fewest = parameters.filter(({ type }) => type === 'parameter_declaration').length;
  return { fewest, most: list?.text.includes('...') ? Infinity : parameters.length };
}

/** `a::b<T>::c` gives `a`, `b<T>` and `c`. */
function namesOf(node: Node): Node[] {
  return /^(qualified_identifier|nested_namespace_specifier|dependent_name)$/.test(node.type)
    ? partsOf(node).flatMap(namesOf)
    : [node];
}

/** The name without the arguments of a template. Every destructor is called `~`. */
function plainName(node: Node | undefined): string {
  return node?.type === 'destructor_name' ? '~' : ((node?.childForFieldName('name') ?? node)?.text ?? '');
}

/** The class or namespace with these names. It is made if it has not been seen yet. */
function scopeCalled(names: readonly Node[], kind: 'class' | 'module', reader: Reader): Reader {
  let current = reader;
  for (const node of names) {
    const name = plainName(node);
    const isDefinedHere = names.length === 1 && node.parent?.type !== 'qualified_identifier';
    const known = (isDefinedHere ? [current.scope] : scopesAround(current.scope))
      .flatMap(({ bindings }) => bindings.get(name) ?? [])
      .flatMap(({ value }) => (value.kind === 'defined' && value.scope.kind !== 'function' ? value.scope : []))[0];
    const inner = known ? current.at(known) : current.open(kind, node);
    if (!known) current.bind(name, inner.defined);
    current = inner;
  }
  return current;
}

function labelsOf(reader: Reader): Set<string> {
  return once(labels, reader.nearest('function') ?? reader.scope, () => new Set());
}
