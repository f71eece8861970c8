import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPolicy } from '../../src/policy/read.js';
import { loadSuite } from '../../src/suite/load.js';
import { folderWith } from '../support/folder.js';

const SUITE = 'points: 10\ntests:\n  - { name: a, input: 1, output: 1 }\n  - { name: b, input: 2, output: 2 }\n';
const DUE = 'timeZone: America/Sao_Paulo\ndeadline: 2026-03-06 23:59\n';
const CLASS = [
  { id: '1', student: { key: '0013' } },
  { id: '2', student: { key: '3' } },
  { id: '3', student: { key: 'twice' } },
  { id: '4', student: { key: 'twice' } },
  { id: '5', student: { key: '5' } },
];

async function merged(a: string, b: string) {
  const folder = folderWith({ 'suite.yaml': SUITE, 'a.yaml': a, 'b.yaml': b });
  return readPolicy([join(folder, 'a.yaml'), join(folder, 'b.yaml')], await loadSuite(folder)).forClass(CLASS);
}

const student = (name: string, fields: string) => `students:\n  ${name}: { ${fields} }\n`;

test('each file can use the zone and the deadline of the other, in either order', async () => {
  const standing = `penalty: { perDay: 10% }\ntests: { a: drop }\n${student('0013', 'extension: 2 days, reason: Letter')}`;
  const weekly = `${DUE}penalty: { perDay: 10%, cap: 30% }\ntests: { b: credit }\n${student('1', 'adjust: 1, reason: Appeal')}`;
  for (const policy of [await merged(standing, weekly), await merged(weekly, standing)]) {
    expect(policy.penalty).toMatchObject({ perDay: { value: 10 }, cap: { value: 30 } });
    expect(Object.fromEntries(policy.tests)).toEqual({ a: 'dropped', b: 'credited' });
    const { extension, adjust, reason } = policy.students.get('1') ?? {};
    expect([extension?.toISODate(), adjust, reason?.split('\n').sort()]).toEqual([
      '2026-03-08',
      1,
      ['Appeal', 'Letter'],
    ]);
  }
});

test('a value may be repeated, in any spelling', async () => {
  const adjusted = 'adjust: 1, reason: Appeal';
  const policy = await merged(
    `${DUE}grace: 60 min\n${student('1', adjusted)}`,
    `deadline: 6 March 2026\ngrace: 1 hour\n${student('0013', adjusted)}`,
  );
  expect([policy.grace, policy.students.get('1')?.adjust]).toEqual([{ minutes: 60 }, 1]);
});

test.each([
  [DUE, 'deadline: 2026-03-07', '"deadline" has two'],
  [DUE, 'timeZone: UTC', '"timeZone" has two'],
  [`${DUE}penalty: { perDay: 1% }`, 'penalty: { perDay: 1 point }', '"penalty.perDay" has two'],
  ['tests: { a: drop }', 'tests: { a: credit }', 'the test "a" has two'],
  ['tests: { a: drop }', 'tests: { b: drop }', 'leaves no test that counts'],
  [student('1', 'score: 0, reason: x'), student('0013', 'score: 2, reason: x'), '"score" of 1 has two'],
  [student('1', 'excused: true'), student('1', 'excused: false'), '"excused" of 1 has two'],
  [student('1', 'excused: true'), student('0013', 'score: 2, reason: x'), '1 has both "excused" and "score"'],
  [student('1', 'adjust: 1, reason: x'), student('1', 'adjust: 1, reason: y'), '1 has two adjustments'],
  [student('1', 'entry: x.py'), student('0013', 'file: suite.yaml'), 'the program to grade for 1 has two'],
])('%j conflicts with %j', async (a, b, message) => {
  const places = ['a', 'b'].map((name) => String.raw`${name}\.yaml:\d+:\d+ .*${message}`);
  await expect(merged(a, b)).rejects.toThrow(new RegExp(places.join(String.raw`[\s\S]*`)));
});

test('a name must fit one student', async () => {
  const excuse = async (name: string) => [...(await merged(DUE, student(name, 'excused: true'))).students.keys()];
  await expect(excuse('3')).rejects.toThrow(/two students, 2 and 3[\s\S]*write "id 2" or "id 3"/);
  await expect(excuse('twice')).rejects.toThrow('two students, 3 and 4');
  await expect(excuse('13')).rejects.toThrow('did you mean "0013"?');
  expect([await excuse('id 3'), await excuse('key 3'), await excuse('5')]).toEqual([['3'], ['2'], ['5']]);
});
