/**
 * Tells a program's prompts from its answers, for `prompts: ignore`.
 *
 * A prompt is the last text that a program prints before it waits. But an answer can stand there too, so the text must
 * also look like a request. Text that could be an answer is kept and compared.
 */
import { shorten } from '../../judge/difference.js';
import { JudgeError } from '../../messages/errors.js';
import type { Program } from '../../model/program.js';
import type { TestDraft } from '../../model/test.js';
import { toLatin1 } from '../../text/bytes.js';
import { decode } from '../../text/decode.js';
import { TERMINAL_CODE } from '../../text/visible.js';
import { splitLines, type Turn } from './exchange.js';
import { type PromptSource, promptSourceOf } from './prompt-source.js';

/** A part of the output. `text` has one character for each byte. */
export interface Piece {
  readonly text: string;
  readonly role:
    | 'answer'
    | 'prompt'
    /** A line break that comes just before a prompt, or that ends a prompt's line. */
    | 'spacing'
    /** An empty line before a wait that has no prompt. */
    | 'blank'
    /** A line that does not look like a request, but comes before the first input, or always just before a read. */
    | 'likely'
    /** The last text before a wait, which does not look like a request. It is compared. */
    | 'unclear';
  readonly turn: number;
}

const MAX_PROMPT_BYTES = 400;
const MAX_KNOWN = 20;

const ENDS_IN_MARK = /[:?>=$#：？»→][\s.]*(\([^()]*\)|\[[^[\]]*\])?$/;
const STARTS_WITH_REQUEST =
  /^\P{L}*((please|now|por favor|agora),? )*(enter|press|choose|select|give|provide|insert|(type|input) (in|an?|the|your|another)|digite|informe|insira|escolha|forneça|escreva|pressione|entre com) [^:=]*$/iu;
/** As in "12 Next:" or "Sum: 12 Next:". */
const HOLDS_NUMBER = /^-?\d[\d.,]*\s+\p{L}|[:=]\s*-?\d/u;
/** As in "Too high! Guess:". */
const HOLDS_REMARK = /([!,]|\p{L}{3}\.)\s+\p{L}/u;
const BRACKETS = /\([^()]*\)|\[[^[\]]*\]/g;
const LETTER = /\p{L}/u;

type Setting = Pick<TestDraft, 'args' | 'data'>;

export function looksLikeRequest(words: string): boolean {
  return ENDS_IN_MARK.test(words) || STARTS_WITH_REQUEST.test(words);
}

/** The text of a piece, without colours and outer spaces. */
export function wordsOf(text: string): string {
  return decode(toLatin1(text)).replace(TERMINAL_CODE, '').trim();
}

export function joinPieces(pieces: readonly Piece[]): Uint8Array {
  return toLatin1(pieces.map(({ text }) => text).join(''));
}

/** Divides all of a program's output into pieces. */
export function findPrompts(turns: readonly Turn[], program: Program, { args, data }: Setting): Piece[] {
  const source = promptSourceOf(program);
  const known = new Set<string>();
  let lineIsOpen = false;
  return turns.flatMap(({ printed, typed }, turn) => {
    const ending = lineIsOpen ? (/^\r?\n/.exec(printed)?.[0] ?? '') : '';
    const rest = printed.slice(ending.length);
    const isOpening = turn === 0 && args.length + data.length === 0;
    const last = typed === undefined ? [] : lastPieces(rest, isOpening, known, source);
    const prompts = last.filter(({ role }) => role === 'prompt');
    for (const { text } of prompts) if (known.size < MAX_KNOWN && source.isFixed(wordsOf(text))) known.add(text);
    const likely = last.at(-1);
    if (likely?.role === 'likely' && known.size < MAX_KNOWN) known.add(likely.text);
    lineIsOpen = prompts.length > 0 && !printed.endsWith('\n');
    const answer = rest.slice(0, rest.length - last.reduce((size, { text }) => size + text.length, 0));
    const pieces = [{ text: ending, role: 'spacing' } as const, { text: answer, role: 'answer' } as const, ...last];
    return pieces.filter(({ text }) => text).map((piece) => ({ ...piece, turn }));
  });
}

/** The end of what was printed before one wait. `known` holds the program's earlier prompts. */
function lastPieces(
  printed: string,
  isOpening: boolean,
  known: ReadonlySet<string>,
  source: PromptSource,
): Omit<Piece, 'turn'>[] {
  const lines = splitLines(printed);
  const pieces: Omit<Piece, 'turn'>[] = [];
  const take = (role: Piece['role']): void => void pieces.push({ text: lines.pop() ?? '', role });
  const next = (): string | undefined => {
    const line = lines.at(-1);
    return line === undefined || line.length > MAX_PROMPT_BYTES ? undefined : wordsOf(line);
  };
  while (next() === '') take('blank');
  const [line = '', words] = [lines.at(-1), next()];
  if (words === undefined) return pieces.reverse();

  const isComposed = !isOpening && !source.isFixed(words);
  // An answer with no line break, and then a prompt that the program has printed before.
  const after = isComposed && [...known].find((prompt) => line !== prompt && line.endsWith(prompt));
  if (after) return [{ text: after, role: 'prompt' }, ...pieces.reverse()];
  const asks = looksLikeRequest(words) && !(isComposed && HOLDS_NUMBER.test(words.replace(BRACKETS, '')));
  const isUnfinished = !line.endsWith('\n');
  if (!asks && !(isUnfinished && (isOpening || known.has(line)))) {
    // A program that has not asked for its earlier input is not likely to ask for this one.
    const isLikely = isOpening || known.has(line) || (known.size > 0 && source.precedesRead(words));
    if (LETTER.test(words)) take(isLikely ? 'likely' : 'unclear');
    return pieces.reverse();
  }

  for (const [at, { text }] of pieces.entries()) pieces[at] = { text, role: 'spacing' };
  take('prompt');
  // A sign such as ">" may stand below the words that ask.
  if (!LETTER.test(words) && looksLikeRequest(next() ?? '')) take('prompt');
  while (next() === '' || (isOpening && looksLikeRequest(next() ?? ''))) take(next() ? 'likely' : 'spacing');
  return pieces.reverse();
}

/**
 * The reference's output without its prompts. What is left out here is never checked in any program, so this throws if
 * that may include an answer.
 */
export function answersOf(turns: readonly Turn[], reference: Program, test: Setting): Uint8Array {
  const pieces = findPrompts(turns, reference, test);
  const source = promptSourceOf(reference);
  const first = pieces.filter(({ role, turn }) => role === 'prompt' && turn === 0).map(({ text }) => text);
  const isDoubtful = ({ text, role }: Piece): boolean => {
    if (role === 'unclear' || role === 'likely') return !text.endsWith('\n') || source.precedesRead(wordsOf(text));
    if (role !== 'prompt' || (first.includes(text) && test.args.length + test.data.length === 0)) return false;
    const words = wordsOf(text);
    return !source.isFixed(words) || HOLDS_REMARK.test(words.replace(BRACKETS, '')) || first.length === 0;
  };
  const doubtful = pieces.find(isDoubtful);
  if (!doubtful) return joinPieces(pieces.filter(({ role }) => role !== 'prompt' && role !== 'spacing'));
  throw new JudgeError(
    `cannot tell whether "${shorten(wordsOf(doubtful.text))}" is a prompt or an answer of the reference ${reference.name}. Ask for each input with one fixed phrase, such as "Number: ", and end each answer with a line break. Or give the test an "output" with only the answers`,
  );
}
