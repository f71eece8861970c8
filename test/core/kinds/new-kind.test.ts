/** A kind of test and a kind of part that exist only here. Registering them must be enough for every command. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { everySetting } from '../../../src/core/format/stated.js';
import { positive, whole, yamlBoolean } from '../../../src/core/format/values.js';
import { number, variant } from '../../../src/core/model/schema.js';
import { PART_KINDS, TEST_KINDS } from '../../../src/core/registry.js';
import { NO_BYTES, toText } from '../../../src/core/text/bytes.js';
import { folderWith } from '../../support/folder.js';

/** The program must print at least as many characters as the test says. */
TEST_KINDS.unshift({
  name: 'length',
  taskSchema: variant('length', { least: number }),
  findingSchema: variant('too-short', { by: number }),
  format: {
    suiteKeys: { lengths: yamlBoolean },
    entryKeys: { least: whole(0) },
    selectedBy: { key: 'lengths', noun: 'lengths', example: 'lengths: true', wrongKey: { message: 'is not a length' } },
    readDefault: async () => ({ kind: 'length', least: 0 }),
    readEntry: async ({ value }) => ({
      task: { kind: 'length', least: value.least },
      cases: [{ input: NO_BYTES, outputFiles: [] }],
    }),
    writeDefault: () => ({ lengths: true }),
    writeEntry: ({ task }) => ({ least: task.least }),
  },
  async run({ box, request }, { task, input }) {
    const { stdout, usage } = await box.run(request, input);
    const by = task.least - stdout.length;
    const judgement =
      by > 0
        ? { verdict: 'wrong-answer', credit: 0, findings: [{ kind: 'too-short', by }] }
        : { verdict: 'accepted', credit: 1, findings: [] };
    return { ...judgement, usage, evidence: {} };
  },
  identify: ({ task }) => task,
  sayFinding: (finding) => (finding.kind === 'too-short' ? `Print ${finding.by} more characters.` : undefined),
});

/** Points for a source that has a comment. */
PART_KINDS.push({
  name: 'comment',
  format: {
    suiteKeys: { commentPoints: positive },
    read: ({ layers }) =>
      everySetting(layers, 'commentPoints').map(({ value }) => ({ kind: 'comment', points: value })),
    write: ([part]) => ({ commentPoints: part?.points }),
  },
  assess: async ({ points }, { program }) => ({
    id: 'comment',
    kind: 'comment',
    points: toText(program.files[0].content).includes('#') ? points : 0,
    maxPoints: points,
  }),
  describe: () => ({ title: 'Has a comment', label: 'Has a comment' }),
});

// The schemas are made from the registry when their modules load.
const { check, grade } = await import('../../../src/index.js');
const { pack } = await import('../../../src/workflows/pack.js');

test('a new kind of test and of part is read, graded, stored, shown and packed', async () => {
  const folder = folderWith({
    'lab/suite.yaml': 'lengths: true\npoints: 10\ncommentPoints: 2\ntests:\n  - least: 3\n  - least: 9\n',
    'class/s001.py': 'print("four") # a comment\n',
  });
  const [lab, students, out, bundle] = ['lab', 'class', 'out', 'bundle'].map((name) => join(folder, name));
  const expected = {
    score: 6,
    parts: [
      { kind: 'tests', points: 4, maxPoints: 8 },
      { kind: 'comment', points: 2, maxPoints: 2 },
    ],
  };

  for (const counts of [
    { ran: 2, reused: 0 },
    { ran: 0, reused: 2 },
  ]) {
    expect(await grade(lab, [students], { out, isolation: 'auto' })).toMatchObject({ counts, submissions: [expected] });
  }
  const page = readFileSync(join(out, 'feedback/s001.html'), 'utf8');
  for (const text of ['Print 4 more characters.', 'Has a comment']) expect(page).toContain(text);

  await pack(lab, bundle);
  expect((await check(bundle, join(students, 's001.py'))).submissions).toMatchObject([expected]);
});
