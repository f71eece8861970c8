/** Splits a cell into statements. A parser cannot do this, because IPython's own commands are not Python. */

export interface Statement {
  /** The number of its first line in the cell, from 1. */
  readonly line: number;
  readonly text: string;
  /** `text` with spaces in place of its comments, and quotes in place of what is in its strings. */
  readonly code: string;
  /** A magic, a shell command or a request for help. */
  readonly isCommand: boolean;
}

const COMMAND = /[ \t]*(?:(?:[\w.,()[\] ]{1,200}=[ \t]*)?(?:%\w|!)|\?|[\w.*]+\?\??[ \t]*(?=\n|$))(?:\\\n|[^\n])*/y;
const TOKEN = /#[^\n]*|\\\n|"""|'''|["'()[\]{}\n]/g;

export function statementsOf(source: string): Statement[] {
  const statements: Statement[] = [];
  for (let at = 0, line = 1; at < source.length; ) {
    COMMAND.lastIndex = at;
    const command = COMMAND.exec(source)?.[0];
    const code = command ?? codeFrom(source, at);
    const text = source.slice(at, at + code.length);
    statements.push({ line, text, code, isCommand: command !== undefined });
    at += text.length + 1;
    line += text.split('\n').length;
  }
  return statements;
}

/** Reads up to the first line end that is outside all strings and brackets. */
function codeFrom(source: string, start: number): string {
  let [code, depth] = ['', 0];
  for (let at = start; ; at = start + code.length) {
    TOKEN.lastIndex = at;
    const { 0: token = '', index = source.length } = TOKEN.exec(source) ?? {};
    code += source.slice(at, index);
    if (token === '' || (token === '\n' && depth <= 0)) return code;
    if (/^["']/.test(token)) code += '"'.repeat(endOfString(source, index, token) - index);
    else code += token.startsWith('#') ? ' '.repeat(token.length) : token;
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
  }
}

function endOfString(source: string, start: number, quote: string): number {
  for (let at = start + quote.length; at < source.length; at += source[at] === '\\' ? 2 : 1) {
    if (source.startsWith(quote, at)) return at + quote.length;
    if (source[at] === '\n' && quote.length === 1) return at;
  }
  return source.length;
}
