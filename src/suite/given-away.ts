/** Finds the provided files that seem to hold a hidden test. Students get every provided file in their bundle. */
import type { SuiteDraft } from '../core/model/suite.js';
import type { TestDraft } from '../core/model/test.js';
import { kindOf } from '../core/registry.js';
import { NO_BYTES, toText } from '../core/text/bytes.js';
import { listed } from '../core/text/listed.js';
import { visible } from '../core/text/visible.js';

/** A longer input is data for the program, and not the name of a test. */
const MAX_NAME_BYTES = 100;

/** One warning for each provided file that has the word by which a hidden test, and no open test, is selected. */
export function warningsOnProvided(suite: SuiteDraft): string[] {
  const open = suite.tests.filter((test) => !test.hidden);
  const known = new Set(open.flatMap(selectorsOf));
  const openOutputs = new Set(open.flatMap(({ expected }) => (expected?.length ? textOf(expected) : [])));
  const suspects = suite.tests.flatMap((test) => {
    // Any source has numbers. One selects a test only if the output says no more than "ok".
    const isChecking = openOutputs.has(textOf(test.expected)) && test.args.length > 0 && textOf(test.input) === '';
    const words = test.hidden
      ? selectorsOf(test).filter((word) => !known.has(word) && (isChecking || /\p{L}.{2}/u.test(word)))
      : [];
    return words.length > 0 ? { test, words } : [];
  });
  const provided = new Set([suite, ...(suite.perLanguage?.values() ?? [])].flatMap(({ provide }) => provide));
  return [...provided].flatMap((file) => {
    const text = suspects.length > 0 ? toText(file.content) : '';
    const present = new Set(wordsOf(text));
    const has = (word: string): boolean => (word.includes(' ') ? text.includes(word) : present.has(word));
    // A case is often named for the function that it tests, which an interface may declare too.
    const ids = suspects
      .filter(({ test, words }) => words.some(has) && (!kindOf(test).listTests || /assert/i.test(text)))
      .map(({ test }) => test.id);
    if (ids.length === 0) return [];
    const tests = `the hidden test${ids.length > 1 ? 's' : ''} ${listed(ids)}`;
    return visible(
      `students get the provided file ${file.path}, which may give away ${tests}. Move hidden cases to a file of their own, and list it with "unit" or with the hidden test's "data"`,
    );
  });
}

/** The words with which a driver can be told which test to run: the arguments, a one-word input, or a case's name. */
function selectorsOf(test: TestDraft): string[] {
  // The case's own name comes after its file and its class or group, and before its parameters.
  if (kindOf(test).listTests)
    return test.id
      .replace(/\[.*/, '')
      .split(/[/.]| > /)
      .slice(-1);
  const input = textOf(test.input);
  return [...test.args, ...(/\s/.test(input) ? [] : [input])].flatMap(wordsOf);
}

function textOf(content: TestDraft['input'] = NO_BYTES): string {
  return content instanceof Uint8Array && content.length <= MAX_NAME_BYTES ? toText(content).trim() : ' ';
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+/gu) ?? [];
}
