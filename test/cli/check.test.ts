import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { commandLine } from '../../src/cli/command-line.js';
import { chooseLocale } from '../../src/cli/terminal.js';
import { aval, ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { fixture } from '../support/judge.js';
import { suiteWith } from '../support/plain.js';

const FIT = readFileSync(`${ROOT}reference/fit/fit.py`);
const SPACES = readFileSync(`${ROOT}reference/fit/wrong-answer/spaces-after-commas.py`);
const until = (done: () => void) => vi.waitFor(done, { timeout: 60_000, interval: 50 });

test('a correct program is told that hidden tests remain', async () => {
  const { stdout, exitCode } = await aval(['check', 'fit'], {
    cwd: folderWith({ 'lab11.py': 'from solver import main\nmain()\n', 'solver.py': FIT, 'other.py': '(' }),
  });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^Encaixe 2D: lab11\.py \(Python\)/);
  expect(stdout).toContain('Passed 10 of 10 open tests.\n10 hidden tests were not run');
});

test.for([
  ['en', 'Only spaces differ', 'and 9 more alike'],
  ['pt-BR', 'apenas em espaços', 'e mais 9 do mesmo jeito'],
])('in %s, a failure fits one screen, with the command that runs it again', async ([locale, why, folded]) => {
  const { stdout, exitCode } = await aval(['check', 'fit', 'meu lab.py', '--locale', locale], {
    cwd: folderWith({ 'meu lab.py': SPACES }),
  });
  expect(exitCode).toBe(1);
  for (const text of [why, folded, '1,·2,·1,·1', "aval check fit 'meu lab.py' --test example-1"])
    expect(stdout).toContain(text);
  expect(stdout.split('\n').length).toBeLessThanOrEqual(24);
  expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(80);
  expect(stdout).not.toContain('\x1b');
});

test("a build error is shown once, and the suite's hint only on a failure", async () => {
  expect((await aval(['check', 'fit', fixture('plain/syntax-error.py')])).stdout.match(/SyntaxError/g)).toHaveLength(1);
  const suite = suiteWith({ tests: [{ input: '21', output: '42', hint: 'Double it.', 'hint.pt-BR': 'Dobre.' }] });
  expect((await aval(['check', suite, fixture('plain/echo.py')])).stdout).toContain('Double it.');
  expect((await aval(['check', suite, fixture('plain/echo.py'), '--locale=pt-BR'])).stdout).toContain('Dobre.');
  expect((await aval(['check', suite, fixture('plain/doubles.py')])).stdout).not.toContain('Double it.');
});

test('--json prints the results and nothing else', async () => {
  const { stdout } = await aval(['check', suiteWith({ points: 10 }), fixture('plain/doubles.py'), '--json', '--color']);
  expect(JSON.parse(stdout)).toMatchObject({
    format: 1,
    suite: { name: 'double' },
    counts: { ran: 1, reused: 0 },
    submissions: [
      {
        status: 'graded',
        rawScore: 10,
        adjustments: [],
        score: 10,
        maxScore: 10,
        tests: [{ id: 'one', verdict: 'accepted', hidden: false, weight: 1, credit: 1 }],
      },
    ],
  });
});

test.for([
  [['check', 'fit'], 'Did you mean "lab11.py.txt"?'],
  [['check', 'fit', 'lab1.py'], 'lab1.py: no such file'],
  [['check', 'fti', 'ok.py'], 'Did you mean "fit"?'],
  [['check', 'fit', 'ok.py', '--test', 'exemple-1'], 'Did you mean "example-1"?'],
  [['check', 'fit', 'ok.py', '--test', 'hidden-1'], '--hidden'],
  [['check', 'fit', 'ok.py', '--jobs', '0'], 'whole number'],
  [['check', 'fit', 'ok.py', '--wach', '--locale', 'pt-BR'], "opção desconhecida '--wach'"],
])('%j is a usage error, with advice and no stack trace', async ([args, advice]) => {
  const { exitCode, stderr, stdout } = await aval(args, { cwd: folderWith({ 'lab11.py.txt': FIT, 'ok.py': FIT }) });
  expect([exitCode, stdout]).toEqual([2, '']);
  expect(stderr).toContain(advice);
  expect(stderr).not.toMatch(/\n +at /);
});

test('with no Python it is a set-up error that says what to install', async () => {
  const { exitCode, stdout } = await aval(['check', 'fit', 'reference/fit/fit.py'], { env: { PATH: folderWith() } });
  expect(exitCode).toBe(3);
  expect(stdout).toMatch(/No working "python3".*Install it with/s);
});

test('says which limits the portable runner could not enforce', async () => {
  expect(
    (await aval(['check', suiteWith(), fixture('plain/doubles.py')], { env: { AVAL_RUNNER: 'portable' } })).stdout,
  ).toContain('cannot enforce the CPU time and memory limits');
});

describe('--input', () => {
  const files = {
    'legal.txt': '1\r\n. .\r\n1\r\nX\r\n',
    'illegal.txt': '1\n. Y\n1\nX\n',
    'five.txt': '5\n',
    'good.py': FIT,
    'bad.py': SPACES,
  };

  test('is compared with the reference, when the input is legal', async () => {
    const cwd = folderWith(files);
    expect(await aval(['check', 'fit', 'good.py', '--input', 'legal.txt'], { cwd })).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('2,2,2,2'),
    });
    expect((await aval(['check', 'fit', 'bad.py', '--input', 'legal.txt'], { cwd })).exitCode).toBe(1);
    expect((await aval(['check', 'fit', 'good.py', '--input', 'illegal.txt'], { cwd })).stdout).toContain(
      'breaks the rules',
    );
  });

  test("with no reference shows the output and gives no verdict, under the suite's limits", async () => {
    const run = (name: string) =>
      aval(['check', suiteWith({ limits: { output: '1KB' } }), fixture(`plain/${name}`), '--input', 'five.txt'], {
        cwd: folderWith(files),
      });
    expect(await run('doubles.py')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/\n10\n\nfinished.*no expected output/s),
    });
    expect(await run('floods.py')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('output limit') });
  });
});

describe.skipIf(process.platform === 'win32')('until Ctrl-C', () => {
  test('--watch checks again when the program is saved', async () => {
    const cwd = folderWith({ 'lab11.py': SPACES });
    const watching = aval(['check', 'fit', '--watch'], { cwd });
    let seen = '';
    watching.stdout.on('data', (chunk) => {
      seen += chunk;
    });
    try {
      await until(() => expect(seen).toContain('Passed 0 of 10'));
      writeFileSync(join(cwd, 'lab11.py'), FIT);
      await until(() => expect(seen).toContain('Passed 10 of 10'));
    } finally {
      watching.kill('SIGINT');
    }
    expect((await watching).exitCode).toBe(130);
  });

  test.for(['portable', ''])('an interrupt leaves no program and no temporary file (%s)', async (runner) => {
    const folder = folderWith();
    const [temporary, pidFile] = [join(folder, 'tmp'), join(folder, 'pid')];
    mkdirSync(temporary);
    const suite = suiteWith({ tests: [{ input: pidFile, output: '1' }] });
    const checking = aval(['check', suite, fixture('plain/ignores-sigterm.py'), '--isolation', 'none'], {
      env: { TMPDIR: temporary, AVAL_RUNNER: runner },
    });
    await until(() => expect(readFileSync(pidFile, 'utf8')).toMatch(/^\d+$/)).finally(() => checking.kill('SIGINT'));
    expect(await checking).toMatchObject({ exitCode: 130, stdout: '' });
    expect(readdirSync(temporary)).toEqual([]);
    await until(() => expect(() => process.kill(Number(readFileSync(pidFile, 'utf8')), 0)).toThrow());
  });
});

test('the language comes from the flag, or else from the system', () => {
  expect(chooseLocale([], { LANG: 'pt_BR.UTF-8' })).toBe('pt-BR');
  expect(chooseLocale([], { LC_ALL: 'C', LANG: 'pt_BR.UTF-8' })).toBe('en');
  expect(chooseLocale(['--locale=en'], { LANG: 'pt_BR.UTF-8' })).toBe('en');
});

test("a command to paste is quoted for the system's shell", () => {
  expect(commandLine(['aval', "it's $HOME", 'lição.py'], 'linux')).toBe("aval 'it'\\''s $HOME' lição.py");
  expect(commandLine(['aval', 'C:\\Área de Trabalho\\a.py', 'a\\b.py'], 'win32')).toBe(
    'aval "C:\\Área de Trabalho\\a.py" a\\b.py',
  );
});

test('a long id keeps its end, where it differs from the others', async () => {
  const tests = ['open', 'close'].map((end) => ({ name: `${'long-'.repeat(30)}${end}`, input: '', output: 'x' }));
  const cwd = folderWith({ 'suite.yaml': JSON.stringify({ tests }), 'lab.py': 'print("x")' });
  const { stdout } = await aval(['check', 'suite.yaml', 'lab.py'], { cwd });
  expect(stdout).toMatch(/….*long-open +accepted.*\n.*….*long-close +accepted/);
});
