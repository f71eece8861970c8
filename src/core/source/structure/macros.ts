/** Expands the macros of C and C++. */
import type { Line } from './model.js';

/** A token from a macro has the line where the macro is used. */
export interface Token extends Line {
  readonly text: string;
  readonly isAfterSpace: boolean;
  /** The macros that it came from. They are not expanded in it again. */
  readonly from?: ReadonlySet<string>;
}

export interface Macro {
  /** Absent for a macro that is used without parentheses. */
  readonly parameters?: readonly string[];
  readonly body: readonly Token[];
}

/** Macros can double a text many times over, so the work on one program is limited. */
export interface Budget {
  left: number;
}

const MAX_NESTING = 200;

/** `tokens` are the line of a `#define`, after the macro's name. */
export function defineMacro(tokens: readonly Token[]): Macro {
  if (tokens[0]?.text !== '(' || tokens[0].isAfterSpace) return { body: tokens };
  const end = tokens.findIndex(({ text }) => text === ')');
  const list = tokens.slice(1, end).map(({ text }) => text);
  const parameters = list
    .join('')
    .replace(/(^|,)\.\.\./, '$1__VA_ARGS__')
    .replace('...', '')
    .split(',');
  return { parameters, body: tokens.slice(end + 1) };
}

export function expand(
  tokens: readonly Token[],
  macros: ReadonlyMap<string, Macro>,
  budget: Budget,
  depth = 0,
): Token[] {
  const done: Token[] = [];
  const pending = tokens.toReversed();
  if (depth > MAX_NESTING) budget.left = 0;
  for (let token = pending.pop(); token && --budget.left > 0; token = pending.pop()) {
    const macro = token.from?.has(token.text) ? undefined : macros.get(token.text);
    if (!macro || (macro.parameters && pending.at(-1)?.text !== '(')) {
      done.push(token);
      continue;
    }
    const values = macro.parameters ? takeArguments(pending, macro.parameters.length) : [];
    const from = new Set([...(token.from ?? []), token.text]);
    const result: Token[] = [];
    for (const [at, part] of macro.body.entries()) {
      if (part.text === '#' || part.text === '##') continue;
      const [before, after] = [macro.body[at - 1]?.text, macro.body[at + 1]?.text];
      const value = values[macro.parameters?.indexOf(part.text) ?? -1];
      // What a macro of the suite's own files contains is not the student's code.
      const own = { ...part, ...(!part.file.provided && { file: token.file, line: token.line }), from };
      let pieces: readonly Token[] = [own];
      if (value && before === '#') pieces = [{ ...own, text: '""' }];
      else if (value) pieces = before === '##' || after === '##' ? value : expand(value, macros, budget, depth + 1);
      const [first] = pieces;
      const previous = before === '##' && result.at(-1)?.text !== ',' ? result.at(-1) : undefined;
      const isJoined = previous && first;
      if (isJoined) result[result.length - 1] = { ...previous, text: previous.text + first.text };
      if (before === '##' && !first && result.at(-1)?.text === ',') result.pop();
      for (const piece of pieces.slice(isJoined ? 1 : 0)) result.push(piece);
    }
    budget.left -= result.length + from.size;
    for (const piece of result.toReversed())
      pending.push({ ...piece, from: piece.from && piece.from !== from ? new Set([...piece.from, ...from]) : from });
  }
  return done;
}

/** Removes `(a, b)` from the end of `pending`. The last parameter gets all the arguments that are left. */
function takeArguments(pending: Token[], count: number): Token[][] {
  const values: Token[][] = Array.from({ length: count }, () => []);
  let [depth, index] = [0, 0];
  pending.pop();
  for (let token = pending.pop(); token && (token.text !== ')' || depth > 0); token = pending.pop()) {
    depth += Number(token.text === '(') - Number(token.text === ')');
    if (token.text === ',' && depth === 0 && index < count - 1) index++;
    else values[index]?.push(token);
  }
  return values;
}
