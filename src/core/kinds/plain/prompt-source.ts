/** What a program's source shows about a text that it printed. */
import type { Program } from '../../model/program.js';
import { once } from '../../once.js';
import { readSources, type Source } from '../../source/search.js';

const READS =
  /\b(input|scanf|f?gets|getchar|getline|getLine|readLn|read\w*|next(Int|Long|Double|Float|Line)?)\s*\(|\bcin\b|<-\s*(getLine|readLn)/;
const BRANCHES = /\b(if|elif|else|while|case|except|catch)\b|\?/;
const MAX_PLACES = 20;

export interface PromptSource {
  /** The text stands whole in the source. Other text was put together, and may hold a result. */
  isFixed(words: string): boolean;
  /** Wherever the text is printed, the next statement reads, and no condition has just chosen that text. */
  precedesRead(words: string): boolean;
}

export function promptSourceOf(program: Program): PromptSource {
  const sources = readSources(program);
  const [fixed, preceding] = [new Map<string, boolean>(), new Map<string, boolean>()];
  return {
    isFixed: (words) => once(fixed, words, () => sources.some(({ text }) => text.includes(words))),
    precedesRead: (words) =>
      once(preceding, words, () => {
        const places = sources.flatMap((source) => placesOf(words, source).map((at) => isBeforeRead(source.code, at)));
        return places.length > 0 && places.every(Boolean);
      }),
  };
}

/** Where the words are a whole string, apart from spaces and line breaks. */
function placesOf(words: string, { text }: Source): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(words); at !== -1 && places.length < MAX_PLACES; at = text.indexOf(words, at + 1)) {
    const [before, after] = [
      text.slice(Math.max(0, at - 20), at),
      text.slice(at + words.length, at + words.length + 20),
    ];
    if (/["'](\s|\\n)*$/.test(before) && /^(\s|\\n)*["']/.test(after)) places.push(at);
  }
  return places;
}

function isBeforeRead(code: string, at: number): boolean {
  const hasCode = (line: string): boolean => /[^\s{]/.test(line);
  const indentOf = (line: string): number => line.search(/\S/);
  const [above, below] = [code.slice(0, at).split('\n'), code.slice(at).split('\n')];
  const [start = '', end = ''] = [above.pop(), below.shift()];
  const [previous = '', next = ''] = [above.findLast(hasCode), below.find(hasCode)];
  const indent = indentOf(start);
  if (BRANCHES.test(start + end) || (indentOf(previous) < indent && BRANCHES.test(previous))) return false;
  return READS.test(end) || (indentOf(next) === indent && READS.test(next));
}
