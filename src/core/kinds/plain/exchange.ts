/** What a program printed and what was typed, in the order in which a terminal shows them. */
import type { Exchange, ExchangeLine } from '../../model/evidence.js';
import type { Facts } from '../../runner.js';
import { fromCharCodes, toLatin1 } from '../../text/bytes.js';
import { decodeStart } from '../../text/decode.js';

const EDGE_LINES = 30;
const LINE_BYTES = 200;

/** What the program printed before one wait, or before its end. The texts have one character for each byte. */
export interface Turn {
  readonly printed: string;
  /** The line that it then got. Empty for the end of input, and absent in the last turn. */
  readonly typed?: string;
}

/** Each line ends with a line break, because a person presses Enter after the last one too. */
export function typedLines(input: Uint8Array): string[] {
  return splitLines(fromCharCodes(input)).map((line) => (line.endsWith('\n') ? line : `${line}\n`));
}

/** Keeps each line's break. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function turnsOf({ stdout, waits = [] }: Facts, input: Uint8Array): Turn[] {
  const [output, lines] = [fromCharCodes(stdout), typedLines(input)];
  const turns = waits.map((end, at) => ({ printed: output.slice(waits[at - 1] ?? 0, end), typed: lines[at] ?? '' }));
  return [...turns, { printed: output.slice(waits.at(-1) ?? 0) }];
}

export function withEcho(turns: readonly Turn[]): Uint8Array {
  return toLatin1(turns.map(({ printed, typed = '' }) => printed + typed).join(''));
}

/** The first and the last lines of the terminal, for display. */
export function describeExchange(turns: readonly Turn[]): Exchange {
  const all = turns.flatMap(({ printed, typed }, at): Turn[] => {
    const lines = splitLines(printed);
    const repeatsEnd = printed === '' && turns[at - 1]?.typed === '';
    if (typed === undefined || repeatsEnd) return lines.map((line) => ({ printed: line }));
    const prompt = printed.endsWith('\n') ? '' : (lines.pop() ?? '');
    return [...lines.map((line) => ({ printed: line })), { printed: prompt, typed }];
  });
  const count = all.length - 2 * EDGE_LINES;
  if (count <= 0) return { lines: all.map(describeLine) };
  return { lines: all.toSpliced(EDGE_LINES, count).map(describeLine), omitted: { after: EDGE_LINES, count } };
}

function describeLine({ printed, typed }: Turn): ExchangeLine {
  const start = (text: string): string => {
    const line = text.replace(/\r?\n$/, '');
    return decodeStart(toLatin1(line.slice(0, LINE_BYTES + 4)), LINE_BYTES) + (line.length > LINE_BYTES ? '…' : '');
  };
  return { printed: start(printed), ...(typed ? { typed: start(typed) } : typed === '' && { endOfInput: true }) };
}
