/** Students copy the examples into checks of their own. That code does not give the program's answers. */
import { blank } from '../../core/source/search.js';

const ASSERTION = /\b(?:\w{0,20}assert\w{0,20}|expect(?= ?\()|expect_\w{1,20})\b/gi;
const TEST_FUNCTION = /\b(?:def|void|int|bool|boolean|function) \w{0,30}test\w{0,30} ?\((?:self|void)?\)/gi;
const MAIN = /\bif __name__\b|\b(?:def|void|int|function) main ?\(|\bif ?\(require\.main\b/g;
const DISABLED = /^#if 0\b[\s\S]*?(?:^#e|$(?![\s\S]))/gm;

/** Blanks those checks in code that has no comments or strings. With `isCalled`, the tests do not run the main code. */
export function withoutOwnChecks(code: string, language: string, isCalled: boolean): string {
  const endOfBlock = language === 'python' ? endOfIndented : endOfBraces;
  const withoutTests = blankFrom(code.replace(DISABLED, blank), TEST_FUNCTION, endOfBlock);
  return blankFrom(isCalled ? blankFrom(withoutTests, MAIN, endOfBlock) : withoutTests, ASSERTION, endOfStatement);
}

function blankFrom(code: string, start: RegExp, endOf: (code: string, at: number) => number): string {
  let kept = '';
  for (const { index } of code.matchAll(start)) {
    if (index >= kept.length) kept += code.slice(kept.length, index) + blank(code.slice(index, endOf(code, index)));
  }
  return kept + code.slice(kept.length);
}

function endOfStatement(code: string, from: number): number {
  let depth = 0;
  for (let at = from; at < code.length; at++) {
    const character = code.charAt(at);
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character)) depth--;
    else if (depth <= 0 && ';\n'.includes(character) && code.charAt(at - 1) !== '\\') return at;
  }
  return code.length;
}

/** A declaration without a body ends at its semicolon. */
function endOfBraces(code: string, from: number): number {
  let depth = 0;
  for (let at = from; at < code.length; at++) {
    const character = code.charAt(at);
    if (character === '{') depth++;
    else if ((character === '}' && --depth === 0) || (character === ';' && depth === 0)) return at;
  }
  return code.length;
}

function endOfIndented(code: string, from: number): number {
  const indent = from - code.lastIndexOf('\n', from) - 1;
  const next = new RegExp(`\\n[ \\t]{0,${indent}}\\S`, 'g');
  next.lastIndex = from;
  return next.exec(code)?.index ?? code.length;
}
