import { expect, test } from 'vitest';
import { answerDigests } from '../../../src/core/judge/answer-digests.js';
import { LINES, programOf } from '../../support/plain.js';

const EXPECTED = 'Mean: 6.50\nBest: João\n';

async function digestsOf(actual: string, expected = EXPECTED) {
  return answerDigests(expected, actual, LINES, await programOf({ 'main.py': 'input("How many? ")\n' }));
}

test.each([
  ['spaces and case', 'mean :7.25\nBEST : João  \n'],
  ['accents', 'Mean: 7.25\nBest: Joao\n'],
  ['separators', 'Mean = 7.25\nBest = [João]\n'],
  ['more decimals', 'Mean: 7.250000\nBest: João\n'],
  ['a decimal comma', 'Mean: 7,25\nBest: João\n'],
  ['line breaks', 'Mean:\n7.25\n\nBest: João\n'],
  ['a prompt', 'How many? Mean: 7.25\nBest: João\n'],
  ['colours', '\u001b[1mMean: 7.25\u001b[0m\nBest: João\n'],
])('a wrong answer has the same digests with %s', async (_, actual) => {
  const plain = await digestsOf('Mean: 7.25\nBest: João\n');
  expect(plain.map(Boolean)).toEqual([true, false]);
  expect(await digestsOf(actual)).toEqual(plain);
});

test.each([
  ['main.c', 'printf("Size: ");'],
  ['main.cpp', 'std::cout << "Size: ";'],
  ['Main.java', 'System.out.print("Size: ");'],
  ['main.js', "process.stdout.write('Size: ')"],
  ['main.rs', 'print!("Size: ");'],
])('a prompt in %s is left out', async (path, source) => {
  const program = await programOf({ [path]: source });
  expect(answerDigests('5', 'Size: 7', LINES, program)).toEqual(await digestsOf('7', '5'));
});

test.each([
  ['another number', '7', '8'],
  ['a sign', '7', '-7'],
  ['a fraction of a whole number', '7', '7.4'],
  ['a space inside a number', '12', '1 2'],
])('two wrong answers differ by %s', async (_, one, other) => {
  expect(await digestsOf(one, '5')).not.toEqual(await digestsOf(other, '5'));
});

test('a single line is divided by its tokens, a long output has eight sections, and a huge one has none', async () => {
  expect((await digestsOf('1, 9, 3', '1,2,3')).map(Boolean)).toEqual([false, true, false]);
  expect(await digestsOf('0\n'.repeat(1000), '1\n'.repeat(999))).toHaveLength(8);
  expect(await digestsOf('0\n'.repeat(150_000))).toBeUndefined();
});
