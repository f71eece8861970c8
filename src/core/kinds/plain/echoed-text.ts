/** Reads an expected text that was copied from a terminal, for a test that has both `echo` and `prompts: ignore`. */
import { type Complaint, quote } from '../../format/stated.js';
import { fromCharCodes, toLatin1 } from '../../text/bytes.js';
import { splitLines, typedLines } from './exchange.js';
import { looksLikeRequest, wordsOf } from './prompts.js';

const ADVICE = 'correct the text, or write only the answers and give this test "echo: false"';

/** The text without its typed lines and their prompts. */
export function answersIn(expected: Uint8Array, input: Uint8Array): Uint8Array | Complaint {
  const lines = splitLines(fromCharCodes(expected));
  const words = lines.map(wordsOf);
  const typed = typedLines(input).map(wordsOf);
  const promptAt = (at: number, text: string): string | undefined => {
    const line = words[at];
    const prompt = line?.endsWith(text) ? line.slice(0, line.length - text.length).trim() : undefined;
    return prompt === '' || (prompt && looksLikeRequest(prompt)) ? prompt : undefined;
  };
  // The last line on which each typed line can stand, so that the later ones still fit.
  const latest: number[] = [];
  for (let [index, at] = [typed.length - 1, lines.length - 1]; index >= 0; index--, at--) {
    const text = typed[index] ?? '';
    while (at >= 0 && promptAt(at, text) === undefined) at--;
    if (at < 0) {
      const message = `with "echo", the expected text must show the typed line ${quote(text)}, alone or after a prompt that ends with : or ?`;
      return { message, advice: ADVICE };
    }
    latest[index] = at;
  }

  const prompts = new Set<string>();
  const dropped = new Set<number>();
  let from = 0;
  for (const [index, text] of typed.entries()) {
    const places: number[] = [];
    for (let at = from; at <= (latest[index] ?? 0); at++) if (promptAt(at, text) !== undefined) places.push(at);
    // An answer may repeat what was typed. But none comes before the first input, and the last line is usually one.
    const likely = places.filter((at, nth) => nth === 0 || (index > 0 && at < lines.length - 1));
    const at = likely.length === 1 ? likely[0] : likely.find((each) => prompts.has(promptAt(each, text) ?? ''));
    if (at === undefined)
      return { message: `cannot tell on which line of the expected text ${quote(text)} was typed`, advice: ADVICE };
    const prompt = promptAt(at, text) ?? '';
    const above = at > from && !/\p{L}/u.test(prompt) && looksLikeRequest(words[at - 1] ?? '');
    let start = above ? at - 1 : at;
    while ((above || prompt) && start > from && words[start - 1] === '') start--;
    for (; start <= at; start++) dropped.add(start);
    prompts.add(prompt);
    from = at + 1;
  }
  // A prompt that got the end of input has no typed line after it.
  dropped.add(words.findIndex((line, at) => at >= from && line !== '' && prompts.has(line)));
  return toLatin1(lines.filter((_, at) => !dropped.has(at)).join(''));
}
