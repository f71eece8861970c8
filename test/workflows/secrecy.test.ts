import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toText } from '../../src/core/text/bytes.js';
import { readFolder } from '../../src/node/files/read.js';
import { renderCheck } from '../../src/report/terminal/check.js';
import { pack } from '../../src/workflows/pack.js';
import { folderWith } from '../support/folder.js';
import { fixture, judge } from '../support/judge.js';
import { suiteWith } from '../support/plain.js';
import { screenIn } from '../support/screen.js';

const canaries = fc.stringMatching(/^[a-z]{10}$/).map((letters) => `zq${letters}`);

test('a canary in a hidden test reaches no student-facing output, and no bundle', async () => {
  const property = fc.asyncProperty(
    canaries,
    fc.constantFrom('', 'raise'),
    fc.constantFrom('text', 'grid'),
    async (canary, crash, view) => {
      const hidden = { hidden: true, hint: canary, args: [canary], group: canary };
      const suite = suiteWith(
        {
          view,
          reference: 'reference.py',
          groups: { [canary]: {} },
          tests: [
            { name: 'open', input: '1', output: '2' },
            { ...hidden, name: canary, input: `${canary} ${crash}`, output: `not ${canary}`, data: [`${canary}.txt`] },
            // The reference fails on this one, and quotes it.
            { ...hidden, input: canary },
            { ...hidden, files: 'closed/*.in' },
          ],
        },
        {
          'reference.py': `${readFileSync(fixture('plain/doubles.py'))}# ${canary}\n`,
          [`${canary}.txt`]: canary,
          [`closed/${canary}.in`]: Buffer.from(`${canary} \xe9`, 'latin1'),
          [`closed/${canary}.out`]: canary,
        },
      );
      const program = fixture('plain/leaks-its-input.py');
      expect(JSON.stringify(await judge(suite, program))).toContain(canary);
      const warnings = [];
      const checked = await judge(suite, program, { reveal: false, onWarning: (warning) => warnings.push(warning) });
      expect(checked.results.submissions[0].tests.map(({ id }) => id)).toEqual([
        'open',
        'hidden-1',
        'hidden-2',
        'hidden-3',
      ]);
      const screen = renderCheck(screenIn(), checked, ({ result }) => result.id);
      const out = join(folderWith(), 'bundle');
      await pack(suite, out);
      const bundle = readFolder(out, { bytes: 1e6, files: 100 }).map(({ path, content }) => path + toText(content));
      expect(JSON.stringify([checked, screen, warnings, bundle])).not.toContain(canary);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 4, endOnFailure: true });
});

test('a hidden game shows neither its secret nor its dialogue', async () => {
  const suite = suiteWith({
    game: { name: 'mastermind' },
    tests: [{ secret: '1334' }, { secret: '6562', hidden: true }],
  });
  const { grade } = await judge(suite, fixture('mastermind/wins.py'), { reveal: false });
  expect(grade.tests[1]).toEqual({
    result: {
      id: 'hidden-1',
      verdict: 'protocol-violation',
      hidden: true,
      weight: 1,
      credit: 0,
      cpuMs: null,
      wallMs: null,
      memoryKb: null,
    },
    preview: {},
    outcome: {
      verdict: 'protocol-violation',
      credit: 0,
      usage: { cpuMs: null, wallMs: null, memoryKb: null },
      findings: [],
      evidence: {},
    },
  });
});
