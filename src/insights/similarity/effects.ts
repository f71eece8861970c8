/** What one statement does, as far as its own syntax shows. */
import { CALLS, childAt, DECLARATORS, isDefinition, nameOf, type Syntax } from './syntax.js';

export const BLOCK = /^(block|compound_statement|statement_block)$/;

const JUMP = /^(return|break|continue|throw|raise)_statement$/;
const ASSIGNMENT = /^((augmented_)?assignment(_expression)?|update_expression)$/;
const PLAIN_VALUE =
  /^(identifier|integer|number(_literal)?|string|true|false|none|ellipsis|(binary|comparison)_operator)$/;
const COLLECTION = /^(list|dictionary|set|array|object|array_creation_expression|array_initializer|initializer_list)$/;

/** The one variable that an expression changes. Changing an item, or calling a method, counts only for `collections`. */
export function changedName(expression: Syntax | undefined, collections: ReadonlySet<string>): string | undefined {
  if (!expression) return undefined;
  const isAssignment = ASSIGNMENT.test(expression.type);
  if (!isAssignment && !CALLS.has(expression.type)) return undefined;
  let target = expression.children.find(({ type }) => type !== '++' && type !== '--');
  if (isAssignment && target?.isName) return target.text;
  while (target && target.children.length > 0) target = target.children[0];
  // `items.forEach(…)` does its work in the function that it is given.
  const takesFunction = /=>|->|\b(function|lambda|forEach)\b/.test(expression.text);
  return target && collections.has(target.text) && !takesFunction ? target.text : undefined;
}

/** The variables that are given a new list or map, and so are not another name for something else. */
export function collectionNames(files: readonly Syntax[]): Set<string> {
  const names = new Set<string>();
  const visit = (node: Syntax): void => {
    if (node.children.length === 0) return;
    const target = DECLARATORS.has(node.type) || node.type === 'assignment' ? node.children[0] : undefined;
    const name = target && COLLECTION.test(node.children.at(-1)?.type ?? '') ? nameOf(target) : undefined;
    if (name !== undefined) names.add(name);
    node.children.forEach(visit);
  };
  files.forEach(visit);
  return names;
}

/** The children that have no effect, come after a jump, or are under a condition that is always false. */
export function idleChildren({ type, children }: Syntax): Syntax[] {
  if (!children.some(isStatement)) return [];
  const isSkipped = (child: Syntax): boolean =>
    /^(if_statement|while_statement|preproc_if)$/.test(child.type) &&
    !childAt(child, 'alternative') &&
    isFalse(childAt(child, 'condition')?.text ?? '');
  const jump = BLOCK.test(type) ? children.findIndex((child) => JUMP.test(child.type)) : -1;
  const after = jump < 0 ? [] : children.slice(jump + 1);
  const isReachedByLabel = after.some((child) => /^(labeled|case)_statement$/.test(child.type));
  // JavaScript's functions can be called from above their definition.
  return [
    ...children.filter((child) => isSkipped(child) || hasNoEffect(child)),
    ...(isReachedByLabel ? [] : after.filter((child) => !isDefinition(child))),
  ];
}

function isStatement({ type }: Syntax): boolean {
  return type.endsWith('_statement') || type === 'preproc_if';
}

function isFalse(condition: string): boolean {
  const text = condition.length > 40 ? '' : condition.replace(/[\s()]/g, '');
  const [, left, operator = '', right] = /^(\d+)([<>]=?|[!=]==?)(\d+)$/.exec(text) ?? [];
  if (left === undefined) return /^(false|False|None|null|0|!true|notTrue)$/.test(text);
  const order = ['<', '=', '>'][Math.sign(Number(left) - Number(right)) + 1] ?? '';
  return operator.startsWith('!') ? order === '=' : !operator.includes(order);
}

/** Such as `x + 1`, or C's `(void) x;`. */
function hasNoEffect({ type, text, children: [value] }: Syntax): boolean {
  if (type !== 'expression_statement' || !value) return false;
  return /^\(void\) ?\w+;$/.test(text) || (PLAIN_VALUE.test(value.type) && !text.includes('('));
}
