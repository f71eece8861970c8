/** Names never match a row to a student. They only show that a match by id may be wrong. */
import { plainWords } from '../node/files/sheet.js';
import { cleanMoodleName } from './moodle-names.js';

/** Numbers, initials and particles, which the names of unrelated people often share. */
const COMMON_WORD = /^(\d+|[a-z]|d[aeiou]|d[ao]s|de[lnr]|l[ae]|[ae]l|v[ao]n|bin)$/;

type Likeness = 'same' | 'similar' | 'different';

/** `same` if one name has all the words of the other, and `similar` if they share a word. */
export function compareNames(a: string, b: string): Likeness {
  // One name may come from a Moodle folder, where `D'Exemplo` is the single word `DExemplo`.
  const found = [compareWords(a, b), compareWords(cleanMoodleName(a), cleanMoodleName(b))];
  return found.includes('same') ? 'same' : found.includes('similar') ? 'similar' : 'different';
}

function compareWords(a: string, b: string): Likeness {
  const [first = [], second = []] = [a, b].map((name) => plainWords(name).split(' '));
  if (first.every((word) => second.includes(word)) || second.every((word) => first.includes(word))) return 'same';
  return first.some((word) => second.includes(word) && !COMMON_WORD.test(word)) ? 'similar' : 'different';
}

/** False if a name is not known, or is the `Participant` of Moodle's anonymous marking. */
export function namesDiffer(a: string | undefined, b: string | undefined): boolean {
  return !!a && !!b && ![a, b].some((name) => /^particip/i.test(name)) && compareNames(a, b) === 'different';
}
