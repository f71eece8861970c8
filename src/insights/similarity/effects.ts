/** What one statement does, as far as its own syntax shows. */
import { type Constants, truthOf } from './conditions.js';
import { CALLS, childAt, DECLARATORS, isDefinition, nameOf, type Syntax } from './syntax.js';

export const BLOCK = /^(block|compound_statement|statement_block)$/;

const JUMP = /^(return|break|continue|throw|raise)_statement$/;
const ASSIGNMENT = /^((augmented_)?assignment(_expression)?|update_expression)$/;
const PLAIN_VALUE =
  /^(identifier|integer|number(_literal)?|string|true|false|none|ellipsis|(binary|comparison)_operator)$/;
const COLLECTION = /^(list|dictionary|set|array|object|array_creation_expression|array_initializer|initializer_list)$/;
const COLLECTION_CLASS =
  /^(new |std::)?(list|dict|set|Array|\w*(List|Map|Set)|StringBuilder|vector|(unordered_)?(map|set)|deque|queue|stack)[<(]/;
const PATTERN = /^(pattern_list|(tuple|list|array)_pattern)$/;
/** Such as `x = x`, `x += 0` and `x = x * 1`, without their spaces. */
const SAME_VALUE = /^(\w+)(=\1([-+]0|\*1)?|[-+]=0|\*=1)$/;

/** The variables that an expression changes. Changing an item, or calling a method, counts only for `collections`. */
export function changedNames(expression: Syntax | undefined, collections: ReadonlySet<string>): string[] | undefined {
  if (!expression) return undefined;
  const isAssignment = ASSIGNMENT.test(expression.type);
  if (!isAssignment && !CALLS.has(expression.type)) return undefined;
  let target = expression.children.find(({ type }) => type !== '++' && type !== '--');
  const assigned = isAssignment ? assignedNames(target) : undefined;
  if (assigned || PATTERN.test(target?.type ?? '')) return assigned;
  while (target && target.children.length > 0) target = target.children[0];
  // `items.forEach(…)` does its work in the function that it is given.
  const takesFunction = /=>|->|\b(function|lambda|forEach)\b/.test(expression.text);
  return target && collections.has(target.text) && !takesFunction ? [target.text] : undefined;
}

/** The names in a target such as `a` or `a, b`. It is undefined if the target has anything else. */
export function assignedNames(target: Syntax | undefined): string[] | undefined {
  if (target?.isName) return [target.text];
  if (!target || !PATTERN.test(target.type)) return undefined;
  const parts = target.children.filter(({ type }) => type !== '[' && type !== ']');
  return parts.every(({ isName }) => isName) ? parts.map(({ text }) => text) : undefined;
}

/** The variables that are given a new list or map, and so are not another name for something else. */
export function collectionNames(files: readonly Syntax[]): Set<string> {
  const names = new Set<string>();
  const visit = (node: Syntax): void => {
    if (node.children.length === 0) return;
    for (const target of newCollections(node)) {
      const name = nameOf(target);
      if (name !== undefined) names.add(name);
    }
    node.children.forEach(visit);
  };
  files.forEach(visit);
  return names;
}

function newCollections(node: Syntax): Syntax[] {
  const { type, children } = node;
  if (type === 'declaration') {
    const isOfClass = COLLECTION_CLASS.test(childAt(node, 'type')?.text ?? '');
    return children.filter((child) => child.type === 'array_declarator' || (isOfClass && child.isName));
  }
  const value = DECLARATORS.has(type) || type === 'assignment' ? children.at(-1) : undefined;
  return value && (COLLECTION.test(value.type) || COLLECTION_CLASS.test(value.text)) ? children.slice(0, 1) : [];
}

/** The parts of a node that have no effect, come after a jump, or are under a condition that is always false. */
export function idleParts(node: Syntax, constants: Constants): Syntax[] {
  const { type, children } = node;
  if (!children.some(isStatement) && type !== 'if_statement') return [];
  const jump = BLOCK.test(type) ? children.findIndex((child) => JUMP.test(child.type)) : -1;
  const after = jump < 0 ? [] : children.slice(jump + 1);
  const isReachedByLabel = after.some((child) => /^(labeled|case)_statement$/.test(child.type));
  // JavaScript's functions can be called from above their definition.
  return [
    ...(type === 'if_statement' ? aroundOnlyBranch(node, constants) : []),
    ...children.filter((child) => isSkipped(child, constants) || hasNoEffect(child, constants)),
    ...(isReachedByLabel ? [] : after.filter((child) => !isDefinition(child))),
  ];
}

function isStatement({ type }: Syntax): boolean {
  return type.endsWith('_statement') || type === 'preproc_if';
}

function isSkipped(node: Syntax, constants: Constants): boolean {
  if (!/^((if|while|for)_statement|preproc_if)$/.test(node.type) || childAt(node, 'alternative')) return false;
  const items = childAt(node, 'right');
  return items ? /^(range\(0\)|\[\])$/.test(items.text) : truthOf(childAt(node, 'condition'), constants) === false;
}

/** When an `if` always takes the same branch, all of it but that branch. */
function aroundOnlyBranch(node: Syntax, constants: Constants): Syntax[] {
  const truth = truthOf(childAt(node, 'condition'), constants);
  const branch = truth === undefined ? undefined : childAt(node, truth ? 'consequence' : 'alternative');
  if (!branch || branch.type === 'elif_clause') return [];
  return [
    ...node.children.filter((child) => child !== branch),
    ...branch.children.filter(({ type }) => type === 'else' && branch.type === 'else_clause'),
  ];
}

/** Such as `x + 1`, `x = x`, `assert True`, or C's `(void) x;`. */
function hasNoEffect({ type, text, children }: Syntax, constants: Constants): boolean {
  if (type === 'assert_statement') return truthOf(children[1], constants) === true;
  const [value] = children;
  if (type !== 'expression_statement' || !value) return false;
  if (ASSIGNMENT.test(value.type)) return value.text.length < 100 && SAME_VALUE.test(value.text.replace(/\s/g, ''));
  return /^\(void\) ?\w+;$/.test(text) || (PLAIN_VALUE.test(value.type) && !text.includes('('));
}
