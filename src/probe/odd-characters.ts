/**
 * Finds odd characters in the tests. One in an expected output fails every correct program. One in an input fails the
 * programs of some languages. A character is taken as meant in a test where a correct program prints it.
 */
import { isAscii } from 'node:buffer';
import { type Host, MissingToolError } from '../core/host.js';
import type { Reason } from '../core/model/reason.js';
import type { Suite } from '../core/model/suite.js';
import { type Test, unitsOf } from '../core/model/test.js';
import { once } from '../core/once.js';
import { comparisonOf } from '../core/registry.js';
import { runTests } from '../core/run/run-tests.js';
import { toValidText } from '../core/text/bytes.js';
import { type OddCharacter, oddCharactersIn } from '../core/text/odd-characters.js';
import { isMeantToPass, solutionsOf } from './verify/solutions.js';

const MAX_DOUBTS = 10;

interface Use extends OddCharacter {
  readonly test: Test;
  readonly where: 'input' | 'expected';
  readonly file?: string;
  /** A program passes the test only if it prints the character. */
  readonly mustBePrinted: boolean;
}

/** One doubt for each character, in inputs and in expected outputs. It runs nothing unless it finds such a character. */
export async function findOddCharacters(host: Host, suite: Suite): Promise<Reason[]> {
  const uses = suite.tests.flatMap(usesIn);
  const passed = await passedTests(host, suite, new Set(uses.flatMap((use) => (use.mustBePrinted ? use.test : []))));
  const alike = new Map<string, { first: Use; ids: Set<string> }>();
  for (const use of uses) {
    if (use.mustBePrinted && passed.has(use.test.id)) continue;
    once(alike, use.where + use.character, () => ({ first: use, ids: new Set<string>() })).ids.add(use.test.id);
  }
  return [...alike.values()].slice(0, MAX_DOUBTS).map(({ first: { test, mustBePrinted, ...use }, ids }) => ({
    kind: 'odd-character',
    ...use,
    test: test.id,
    count: ids.size,
  }));
}

function usesIn(test: Test): Use[] {
  const search = (where: Use['where'], main: Uint8Array, files: Test['data']) =>
    [{ path: undefined, content: main }, ...files].flatMap(({ path, content }) => {
      const text = isAscii(content) || content.includes(0) ? undefined : toValidText(content);
      return text ? oddCharactersIn(text).map((odd) => ({ ...odd, where, file: path })) : [];
    });
  const inputs = search('input', test.input, test.data);
  const outputs = search('expected', test.expected, test.outputFiles);
  const isCompared = (comparisonOf(test)?.mode ?? 'checker') !== 'checker';
  const isAmong = (some: readonly OddCharacter[], { character }: OddCharacter): boolean =>
    some.some((other) => other.character === character);
  // Text that is only read may be typeset, and a program may copy it to its output.
  const isHarmless = (odd: OddCharacter): boolean =>
    (odd.type === 'punctuation' || odd.type === 'ligature') && (!isCompared || isAmong(inputs, odd));
  return [...outputs, ...inputs]
    .filter((odd) => !isHarmless(odd))
    .map((odd) => ({ ...odd, test, mustBePrinted: isCompared && isAmong(outputs, odd) }));
}

/** The ids of those tests that the reference passes. With no reference, the first accepted solution that can run. */
async function passedTests(host: Host, suite: Suite, wanted: ReadonlySet<Test>): Promise<Set<string>> {
  const tests = unitsOf(suite.tests, suite.groups)
    .filter((unit) => unit.some((test) => wanted.has(test)))
    .flat();
  for (const { program } of tests.length > 0 ? solutionsOf(suite).filter(isMeantToPass) : []) {
    const runs = await runTests(host, program, { ...suite, tests }).catch((error) => {
      if (error instanceof MissingToolError) return [];
      throw error;
    });
    if (runs.some(({ outcome }) => outcome.verdict !== 'judge-error' && outcome.verdict !== 'compile-error'))
      return new Set(runs.filter(({ outcome }) => outcome.verdict === 'accepted').map(({ test }) => test.id));
  }
  return new Set();
}
