/** Rewrites the C and C++ that gcc accepts and tree-sitter does not. No rewrite adds or removes a call or a loop. */
import type { Token } from './macros.js';

const NAME = /^[\p{L}_$][\p{L}\p{M}\p{N}_$]*$/u;
const TYPE_WORD = /^(void|int|char|double|float|long|short|signed|unsigned|bool)$/;
const QUALIFIER = /^(const|static|register|extern|volatile)$/;

export function fitToGrammar(tokens: readonly Token[], isCpp: boolean): Token[] {
  const fitted: Token[] = [];
  const textAt = (at: number): string => tokens[at]?.text ?? ';';
  let [depth, skipTo] = [0, 0];
  for (const [at, token] of tokens.entries()) {
    if (at < skipTo) continue;
    const [before, text, next] = [textAt(at - 1), token.text, textAt(at + 1)];
    depth += Number(text === '{') - Number(text === '}');
    // `double complex`, from <complex.h>.
    if (/^(complex|_Complex)$/.test(text) && !isCpp && /\b(double|float)\b/.test(`${before} ${next}`)) continue;

    // Old C lets `main() { ... }` and `const n = 3;` leave out `int`.
    const isName = NAME.test(text) && !TYPE_WORD.test(text);
    const isFunction = depth === 0 && /^[;}]$/.test(before) && next === '(' && !/^(static_assert|_)/.test(text);
    const isVariable = !isCpp && (QUALIFIER.test(before) || before === 'auto') && next === '=';
    const hasType = !/^[;{}(]$/.test(textAt(at - 2));
    if (isName && (isFunction || (isVariable && !hasType))) fitted.push({ ...token, text: 'int' });

    if (before === 'operator' && /^(\(\)|\[\])$/.test(text + next)) {
      // Each token is on its own line, and the grammar allows no space in these two.
      fitted.push({ ...token, text: text + next });
      skipTo = at + 2;
    } else if (text === '(' && before === 'va_arg' && textAt(at + 2) === ',') {
      // Its second argument is a type.
      fitted.push(...tokens.slice(at, at + 2));
      skipTo = closingOf(tokens, at);
    } else if (!(text === '*' && isCpp && isInNewArray(tokens, at))) fitted.push(token);
  }
  return fitted;
}

/** Whether this `*` is like the one in `new int *[n]`. */
function isInNewArray(tokens: readonly Token[], at: number): boolean {
  const after = tokens.slice(at + 1, at + 5).find(({ text }) => text !== '*');
  return after?.text === '[' && tokens.slice(Math.max(0, at - 12), at).some(({ text }) => text === 'new');
}

function closingOf(tokens: readonly Token[], opening: number): number {
  let [at, depth] = [opening, 1];
  while (depth > 0 && ++at < tokens.length)
    depth += Number(tokens[at]?.text === '(') - Number(tokens[at]?.text === ')');
  return at;
}
