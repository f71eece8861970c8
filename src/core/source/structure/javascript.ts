import type { Node } from 'web-tree-sitter';
import { folderOf } from '../../text/path.js';
import { DATA, type Expression, NOTHING, UNKNOWN } from './model.js';
import {
  base,
  block,
  children,
  conditional,
  doLoop,
  each,
  forLoop,
  last,
  literalText,
  partsOf,
  type Reader,
  type Syntax,
  self,
  skip,
  whileLoop,
} from './reader.js';

export const JAVASCRIPT: Syntax = {
  identifier: (node, reader) => reader.use(node),
  this: self,
  super: base,
  member_expression: (node, reader) =>
    reader.use(node.childForFieldName('property') ?? node, reader.field(node, 'object')),
  subscript_expression(node, reader) {
    const [of, name] = [reader.field(node, 'object'), literalText(node.childForFieldName('index') ?? undefined)];
    reader.field(node, 'index');
    return name === undefined ? { kind: 'element', of } : reader.use(node, of, name);
  },
  call_expression(node, reader) {
    const [callee, list] = [node.childForFieldName('function'), node.childForFieldName('arguments')];
    const module = /^(require|import)$/.test(callee?.text ?? '') ? literalText(partsOf(list)[0]) : undefined;
    if (module !== undefined) return importModule(node, reader, module);
    if (callee?.type === 'import') return reader.call(node, reader.use(callee, undefined, 'require'), list);
    const isIndirect = /^(call|apply)$/.test(callee?.childForFieldName('property')?.text ?? '');
    const value = isIndirect && callee ? reader.field(callee, 'object') : reader.read(callee);
    const isModule = value.kind === 'defined' && value.scope.kind === 'module';
    return reader.call(node, isModule ? reader.use(node, value, 'default') : value, list);
  },
  new_expression(node, reader) {
    const type = reader.field(node, 'constructor');
    reader.call(node, type, node.childForFieldName('arguments'));
    return { kind: 'instance', type };
  },
  ...each('parenthesized_expression sequence_expression await_expression', last),
  ...each('null undefined', () => NOTHING),
  ...each('string template_string array number', (node, reader) => {
    children(node, reader);
    return DATA;
  }),
  object(node, reader) {
    const inner = reader.open('object', node);
    for (const part of partsOf(node)) {
      if (part.type === 'pair') inner.bind(keyOf(part.childForFieldName('key')), reader.field(part, 'value'));
      else if (part.type === 'shorthand_property_identifier') inner.bind(part.text, reader.use(part));
      else inner.read(part);
    }
    return inner.defined;
  },

  ...each('statement_block switch_body', block),
  if_statement: conditional,
  while_statement: whileLoop,
  do_statement: doLoop,
  for_statement: forLoop,
  for_in_statement(node, reader) {
    reader.loop(node);
    const inner = reader.open('block', node);
    declare(node.childForFieldName('left'), UNKNOWN, inner);
    inner.field(node, 'right');
    inner.field(node, 'body');
  },
  catch_clause(node, reader) {
    const inner = reader.open('block', node);
    declare(node.childForFieldName('parameter'), UNKNOWN, inner);
    inner.field(node, 'body');
  },

  variable_declarator(node, reader) {
    const value = node.childForFieldName('value') ? reader.field(node, 'value') : NOTHING;
    const isVar = node.parent?.type === 'variable_declaration';
    declare(node.childForFieldName('name'), value, isVar ? hoisted(reader) : reader);
  },
  assignment_expression(node, reader) {
    const left = node.childForFieldName('left');
    const { uses } = reader.tree.structure;
    const before = uses.length;
    const value = reader.field(node, 'right');
    // To export a function is not to call it.
    if (/^(module\.)?exports\b/.test(left?.text ?? ''))
      for (const use of uses.slice(before)) if (use.scope === reader.scope && use.role === 'other') use.role = 'inert';
    const top = reader.at(reader.nearest('module') ?? reader.scope);
    if (left?.text === 'module.exports') top.bind('default', value);
    const isPattern = left?.type.endsWith('_pattern');
    if (isPattern || !(reader.assign(reader.read(left), value) || left?.type !== 'identifier'))
      declare(left, value, top);
    return value;
  },

  ...each('function_declaration generator_function_declaration', (node, reader) =>
    hoisted(reader).bind(keyOf(node.childForFieldName('name')), defineFunction(node, reader)),
  ),
  ...each('function_expression generator_function arrow_function', defineFunction),
  method_definition: (node, reader) => reader.bind(keyOf(node.childForFieldName('name')), defineFunction(node, reader)),
  field_definition: (node, reader) =>
    reader.bind(keyOf(node.childForFieldName('property')), reader.field(node, 'value')),
  ...each('class_declaration class', (node, reader) => {
    const inner = reader.open('class', node);
    const heritage = node.namedChildren.find(({ type }) => type === 'class_heritage');
    if (heritage) inner.scope.bases.push(reader.read(partsOf(heritage)[0]));
    declare(node.childForFieldName('name'), inner.defined, reader);
    inner.field(node, 'body');
    return inner.defined;
  }),

  import_statement(node, reader) {
    const module = importModule(node, reader, keyOf(node.childForFieldName('source')));
    for (const part of partsOf(node.namedChildren.find(({ type }) => type === 'import_clause'))) {
      if (part.type === 'named_imports') bindSpecifiers(part, reader, module);
      else reader.bind((partsOf(part)[0] ?? part).text, module);
    }
  },
  export_statement(node, reader) {
    const source = node.childForFieldName('source');
    const module = source ? importModule(node, reader, keyOf(source)) : undefined;
    const clause = node.namedChildren.find(({ type }) => type === 'export_clause');
    if (clause) bindSpecifiers(clause, reader, module);
    else if (module) reader.scope.opened.push(module);
    const declaration = node.childForFieldName('declaration');
    const value = reader.inert(declaration ?? node.childForFieldName('value'));
    const name = declaration?.childForFieldName('name');
    if (node.children.some(({ type }) => type === 'default')) reader.bind('default', name ? reader.inert(name) : value);
  },
  regex: skip,
};

function defineFunction(node: Node, reader: Reader): Expression {
  const inner = reader.open('function', node);
  const parameters = [node.childForFieldName('parameter'), ...partsOf(node.childForFieldName('parameters'))];
  for (const parameter of parameters) declare(parameter, UNKNOWN, inner);
  // The name in `function name() {}` is known only inside it when it is an expression. So it is not the scope's name.
  const name = /^(function_expression|generator_function)$/.test(node.type) && node.childForFieldName('name');
  if (name) inner.scope.bindings.set(name.text, [{ value: inner.defined, from: 0 }]);
  inner.field(node, 'body');
  return inner.defined;
}

function declare(target: Node | null | undefined, value: Expression, reader: Reader): void {
  if (!target) return;
  if (/^(identifier|shorthand_property_identifier_pattern)$/.test(target.type)) reader.bind(target.text, value);
  else if (target.type.endsWith('assignment_pattern')) {
    for (const each of [value, reader.field(target, 'right')]) declare(target.childForFieldName('left'), each, reader);
  } else if (target.type === 'object_pattern') {
    for (const part of partsOf(target)) {
      const key = part.childForFieldName('key') ?? part.childForFieldName('left') ?? part;
      const member = reader.use(part, value, keyOf(key));
      member.role = 'inert';
      declare(part.childForFieldName('value') ?? part, member, reader);
    }
  } else if (target.type.endsWith('_pattern')) for (const part of partsOf(target)) declare(part, UNKNOWN, reader);
  else reader.inert(target);
}

/** For `{ a, b as c }`, in an import or an export. */
function bindSpecifiers(list: Node, reader: Reader, module: Expression | undefined): void {
  for (const specifier of partsOf(list)) {
    const [name, alias] = [specifier.childForFieldName('name'), specifier.childForFieldName('alias')];
    const use = reader.use(specifier, module, keyOf(name));
    use.role = 'inert';
    if (module || alias) reader.bind(keyOf(alias ?? name), use);
  }
}

function importModule(node: Node, reader: Reader, name: string): Expression {
  const { tree } = reader;
  if (!name.startsWith('.')) {
    const path = modulePath(name);
    reader.import(node, path);
    return { kind: 'library', path };
  }
  const names: string[] = [];
  for (const part of (folderOf(tree.lineOf(node).file.path) + name).split('/')) {
    if (part === '..') names.pop();
    else if (part !== '.' && part !== '') names.push(part);
  }
  const own = tree.findModule(['', '.js', '/index.js'].map((ending) => names.join('/') + ending));
  if (own?.file) reader.import(node, [names.join('/').replace(/\.\w+$/, '')], own.file);
  return own ? { kind: 'defined', scope: own.scope } : UNKNOWN;
}

export function modulePath(name: string): string[] {
  return name.replace(/^node:/, '').split('/');
}

function hoisted(reader: Reader): Reader {
  return reader.at(reader.nearest('function', 'module') ?? reader.scope);
}

function keyOf(node: Node | null): string {
  return literalText(node ?? undefined) ?? node?.text ?? '';
}
