/** Walks a syntax tree, and adds what it finds to a `Structure`. A `Syntax` says what each type of node means. */
import type { Node } from 'web-tree-sitter';
import type { NamedFile } from '../../model/program.js';
import { once } from '../../once.js';
import { detach } from '../../text/detach.js';
import { type Expression, type Line, type Scope, type Structure, scopesAround, UNKNOWN, type Use } from './model.js';

/** By the type of a node. Any other node is read by reading its children. */
export type Syntax = Readonly<Record<string, Handler>>;

// biome-ignore lint/suspicious/noConfusingVoidType: a statement has no value
export type Handler = (node: Node, reader: Reader) => Expression | void;

/** One syntax tree. */
export interface Tree {
  readonly structure: Structure;
  readonly syntax: Syntax;
  lineOf(node: Node): Line;
  /** The first of these paths that is a file or a folder of the program. A file that is found will be read too. */
  findModule(paths: readonly string[]): { readonly scope: Scope; readonly file?: NamedFile } | undefined;
  depth: number;
}

/** A deeper tree could overflow the stack, so it counts as unreadable. */
const MAX_DEPTH = 600;

const LEAVES_BLOCK = /^(return|break|continue|raise|throw|goto)_statement$/;
const CAN_BE_JUMPED_TO = /^(labeled|case)_statement$/;
const ALWAYS_FALSE = /^[(\s]*(0|false|False)[)\s]*$/;

export class Reader {
  constructor(
    readonly tree: Tree,
    readonly scope: Scope,
    readonly isDead = false,
  ) {}

  read(node: Node | null | undefined): Expression {
    if (!node) return UNKNOWN;
    const { tree } = this;
    const { type } = node;
    if (++tree.depth > MAX_DEPTH) tree.structure.unread.push(tree.lineOf(node));
    const handler = Object.hasOwn(tree.syntax, type) ? tree.syntax[type] : children;
    const expression = tree.depth > MAX_DEPTH ? undefined : handler?.(node, this);
    tree.depth--;
    return expression ?? UNKNOWN;
  }

  field(node: Node, name: string): Expression {
    return this.read(node.childForFieldName(name));
  }

  /** Reads a node whose value is never called. */
  inert(node: Node | null | undefined): Expression {
    const expression = this.read(node);
    if (expression.kind === 'use') expression.role = 'inert';
    return expression;
  }

  /** A reader for a new scope inside this one. */
  open(kind: Scope['kind'], node: Node): Reader {
    const scope = newScope(this.tree.structure, kind, this.tree.lineOf(node), this.scope);
    return new Reader(this.tree, scope, this.isDead && kind === 'block');
  }

  at(scope: Scope): Reader {
    return new Reader(this.tree, scope, this.isDead);
  }

  nearest(...kinds: readonly Scope['kind'][]): Scope | undefined {
    return scopesAround(this.scope).find(({ kind }) => kinds.includes(kind));
  }

  get defined(): Expression {
    return { kind: 'defined', scope: this.scope };
  }

  use(node: Node, owner?: Expression, name = node.text): Use {
    if (owner?.kind === 'use') owner.role = 'owner';
    const { tree, scope, isDead } = this;
    const where = { ...tree.lineOf(node), at: node.startIndex, scope, isDead };
    const use: Use = { kind: 'use', name: detach(name), owner, ...where, role: 'other' };
    tree.structure.uses.push(use);
    return use;
  }

  /** `list` holds the arguments. */
  call(node: Node, callee: Expression, list: Node | null): Expression {
    const nodes = partsOf(list);
    const values = nodes.map((each) => this.read(each));
    for (const value of values) if (value.kind === 'use') value.role = 'argument';
    // A call such as `table[key]()` has no name.
    const use = callee.kind === 'use' ? callee : this.use(node, UNKNOWN, '');
    const [start = '', end = ''] = this.tree.structure.dialect === 'cpp' ? nodes.map(({ text }) => text) : [];
    const hasRange =
      /begin\s*\(/.test(start) ||
      (start !== '' && end.split('+')[0]?.trim() === start.split('+')[0]?.trim() && end.includes('+'));
    use.role = 'call';
    use.call = { count: nodes.length, texts: nodes.map(literalText), hasRange };
    const wrapped = !use.owner && values[0]?.kind === 'defined' && values.length === 1 ? values[0] : undefined;
    return { kind: 'result', callee: use, wrapped };
  }

  bind(name: string, value: Expression, from = 0, isMethod?: boolean): void {
    if (value.kind === 'defined' && !value.isInstance) value.scope.name ??= detach(name);
    once(this.scope.bindings, detach(name), () => []).push({ value, from, isMethod });
  }

  /** Gives a value to a member, or to a variable that is already declared. Returns false if there is no such thing. */
  assign(target: Expression, value: Expression): boolean {
    if (target.kind !== 'use') return false;
    target.role = 'inert';
    if (target.owner) {
      if (value.kind === 'defined' && !value.isInstance) value.scope.name ??= target.name;
      once(this.tree.structure.fields, target.name, () => []).push(value);
      return true;
    }
    const scope = scopesAround(this.scope).find(({ bindings }) => bindings.has(target.name));
    if (scope) this.at(scope).bind(target.name, value, target.at);
    return scope !== undefined;
  }

  loop(node: Node): void {
    this.tree.structure.loops.push({ ...this.tree.lineOf(node), scope: this.scope });
  }

  import(node: Node, path: readonly string[], target?: NamedFile): void {
    this.tree.structure.imports.push({ ...this.tree.lineOf(node), path: path.map(detach), target });
  }
}

export function newScope(structure: Structure, kind: Scope['kind'], line: Line, parent?: Scope): Scope {
  const scope = { kind, ...line, parent, bindings: new Map(), bases: [], opened: [] };
  structure.scopes.push(scope);
  return scope;
}

/** The same handler for several types of node. */
export function each(types: string, handler: Handler): Syntax {
  return Object.fromEntries(types.split(/\s+/).map((type) => [type, handler]));
}

/** The named children of a node, without its comments. */
export function partsOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter(({ type }) => !/comment$|^line_continuation$/.test(type)) ?? [];
}

export function literalText(node: Node | undefined): string | undefined {
  if (!node || !/^(string|string_literal|template_string)$/.test(node.type)) return undefined;
  const parts = node.namedChildren;
  if (parts.some(({ type }) => type === 'interpolation' || type === 'template_substitution')) return undefined;
  return detach(parts.map(({ type, text }) => (/_(start|end)$/.test(type) ? '' : text)).join(''));
}

export function isAlwaysFalse(condition: Node | null): boolean {
  return ALWAYS_FALSE.test(condition?.text ?? '');
}

export function children(node: Node, reader: Reader): void {
  for (const child of node.namedChildren) reader.read(child);
}

export function skip(): void {}

/** For a node, such as `(x)`, that has the value of its last child. */
export function last(node: Node, reader: Reader): Expression | undefined {
  return partsOf(node)
    .map((child) => reader.read(child))
    .at(-1);
}

export function statements(node: Node, { tree, scope, isDead }: Reader): void {
  let hasLeft = false;
  for (const child of node.namedChildren) {
    if (CAN_BE_JUMPED_TO.test(child.type)) hasLeft = false;
    new Reader(tree, scope, isDead || hasLeft).read(child);
    hasLeft ||= LEAVES_BLOCK.test(child.type);
  }
}

export function block(node: Node, reader: Reader): void {
  statements(node, reader.open('block', node));
}

/** An `if` or a `while`. */
export function conditional(node: Node, reader: Reader): void {
  const body = node.childForFieldName('consequence') ?? node.childForFieldName('body');
  const dead = isAlwaysFalse(node.childForFieldName('condition')) ? body?.id : undefined;
  for (const child of node.namedChildren)
    (child.id === dead ? new Reader(reader.tree, reader.scope, true) : reader).read(child);
}

export function whileLoop(node: Node, reader: Reader): void {
  reader.loop(node);
  conditional(node, reader);
}

/** `do { ... } while (0)` runs once, and is the usual way to write a macro. */
export function doLoop(node: Node, reader: Reader): void {
  if (!isAlwaysFalse(node.childForFieldName('condition'))) reader.loop(node);
  children(node, reader);
}

export function forLoop(node: Node, reader: Reader): void {
  reader.loop(node);
  children(node, reader.open('block', node));
}

export function self(_: Node, reader: Reader): Expression {
  const scope = reader.nearest('class', 'object');
  return scope ? { kind: 'defined', scope, isInstance: true } : UNKNOWN;
}

/** `super`. */
export function base(_: Node, reader: Reader): Expression {
  return reader.nearest('class')?.bases[0] ?? { kind: 'library', path: [] };
}
