import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { aval } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { hasIsolation } from '../support/judge.js';
import { needs } from '../support/needs.js';

const TRY_TO_READ = `try:
    open(input()).read()
    print("readable")
except OSError:
    print("hidden")
`;

test('grade hides the suite, the submissions and the output folder inside a folder that the sandbox shows', async (context) => {
  needs(context, await hasIsolation('sandbox'), 'the sandbox');
  // The sandbox shows the whole virtualenv of the Python in use.
  const venv = join(folderWith(), 'venv');
  await execa('python3', ['-m', 'venv', '--without-pip', venv]);
  const tests = [
    // This one shows that the others would be readable if grade did not hide them.
    { name: 'other-file', input: join(venv, 'other/note.txt'), output: 'readable' },
    { name: 'suite', input: join(venv, 'lab/suite.yaml'), output: 'hidden' },
    { name: 'submissions', input: join(venv, 'class/s001.py'), output: 'hidden' },
    { name: 'output-folder', input: join(venv, 'out/note.txt'), output: 'hidden' },
  ];
  writeFiles(venv, {
    'other/note.txt': 'a note\n',
    'lab/suite.yaml': JSON.stringify({ tests }),
    'class/s001.py': TRY_TO_READ,
    'out/note.txt': 'a note\n',
  });

  const { stdout, stderr, exitCode } = await aval(['grade', 'lab', 'class', '--out', 'out', '--json'], {
    cwd: venv,
    env: { PATH: `${join(venv, 'bin')}${delimiter}${process.env.PATH}` },
  });
  expect(exitCode, String(stderr)).toBe(0);
  expect(JSON.parse(String(stdout)).submissions[0].tests).toMatchObject(
    tests.map(({ name }) => ({ id: name, verdict: 'accepted' })),
  );
});
