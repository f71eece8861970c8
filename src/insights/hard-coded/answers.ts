/** The input and the answer of each test, as words. */
import { CallTaskSchema, textFor } from '../../core/kinds/call/model.js';
import { parseJson, partsOf, toValue } from '../../core/kinds/call/value.js';
import type { Test } from '../../core/model/test.js';
import { kindOf } from '../../core/registry.js';
import { toText } from '../../core/text/bytes.js';
import { decodeStart } from '../../core/text/decode.js';
import { readLiterals } from './literals.js';
import { countWords, isNumber, wordsIn } from './words.js';

export interface Answer {
  readonly test: Test;
  readonly isCall: boolean;
  readonly input: readonly string[];
  /** All the words of the output, or of the returned value. */
  readonly output: ReadonlySet<string>;
  /** The words that every test's output has, such as a prompt or a label. */
  readonly frame: ReadonlySet<string>;
  /** The output without its frame. It is the same for two tests that have the same answer. */
  readonly text: string;
  /** What a program must have in order to give this answer. It can take the rest from its input, or print it anyway. */
  readonly needed: readonly string[];
}

/** Only the start of a long input or output is compared. */
const MAX_BYTES = 1000;

/** Leaves out the tests that state no answer, such as dialogues and unit tests. */
export function answersOf(tests: readonly Test[], language: string): Answer[] {
  const stated = tests.flatMap((test) => statedBy(test, language) ?? []);
  const outputs = new Set(stated.map(({ words }) => words.join(' ')));
  const counts = countWords(stated.map(({ words }) => words));
  const isFrame = (word: string): boolean =>
    outputs.size > 1 && counts.get(word) === stated.length && (!isNumber(word) || outputs.size > 3);
  const frame = new Set([...counts.keys()].filter(isFrame));
  return stated.map(({ test, isCall, input, words }) => {
    const own = words.filter((word) => !frame.has(word));
    const given = new Set(input);
    const computed = own.filter((word) => isNumber(word) && !given.has(word));
    const needed = [computed, own, words].find(({ length }) => length > 0) ?? [];
    return { test, isCall, input, output: new Set(words), frame, text: own.join(' '), needed };
  });
}

function statedBy(
  test: Test,
  language: string,
): (Pick<Answer, 'test' | 'isCall' | 'input'> & { words: string[] }) | undefined {
  if (test.fault !== undefined) return undefined;
  const input = [...wordsIn(test.args.join(' ')), ...firstWords(test.input)];
  const printed = [test.expected, ...test.outputFiles.map(({ content }) => content)].flatMap(firstWords);
  const call = CallTaskSchema.safeParse(test.task).data;
  if (!call) return kindOf(test).expectedOutput && { test, isCall: false, input, words: printed };
  const { literals } = readLiterals({ path: '', text: textFor(call.call, language) ?? '' }, language);
  const returned = call.returns && call.returns.length <= MAX_BYTES ? valueWords(call.returns) : [];
  const words = [...printed, ...returned];
  return { test, isCall: true, input: [...literals.map(({ word }) => word), ...input], words };
}

function firstWords(content: Uint8Array): string[] {
  const words = wordsIn(decodeStart(content, MAX_BYTES));
  return content.length > MAX_BYTES ? words.slice(0, -1) : words;
}

function valueWords(json: Uint8Array): string[] {
  return [...partsOf(toValue(parseJson(toText(json))))].flatMap((part) =>
    wordsIn('text' in part ? part.text : part.type === 'boolean' ? String(part.isTrue) : ''),
  );
}
