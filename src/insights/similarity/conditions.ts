/** Works out the conditions that are always true or always false, such as `1 > 2`, or `debug` after `debug = False`. */
import { DECLARATORS, type Syntax } from './syntax.js';

/** By name. True is 1 and false is 0. */
export type Constants = ReadonlyMap<string, number>;

const OPERATION = /^((parenthesized|binary|unary)_expression|(boolean|comparison|not)_operator|condition_clause)$/;

/** The variables that get a literal value once, and apart from that appear only as operands of conditions. */
export function constantsOf(files: readonly Syntax[]): Constants {
  const constants = new Map<string, number>();
  const mayChange = new Set<string>();
  const visit = (node: Syntax, isOperand: boolean): void => {
    const { type, text, children } = node;
    if (node.isName && !isOperand) mayChange.add(text);
    if (children.length === 0) return;
    const defines = DECLARATORS.has(type) || type === 'assignment' || type === 'preproc_def';
    const name = defines ? children.find(({ type }) => type !== '#define') : undefined;
    const value = name?.isName ? literalOf(children.at(-1)?.text.trim() ?? '') : undefined;
    if (name && value !== undefined && !constants.has(name.text)) constants.set(name.text, value);
    else {
      // C++'s `cin >> n` changes its operand.
      const hasOperands = isOperand && OPERATION.test(type) && children[1]?.type !== '>>';
      for (const child of children) visit(child, hasOperands || child.field === 'condition');
    }
  };
  for (const file of files) visit(file, false);
  for (const name of mayChange) constants.delete(name);
  return constants;
}

/** It is undefined when the condition depends on the run. */
export function truthOf(condition: Syntax | undefined, constants: Constants): boolean | undefined {
  const value = condition && numberOf(condition, constants);
  return value === undefined ? undefined : value !== 0;
}

function numberOf(node: Syntax, constants: Constants): number | undefined {
  if (!OPERATION.test(node.type)) return literalOf(node.text) ?? constants.get(node.text);
  const { children } = node;
  if (children.length > 3) return undefined;
  const [first, second, third] = children.map((child) => numberOf(child, constants));
  if (children.length === 1) return first;
  if (children.length === 3) return combine(first, children[1]?.type ?? '', third);
  return /^(!|not)$/.test(children[0]?.type ?? '') && second !== undefined ? Number(second === 0) : undefined;
}

function combine(left: number | undefined, operator: string, right: number | undefined): number | undefined {
  const isAnd = /^(&&|and)$/.test(operator);
  const isOr = /^(\|\||or)$/.test(operator);
  if (left === undefined) return isAnd && right === 0 ? 0 : undefined;
  if (isAnd) return left === 0 ? 0 : right;
  if (isOr) return left === 0 ? right : left;
  if (right === undefined || !/^([<>]=?|[!=]==?)$/.test(operator)) return undefined;
  const order = ['<', '=', '>'][Math.sign(left - right) + 1] ?? '';
  return Number(operator.startsWith('!') ? order !== '=' : operator.includes(order));
}

function literalOf(text: string): number | undefined {
  if (/^(false|False|None|null)$/.test(text)) return 0;
  if (/^(true|True)$/.test(text)) return 1;
  return /^\d{1,15}$/.test(text) ? Number(text) : undefined;
}
