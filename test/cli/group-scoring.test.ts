import { expect, test } from 'vitest';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

/** A testlib checker. The input says what it does: accept, give half the credit, or fail as a judge. */
const CHECKER = `import sys
action = open(sys.argv[1]).read().strip()
if action == "half":
    print("points 0.5", file=sys.stderr)
sys.exit({"accept": 0, "half": 7, "fail": 3}[action])
`;

async function gradeOne(suite: string) {
  const cwd = folderWith({
    'lab/suite.yaml': `compare: { checker: checker.py, protocol: testlib }\n${suite}`,
    'lab/checker.py': CHECKER,
    'class/s001.py': 'print("x")\n',
  });
  const { stdout, exitCode } = await aval(['grade', 'lab', 'class', '--isolation', 'auto', '--json'], { cwd });
  return { exitCode, submission: JSON.parse(String(stdout)).submissions[0] };
}

test('partial credit on one test gives an all-or-nothing group 0', async () => {
  const { submission } = await gradeOne(`
groups:
  together: { scoring: all-or-nothing }
tests:
  - { input: accept, output: x, group: together }
  - { input: half, output: x, group: together }
  - { input: half, output: x, weight: 2 }
`);
  expect(submission).toMatchObject({
    score: 25,
    tests: [
      { verdict: 'accepted', credit: 0 },
      { verdict: 'partial', credit: 0 },
      { verdict: 'partial', credit: 0.5 },
    ],
  });
});

const judgeErrorInSamples = (mainGroup: string) => `
groups:
  samples: { scoring: sum }
  main: ${mainGroup}
tests:
  - { input: fail, output: x, group: samples, weight: 0 }
  - { input: accept, output: x, group: main }
`;

test('a judge error on a test of weight 0 withholds the score when its group is required', async () => {
  expect(await gradeOne(judgeErrorInSamples('{ requires: samples }'))).toMatchObject({
    exitCode: 3,
    submission: { status: 'judge-error', rawScore: null, score: null },
  });
});

test('the same judge error leaves the score when no group requires it', async () => {
  const { submission } = await gradeOne(judgeErrorInSamples('{ scoring: sum }'));
  expect(submission).toMatchObject({ score: 100, tests: [{ verdict: 'judge-error' }, { verdict: 'accepted' }] });
});
