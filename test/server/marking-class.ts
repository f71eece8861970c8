import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { grade } from '../../src/workflows/grade.js';
import { AVAL } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';

const PROGRAM = 'x = int(input())\n# <img src=x onerror=alert(1)>\nprint(x * 2)\n';

/** The test is worth 7 points. s004 fails it, and s005 hands in nothing. */
const FILES = {
  'lab/suite.yaml': JSON.stringify({
    points: 10,
    tests: [{ input: '2', output: '4' }],
    rubric: [
      { id: 'names', title: 'Clear names', points: 1 },
      { id: 'design', title: 'Design', points: 2, levels: { 0: 'One block', 2: 'Well divided' } },
    ],
  }),
  'roster.csv': `id,name\n${['One', 'Two', 'Three', 'Four', 'Five'].map((name, at) => `s00${at + 1},Pupil ${name}\n`).join('')}`,
  'class/s001/main.py': `import twice\n${PROGRAM}`,
  'class/s001/twice.py': 'FACTOR = 2\n',
  'class/s002.py': PROGRAM,
  'class/s003.py': `${PROGRAM}# end\n`,
  'class/s004/s004_lab.py': 'print(1 // 0)\n',
};

export function gradeIn(root: string) {
  const options = { out: join(root, 'out'), roster: join(root, 'roster.csv'), isolation: 'auto' };
  return grade(join(root, 'lab'), [join(root, 'class')], options);
}

/** Grades the class once. The result gives each test its own copy, with the report in `out`. */
export function gradedClass() {
  let original: string;
  beforeAll(async () => {
    original = realpathSync(mkdtempSync(join(tmpdir(), 'aval-test-')));
    writeFiles(original, FILES);
    await gradeIn(original);
  });
  afterAll(() => rmSync(original, { recursive: true, force: true }));
  return (files = {}) => {
    const root = folderWith(files);
    cpSync(original, root, { recursive: true });
    return root;
  };
}

/** Starts the built command, and waits for its address. */
export async function startMark(root: string, ...args: string[]) {
  const child = execa(process.execPath, [AVAL, 'mark', 'out', ...args], { cwd: root, reject: false, stdin: 'ignore' });
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return child;
  };
  onTestFinished(async () => void (await stop('SIGKILL')));
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', (text) => /http\S+/.test(text) && resolve(/http\S+/.exec(text)[0]));
    child.then(({ stderr }) => reject(new Error(stderr)));
  });
  return { url, stop };
}

export function post(url: string, change: unknown) {
  const headers = { 'Content-Type': 'application/json' };
  return fetch(`${url}changes`, { method: 'POST', headers, body: JSON.stringify(change) });
}

export async function update(url: string) {
  return (await fetch(`${url}update`)).json();
}

/** The part of a change that names a student and their current files. */
export async function target(url: string, student: string) {
  return { student, files: (await update(url)).class.works.find(({ ids }) => ids.includes(student)).files };
}
