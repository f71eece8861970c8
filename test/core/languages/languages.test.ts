import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { findTool, installCommand } from '../../../src/node/toolchain.js';
import { folderWith } from '../../support/folder.js';
import { fixture, judge } from '../../support/judge.js';
import { needsPrograms } from '../../support/needs.js';
import { suiteWith } from '../../support/plain.js';

const program = (name: string) => fixture(`languages/${name}`);
const verdictOf = async (name: string, settings = {}) => (await judge(suiteWith(settings), program(name))).verdicts[0];

test.for([
  ['uses-sqrt.c', 'gcc'],
  ['doubles.cpp', 'g++'],
  ['reads-dev-stdin.js', 'node'],
  ['s001.java', 'javac'],
  ['untidy-c', 'gcc'],
  ['untidy-java', 'javac'],
  ['UPPER.C', 'gcc'],
])('%s builds and runs, under a small memory limit', async ([name, tool], context) => {
  needsPrograms(context, tool);
  expect(await verdictOf(name, { limits: { memory: '64MB' } })).toBe('accepted');
});

test("a suite's flags replace ours", async (context) => {
  needsPrograms(context, 'gcc');
  expect(
    await verdictOf('fails-when-optimised.c', { languages: { c: { flags: ['-ansi', '-Wall', '-Werror'] } } }),
  ).toBe('accepted');
  expect(await verdictOf('fails-when-optimised.c', { languages: { c: { flags: ['-O2', '-Werror'] } } })).toBe(
    'compile-error',
  );
});

test("a mistyped flag is the suite's fault, not a student's zero", async (context) => {
  needsPrograms(context, 'gcc');
  expect(await verdictOf('uses-sqrt.c', { languages: { c: { flags: ['-Wal'] } } })).toBe('judge-error');
  expect(await verdictOf('does-not-build.c')).toBe('compile-error');
});

test('a suite can define a language', async (context) => {
  needsPrograms(context, 'sh', 'cp');
  expect(
    await verdictOf('doubles.sh', {
      languages: { shell: { extensions: '.sh', build: 'cp {entry} built', run: 'sh built' } },
    }),
  ).toBe('accepted');
});

test('a missing tool is a judge error that names it', async () => {
  const { grade } = await judge(
    suiteWith({ languages: { shell: { extensions: '.sh', run: 'no-such-shell {entry}' } } }),
    program('doubles.sh'),
  );
  expect(grade.result).toMatchObject({
    status: 'judge-error',
    score: null,
    reason: { kind: 'missing-tool', tool: 'no-such-shell' },
  });
});

test.for([
  ['a BOM', (text: string) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16 and CRLF', (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['Windows-1252', (text: string) => Buffer.from(text, 'latin1')],
  [
    'Latin-1 that it declares',
    (text: string) => Buffer.from(`#!/usr/bin/python3\r\n# -*- coding: latin-1 -*-\r\n${text}`, 'latin1'),
  ],
])('a source saved with %s, under a name with spaces and accents, runs as a clean one', async ([, save]) => {
  const folder = folderWith({ 'área de trabalho/-lição 1.py': save(readFileSync(program('greets.py'), 'utf8')) });
  const { verdicts } = await judge(
    suiteWith({ tests: [{ input: '', output: 'ação' }] }),
    join(folder, 'área de trabalho/-lição 1.py'),
  );
  expect(verdicts).toEqual(['accepted']);
});

describe.skipIf(process.platform === 'win32')('finding Python', () => {
  async function findAmong(context, commands: Record<string, string>, platform = 'linux') {
    const real = (await findTool('python3')).path;
    const folder = folderWith(
      Object.fromEntries(
        Object.entries(commands).map(([name, source]) => [`meus programas/${name}`, readFileSync(program(source))]),
      ),
    );
    for (const name of Object.keys(commands)) chmodSync(join(folder, 'meus programas', name), 0o755);
    vi.stubEnv('PATH', [join(folder, 'meus programas')].join(delimiter));
    vi.stubEnv('REAL_PYTHON', real);
    context.onTestFinished(() => void vi.unstubAllEnvs());
    return { real, found: (await findTool('python3', { platform }))?.path };
  }

  test('a shim is resolved to the real interpreter', async (context) => {
    const { real, found } = await findAmong(context, { python3: 'shim' });
    expect(found).toBe(real);
  });

  test('a stub is no interpreter', async (context) => {
    expect((await findAmong(context, { python3: 'stub-python' })).found).toBeUndefined();
    expect(installCommand('python3', 'win32')).toMatch(/^winget install/);
  });

  test("on Windows, py is found behind the store's stubs", async (context) => {
    const { real, found } = await findAmong(
      context,
      { python: 'stub-python', python3: 'stub-python', py: 'shim' },
      'win32',
    );
    expect(found).toBe(real);
  });
});

describe("a course's library under provide", () => {
  const kinds = [
    { input: '21', output: '42' },
    { call: 'twice(4)', returns: 8 },
  ];

  test.for([
    ['lab.c', 'gcc', 'course.h'],
    ['lab.cpp', 'g++', 'include/course.h'],
  ])('%s includes its header in angle brackets', async ([name = '', tool = '', header = ''], context) => {
    needsPrograms(context, tool);
    const suite = suiteWith({ provide: [header.split('/')[0]], tests: kinds }, { [header]: '#define FACTOR 2\n' });
    const main = 'int main(void) { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }';
    const upload = folderWith({
      [name]: `#include <stdio.h>\n#include <course.h>\nint twice(int n) { return FACTOR * n; }\n${main}\n`,
      'stdio.h': '#error a standard header was replaced\n',
    });
    expect((await judge(suite, upload)).verdicts).toEqual(['accepted', 'accepted']);
  });

  test('Java finds its jar', async (context) => {
    needsPrograms(context, 'javac', 'jar');
    const cwd = folderWith({ 'Course.java': 'public class Course { public static int factor() { return 2; } }' });
    execFileSync('javac', ['Course.java'], { cwd });
    execFileSync('jar', ['cf', 'course.jar', 'Course.class'], { cwd });
    const jar = readFileSync(join(cwd, 'course.jar'));
    const upload = folderWith({
      'Lab.java': `public class Lab {
        static int twice(int n) { return Course.factor() * n; }
        public static void main(String[] a) { System.out.println(twice(new java.util.Scanner(System.in).nextInt())); }
      }`,
    });
    const suite = suiteWith({ provide: ['course.jar'], tests: kinds }, { 'course.jar': jar });
    expect((await judge(suite, upload)).verdicts).toEqual(['accepted', 'accepted']);
  });
});
