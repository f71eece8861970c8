/** In these tests, `«5»` in a terminal's text is a typed line, and `«»` is the end of input. */
import { expect, test } from 'vitest';
import { answersIn } from '../../../../src/core/kinds/plain/echoed-text.js';
import { describeExchange, turnsOf } from '../../../../src/core/kinds/plain/exchange.js';
import { judgeTyped, readingsOf } from '../../../../src/core/kinds/plain/judge-typed.js';
import { answersOf } from '../../../../src/core/kinds/plain/prompts.js';
import { DEFAULT_TASK } from '../../../../src/core/kinds/plain/task.js';
import { LANGUAGES } from '../../../../src/core/languages/table.js';
import { toBytes, toText } from '../../../../src/core/text/bytes.js';
import { testWith } from '../../../support/plain.js';

/** By default, all that the program prints stands in its source as fixed text. */
function runOf(terminal: string, expected = '', { source = terminal, mode = 'lines', args = [] } = {}) {
  const parts = terminal.split(/«(.*?)»/);
  const [printed, typed] = [0, 1].map((odd) => parts.filter((_, at) => at % 2 === odd));
  const waits = typed.map((_, at) => toBytes(printed.slice(0, at + 1).join('')).length);
  const task = { ...DEFAULT_TASK, compare: { mode, ignoreCase: false }, stdin: 'typed', prompts: 'ignore' };
  return {
    program: {
      name: 'a.py',
      language: LANGUAGES[0],
      entry: 'a.py',
      files: [{ path: 'a.py', content: toBytes(source) }],
    },
    test: testWith({ task, args, input: toBytes(typed.filter(Boolean).join('\n')), expected: toBytes(expected) }),
    facts: {
      ending: { kind: 'exit', status: 0 },
      usage: { cpuMs: 1, wallMs: 1, memoryKb: 1 },
      stdout: toBytes(printed.join('')),
      stderr: toBytes(''),
      files: [],
      waits,
    },
  };
}

function outcomeOf(...parameters: Parameters<typeof runOf>) {
  const run = runOf(...parameters);
  return judgeTyped(run, readingsOf(run));
}

type Case = [string, string, object?];

test.for<Case>([
  ['«1»«2»3\n', '3'],
  ['a: «1»Número b? «2»3\n', '3'],
  ['First number «1»Digite o segundo «2»3\n', '3'],
  ['First number\n«1»Enter the second number\n«2»3\n', '3'],
  ['a:\n«1»\nb:\n> «2»\n3\n', '3'],
  ['Name: «a»Last Name: «b»a b\n', 'a b'],
  ['\x1b[1ma:\x1b[0m «1»\x1b[1mMore? (y/n)\x1b[0m «n»1\n', '1'],
  ['Grade 1: «1»Grade 2 (0-10): «2»3\n', '3', { source: '' }],
  ['Item: «a»Item: «»\n1 A\n', '1 A'],
  ['n\n«1»2\nn\n«2»4\n', '2\n4'],
  ['Welcome\n«1»Enter b:\n«2»3\n', 'Welcome\n3'],
  ['Is it 50?\n«no»Is it 25?\n«yes»', 'Is it 50?\nIs it 25?'],
  ['n: «1»2\n\nn: «2»4\n', '2\n\n4'],
  ['«1»2\n\n«2»4\n', '2\n4'],
  ['n: «2»even n: «4»even n: «»', 'even even', { source: '"n: " "even "' }],
  ['m: «1»E: 9\n', 'm: E: 9'],
  ['Width\n«1»Height\n«2»2\n', '2', { source: 'print("Width")\nw = input()\nprint("Height")\nh = int(input())' }],
  ['Width\n«1»Height\n«2»2\n', '2', { source: '  printf("Height\\n"); scanf("%d", &h);' }],
])('%j is right for %j', ([terminal, expected, settings]) => {
  expect(outcomeOf(terminal, expected, settings).verdict).toBe('accepted');
});

test.for<Case>([
  ['n: «1»', '2'],
  ['«1»even\n«2»even\n«»', 'even'],
  ['«1»even\n«3»', ''],
  ['«1»7\n«2»3\n', '3'],
  ['Hi\n«1»even\n«0»', '', { source: 'if n:\n  print("even")\nn = input()' }],
  ['Hi\n«1»even\n«0»', '', { source: 'if n: print("even")\nn = input()' }],
  ['«1»even\n«0»', '', { source: 'print("even")\nn = input()' }],
  ['n: «0»Invalid\n«1»1\n', '1', { source: 'n = input("n: ")\nwhile n < 1:\n  print("Invalid")\n  n = input()' }],
  ['«1»even «3»', ''],
  ['n: «1»Invalid\nn: «2»3\n', '3'],
  ['n: «1»Please enter a positive number\nn: «2»3\n', '3'],
  ['n: «1»Invalidn: «2»3\n', '3', { source: '"n: " "Invalid"' }],
  ['a: «1»7 Next: «2»3\n', '3', { source: '"a: " "Next: "' }],
  ['a: «1»Sum: 7 Next: «2»3\n', '3', { source: '"a: " "Next: "' }],
  ['n: «1»Total: 4. Again? «n»', 'Total: 5.'],
  ['n: «1»2\nAgain?', '2'],
  ['Bad key\n«1»2\n', '2', { args: ['3'] }],
  ['yes or no? «1»no\n', 'yes', { mode: 'contains' }],
  ['yes or no\n«1»no\n', 'yes', { mode: 'contains' }],
])('%j is wrong for %j', ([terminal, expected, settings]) => {
  expect(outcomeOf(terminal, expected, settings).verdict).toBe('wrong-answer');
});

test('text that may be a prompt is named, and a program with only prompts is told so', () => {
  expect(outcomeOf('First\n«1»Second\n«2»3\n', '3').findings).toMatchObject([{ text: 'Second', unclear: true }]);
  expect(outcomeOf('n: «1»', '2').findings).toMatchObject([{ kind: 'no-output', onlyPrompts: true }]);
});

function referenceAnswers(terminal: string, source = terminal) {
  const { facts, program, test } = runOf(terminal, '', { source });
  return toText(answersOf(turnsOf(facts, test.input), program, test));
}

test.for([
  ['m: «1»E: 9\n', 'E: 9\n'],
  ['Enter a\n«1»\nGrade (0, 10):\n«2»3\n', '3\n'],
  ['Due: 50\n«25»Due: 25\n«25»', 'Due: 50\nDue: 25\n'],
  ['n: «-1»Please enter a positive number\nn: «1»ok\n', 'Please enter a positive number\nok\n'],
  ['Welcome\nItem: «a»Item: «»\n1 A\n', 'Welcome\n1 A\n'],
])('the answers of a reference that shows %j are %j, and it passes', ([terminal, answers]) => {
  expect(referenceAnswers(terminal)).toBe(answers);
  expect(outcomeOf(terminal, answers).verdict).toBe('accepted');
});

test.for([
  ['Is it 50? «no»Is it 25? «yes»', 'Is it {}? '],
  ['Guess: «9»Too high! Guess: «3»', undefined],
  ['«hello»Why?\n«bye»', undefined],
  ['n: «2»even «4»', undefined],
  ['Width\n«2»4\n', 'print("Width")\nw = input()'],
])('a reference that shows %j is a fault of the suite', ([terminal, source]) => {
  expect(() => referenceAnswers(terminal, source)).toThrow('cannot tell');
});

test.for([
  ['world', 'Name: world\nHello, world\n', 'Hello, world\n'],
  ['0\n5', 'a: 0\nb: 5\nSum: 5\n', 'Sum: 5\n'],
  ['5\n5', 'n: 5\nTotal: 5\nn: 5\nTotal: 10\n', 'Total: 5\nTotal: 10\n'],
  ['1\n2', 'Enter a\n1\n\nEnter b\n> 2\n3\n', '3\n'],
  ['a', 'Item: a\nItem:\n1 A\n', '1 A\n'],
  ['5\n5', 'n: 5\nTotal: 5\nm: 5\nTotal: 10\n', /cannot tell/],
  ['5', 'Total 10\n', /must show the typed line "5"/],
])('typing %j, the answers in %j are %s', ([input, text, answers]) => {
  const found = answersIn(toBytes(text), toBytes(input));
  if (typeof answers === 'string') expect(found).toEqual(toBytes(answers));
  else expect(found).toMatchObject({ message: expect.stringMatching(answers) });
});

test('a long exchange keeps its first and last lines', () => {
  const { facts, test } = runOf(`${'n: «1»2\n'.repeat(100)}n: «»«»bye`);
  const { lines, omitted } = describeExchange(turnsOf(facts, test.input));
  expect([lines[0], ...lines.slice(-2), omitted]).toEqual([
    { printed: 'n: ', typed: '1' },
    { printed: 'n: ', endOfInput: true },
    { printed: 'bye' },
    { after: 30, count: 142 },
  ]);
});
