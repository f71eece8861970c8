/** Divides a call in C, C++ or Java into its parts. */

import { buildsWholeFolder } from '../../../languages/make.js';
import { LANGUAGES } from '../../../languages/table.js';
import type { Language } from '../../../model/program.js';

export interface Statements {
  /** Its `#include` or `import` lines, which go to the top of the file. */
  readonly imports: readonly string[];
  readonly steps: string;
  /** The expression that gives the value. Undefined when the call ends with a loop or a block. */
  readonly last?: string;
  /** The call without its comments and strings. */
  readonly code: string;
}

const IMPORT = /^[ \t]*(#[ \t]*include\b.*|import\s[^;\n]*;)/gm;
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const COMPOUND = /^\s*(\{|(for|while|do|if|else|switch|try|catch|finally|struct|class|enum)\b)/;

export function statementsOf(call: string): Statements {
  const imports = (call.match(IMPORT) ?? []).map((line) => line.trim());
  const text = call.replace(IMPORT, '');
  const code = blanked(text);
  const end = code.replace(/[\s;]*$/, '').length;
  let [start, depth] = [0, 0];
  for (const { 0: sign, index } of code.slice(0, end).matchAll(/[(){}[\];]/g)) {
    if (sign !== ';') depth += '({['.includes(sign) ? 1 : -1;
    if (depth === 0 && (sign === ';' || (sign === '}' && COMPOUND.test(code.slice(start))))) start = index + 1;
  }
  const hasValue = start < end && !COMPOUND.test(code.slice(start));
  if (!hasValue) return { imports, steps: `${text.slice(0, end)};`, code };
  return { imports, steps: text.slice(0, start), last: text.slice(start, end), code };
}

/** The text with spaces in place of its comments, and quotes in place of its strings. */
export function blanked(text: string): string {
  return text.replace(COMMENT_OR_STRING, (piece) => (piece.startsWith('/') ? ' ' : '"').repeat(piece.length));
}

/** The language, changed to compile exactly these files and then the entry. A Makefile knows no driver, so it is not used. */
export function compiling(given: Language, sources: readonly string[]): Language {
  const usual = LANGUAGES.find(({ id }) => id === given.id);
  const { build = [], run } = buildsWholeFolder(given) && usual ? usual : given;
  const words = [...sources.map((path) => (/^[-@+]/.test(path) ? `./${path}` : path)), '{entry}'];
  return { ...given, run, build: build.flatMap((word) => (word === '{sources}' ? words : word)) };
}
