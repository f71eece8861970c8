/** A student often puts their name or id in the name of a file. That name then also appears in error messages. */
import { searchWords } from '../student-names.js';
import type { WorkEvidence, WorkToMark } from './data.js';

/** Such a number may be an id that aval does not know. */
const LONG_NUMBER = /\d{5}/;

export interface NameHider {
  /** The path to show for one of the student's files. */
  path(path: string): string;
  /** Replaces the names of those files in all the texts of some plain data. */
  inside<Value>(value: Value): Value;
}

export const SHOW_NAMES: NameHider = { path: (path) => path, inside: (value) => value };

export function nameHider({ name, details }: WorkToMark, { sources }: Pick<WorkEvidence, 'sources'>): NameHider {
  const words = wordsOf(`${name} ${details}`);
  const reveals = (part: string): boolean => {
    const own = wordsOf(part.replace(/\.\w{1,5}$/, ''));
    const hasWord = (word: string): boolean => (word.length < 3 ? own.includes(word) : own.join('').includes(word));
    return LONG_NUMBER.test(part) || words.some(hasWord);
  };
  // A folder's name keeps its `/`.
  const partsOf = (path: string): string[] => path.split(/(?<=\/)/);
  const revealing = [...new Set(sources.flatMap(({ path }) => partsOf(path)))].filter(reveals);
  const aliasOf = (part: string): string => {
    const number = revealing.includes(part) ? `-${revealing.indexOf(part) + 1}` : '';
    return part.endsWith('/') ? `folder${number}/` : `file${number}${/\.\w{1,5}$/.exec(part)?.[0] ?? ''}`;
  };
  // A name with no extension could be a word or a number of the program's output, which must not change.
  const replaced = revealing.filter((part) => /[./]/.test(part)).sort((a, b) => b.length - a.length);
  const hide = (text: string): string => replaced.reduce((rest, part) => rest.replaceAll(part, aliasOf(part)), text);
  return {
    path: (path) =>
      partsOf(path)
        .map((part) => (reveals(part) ? aliasOf(part) : part))
        .join(''),
    inside: (value) => JSON.parse(JSON.stringify(value), (_, each) => (typeof each === 'string' ? hide(each) : each)),
  };
}

function wordsOf(text: string): string[] {
  return searchWords(text.normalize('NFC').replace(/[^\p{L}\p{N}]/gu, ' '));
}
