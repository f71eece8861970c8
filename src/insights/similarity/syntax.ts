/** A copy of a syntax tree in plain objects. Each read of tree-sitter's own nodes is a slow call into WebAssembly. */
import type { Language, Node } from 'web-tree-sitter';
import { once } from '../../core/once.js';

export interface Syntax {
  readonly type: string;
  /** Its role in its parent, such as `condition`. */
  readonly field: string | null;
  /** Offsets in the source. */
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** Whether it is an identifier. */
  readonly isName: boolean;
  readonly children: Syntax[];
}

/** What is known of a node from its type alone. A keyword or an operator has its type as its text. */
interface Kind {
  readonly type: string;
  readonly isLeftOut: boolean;
  readonly isKeyword: boolean;
  readonly isName: boolean;
  readonly isLeaf: boolean;
  readonly hasFields: boolean;
}

const NO_CHILDREN: Syntax[] = [];

const kindsByLanguage = new Map<Language, Map<number, Kind>>();

/** Nodes that are deeper become children of their ancestor at this depth, so that a recursive walk is safe. */
const MAX_DEPTH = 300;

const LEFT_OUT = new Set([
  ...['comment', 'line_comment', 'block_comment', 'hash_bang_line', 'line_continuation', 'preproc_include'],
  ...['import_statement', 'import_from_statement', 'future_import_statement', 'import_declaration'],
  ...['package_declaration', 'using_declaration', 'preproc_call', 'throws', 'pass_statement', 'empty_statement'],
  ...['(', ')', '{', '}', ';', ',', ':', '"', "'", '`', '\n'],
]);

/** The roles of these nodes' children are never asked for. */
const NO_FIELDS = /^(binary_|comparison_|parenthesized_|argument|expression_statement|block|compound_|statement_block)/;

/** The copy has no comments, imports or punctuation. It asks the cursor as little as it can. */
export function copySyntax(root: Node, source: string): Syntax {
  const top: Syntax = {
    type: root.type,
    field: null,
    start: 0,
    end: source.length,
    text: source,
    isName: false,
    children: [],
  };
  const parents = [{ node: top, hasFields: true }];
  const { language } = root.tree;
  const kinds = once(kindsByLanguage, language, () => new Map<number, Kind>());
  const cursor = root.walk();
  try {
    for (let more = cursor.gotoFirstChild(); more; ) {
      const id = cursor.nodeTypeId;
      const { type, isLeftOut, isKeyword, isName, isLeaf, hasFields } =
        kinds.get(id) ?? once(kinds, id, () => kindOf(language, id));
      const parent = parents[Math.min(parents.length - 1, MAX_DEPTH)];
      if (parent && !isLeftOut) {
        const start = cursor.startIndex;
        const end = isKeyword ? start + type.length : cursor.endIndex;
        const field = (!isKeyword && parent.hasFields && cursor.currentFieldName) || null;
        const text = isKeyword ? type : source.slice(start, end);
        const node = { type, field, start, end, text, isName, children: isLeaf ? NO_CHILDREN : [] };
        parent.node.children.push(node);
        if (!isLeaf && cursor.gotoFirstChild()) {
          parents.push({ node, hasFields });
          continue;
        }
      }
      while (more && !cursor.gotoNextSibling()) {
        parents.pop();
        more = parents.length > 0 && cursor.gotoParent();
      }
    }
  } finally {
    cursor.delete();
  }
  return top;
}

function kindOf(language: Language, id: number): Kind {
  const type = language.types[id] || 'ERROR';
  const isKeyword = type !== 'ERROR' && !language.nodeTypeIsNamed(id);
  const isName = /^(?!scoped_|qualified_)\w*identifier(_pattern)?$/.test(type);
  const isLeaf = isKeyword || isName || /^(integer|number(_literal)?|decimal_integer_literal)$/.test(type);
  return { type, isLeftOut: LEFT_OUT.has(type), isKeyword, isName, isLeaf, hasFields: !NO_FIELDS.test(type) };
}

export function childAt(node: Syntax | undefined, field: string): Syntax | undefined {
  return node?.children.find((child) => child.field === field);
}

/** The name that a definition or a declarator introduces. In C, it is inside the declarators of pointers and arrays. */
export function nameOf(node: Syntax): string | undefined {
  if (node.isName) return node.text;
  const isReference = node.type === 'reference_declarator';
  const inner = isReference ? node.children.at(-1) : (childAt(node, 'name') ?? childAt(node, 'declarator'));
  return inner && nameOf(inner);
}

const FUNCTIONS: ReadonlySet<string> = new Set([
  ...['function_definition', 'function_declaration', 'generator_function_declaration'],
  ...['method_declaration', 'method_definition', 'constructor_declaration'],
]);

const CLASSES: ReadonlySet<string> = new Set([
  ...['class_definition', 'class_declaration', 'interface_declaration', 'record_declaration', 'enum_declaration'],
  ...['class_specifier', 'struct_specifier'],
]);

export const DECLARATORS: ReadonlySet<string> = new Set(['variable_declarator', 'init_declarator']);

export const CALLS: ReadonlySet<string> = new Set(['call', 'call_expression', 'method_invocation']);

/** A function or a class, including JavaScript's `const name = () => …`. */
export function isDefinition(node: Syntax): boolean {
  if (DECLARATORS.has(node.type))
    return /^(arrow_function|function_expression)$/.test(childAt(node, 'value')?.type ?? '');
  return FUNCTIONS.has(node.type) || (CLASSES.has(node.type) && childAt(node, 'body') !== undefined);
}

/** The last name of what a call calls: `append` in `items.append(1)`. */
export function calleeOf(call: Syntax): Syntax | undefined {
  let callee = childAt(call, 'function') ?? childAt(call, 'name');
  while (callee && callee.children.length > 0) callee = callee.children.at(-1);
  return callee;
}

/** The names of all the functions and classes in these files. */
export function definedNames(files: readonly Syntax[]): Set<string> {
  const names = new Set<string>();
  const visit = (node: Syntax): void => {
    if (node.children.length === 0) return;
    const name = isDefinition(node) ? nameOf(node) : undefined;
    if (name !== undefined) names.add(name);
    node.children.forEach(visit);
  };
  files.forEach(visit);
  return names;
}

/** C's `int total;` and a function's prototype only introduce a name. */
export function onlyDeclares(node: Syntax, child: Syntax): boolean {
  return (
    node.type === 'declaration' && child.field === 'declarator' && !isVexing(child) && !DECLARATORS.has(child.type)
  );
}

/** The grammar reads C++'s `vector<int> sizes(count)` as a prototype whose parameter has only a type. */
function isVexing(declarator: Syntax): boolean {
  const parameters = childAt(declarator, 'parameters')?.children ?? [];
  return parameters.some(({ children }) => children.length === 1 && children[0]?.type === 'type_identifier');
}
