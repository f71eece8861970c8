import { grammarOf } from '../../core/source/parse.js';
import { plainName } from '../../core/upload/names.js';

const NUMBERS: Readonly<Record<string, number>> = { python: 0, c: 1, cpp: 1, java: 2, javascript: 3 };

export const LANGUAGE_COUNT = 4;
export const LANGUAGE_NAMES = 'Python, C, C++, Java or JavaScript';

/** Only code with the same number can match. Undefined for a file that cannot be compared. */
export function languageNumberOf(path: string): number | undefined {
  return NUMBERS[grammarOf(plainName(path)) ?? ''];
}
