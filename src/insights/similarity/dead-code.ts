/**
 * Finds code that does nothing for the program. The code is divided into pieces, and each piece starts as dead:
 *
 * - an ordinary statement is live when the code around it is reached;
 * - a function, a class or an assignment to a variable is live when live code uses its name;
 * - an `if` or a loop is live when a statement in it is live.
 *
 * Scopes are ignored, so two things with one name are live together. A mistake here changes a program and its
 * copy in the same way.
 */
import { once } from '../../core/once.js';
import { constantsOf } from './conditions.js';
import { assignedNames, BLOCK, changedNames, collectionNames, idleParts } from './effects.js';
import { CALLS, calleeOf, childAt, DECLARATORS, isDefinition, nameOf, onlyDeclares, type Syntax } from './syntax.js';

export interface DeadCode {
  readonly nodes: ReadonlySet<Syntax>;
  /** The names of the functions and classes that nothing uses. */
  readonly unused: readonly string[];
}

interface Piece {
  readonly node?: Syntax;
  readonly parent?: Piece;
  readonly inner: Piece[];
  /** The names that it reads, without those in its inner pieces. */
  readonly uses: string[];
  /** One of these names must be used for this piece to be live. */
  needs?: readonly string[];
  isControl?: boolean;
  isLive?: boolean;
}

const CONTROL = /^(if|for|enhanced_for|for_in|while|do)_statement$|^for_range_loop$/;
const HEADER_FIELDS = new Set<string | null>(['init', 'initializer', 'condition', 'update', 'increment']);
/** The language or its library calls these, so the program need not name them. */
const CALLED_IMPLICITLY =
  /^(main|constructor|__\w+__|run|call|compare|compareTo|equals|hashCode|toString|iterator|hasNext)$/;

/** `defined` has the program's own functions and classes. Those in `roots` are taken as used. */
export function findDeadCode(
  files: readonly Syntax[],
  defined: ReadonlySet<string>,
  roots: Iterable<string>,
): DeadCode {
  const nodes = new Set<Syntax>();
  const program: Piece = { inner: [], uses: [...roots] };
  const pieces: Piece[] = [];
  const collections = collectionNames(files);
  const constants = constantsOf(files);
  const divide = (node: Syntax, around: Piece, isInHeader: boolean): void => {
    if (node.isName) around.uses.push(node.text);
    else if (node.type === 'preproc_arg') for (const [word] of node.text.matchAll(/\w+/g)) around.uses.push(word);
    if (node.children.length === 0) return;
    const own = isInHeader ? undefined : pieceOf(node, around, collections);
    if (own) {
      pieces.push(own);
      around.inner.push(own);
    }
    const piece = own ?? around;
    if (CALLS.has(node.type) && defined.has(calleeOf(node)?.text ?? '')) keepForItsCall(piece);
    const idle = idleParts(node, constants);
    for (const child of idle) nodes.add(child);
    for (const child of node.children) {
      if ((idle.length > 0 && nodes.has(child)) || onlyDeclares(node, child)) continue;
      divide(child, piece, (isInHeader && !BLOCK.test(node.type)) || HEADER_FIELDS.has(child.field));
    }
  };
  for (const file of files) divide(file, program, false);
  markLive(program);
  const dead = pieces.flatMap(({ node, isLive }) => (isLive || !node ? [] : [node]));
  for (const node of dead) nodes.add(node);
  return { nodes, unused: dead.filter(isDefinition).flatMap((node) => nameOf(node) ?? []) };
}

function pieceOf(node: Syntax, parent: Piece, collections: ReadonlySet<string>): Piece | undefined {
  const { type, children } = node;
  const piece = (fields: Partial<Piece>): Piece => ({ node, parent, inner: [], uses: [], ...fields });
  if (isDefinition(node)) return piece({ needs: isCalledFromOutside(node, parent) ? undefined : namesOf(node) });
  if (DECLARATORS.has(type))
    return piece({ needs: parent.node?.type === 'export_statement' ? undefined : namesOf(node) });
  // C++'s `vector<int> sizes(count)`.
  if (type === 'declaration' && children.length === 2 && children[1]?.type === 'function_declarator')
    return piece({ needs: namesOf(node) });
  if (CONTROL.test(type)) return piece({ isControl: true });
  if (type === 'expression_statement') return piece({ needs: changedNames(children[0], collections) });
  return (type.endsWith('_statement') && !BLOCK.test(type)) || type === 'decorated_definition' ? piece({}) : undefined;
}

function namesOf(node: Syntax): string[] | undefined {
  const name = nameOf(node);
  return name === undefined ? assignedNames(childAt(node, 'name')) : [name];
}

function isCalledFromOutside(node: Syntax, parent: Piece): boolean {
  const modifiers = node.children.find(({ type }) => type === 'modifiers');
  const body = childAt(node, 'body');
  return (
    CALLED_IMPLICITLY.test(nameOf(node) ?? '') ||
    /^(decorated_definition|export_statement)$/.test(parent.node?.type ?? '') ||
    /@(?!Suppress)/.test(modifiers?.text ?? '') ||
    // `typedef struct node { … } Node` is used under another name.
    node.type === 'struct_specifier' ||
    (body?.children.some((member) => member.type === 'method_declaration' && nameOf(member) === 'main') ?? false)
  );
}

/** A call of the program's own function may do anything, even if its result is not used. */
function keepForItsCall(piece: Piece): void {
  if (piece.node && isDefinition(piece.node)) return;
  piece.needs = undefined;
  piece.isControl = false;
}

function markLive(program: Piece): void {
  const used = new Set<string>();
  const waiting = new Map<string, Piece[]>();
  const pending = [program];
  const reach = (piece: Piece): void => {
    if (piece.isControl) piece.inner.forEach(reach);
    else if (piece.needs === undefined || piece.needs.some((name) => used.has(name))) pending.push(piece);
    else for (const name of piece.needs) once(waiting, name, () => []).push(piece);
  };
  for (let piece = pending.pop(); piece; piece = pending.pop()) {
    if (piece.isLive) continue;
    piece.isLive = true;
    if (piece.parent) pending.push(piece.parent);
    if (!piece.isControl) piece.inner.forEach(reach);
    for (const name of piece.uses) {
      if (used.has(name)) continue;
      used.add(name);
      for (const each of waiting.get(name) ?? []) pending.push(each);
    }
  }
}
