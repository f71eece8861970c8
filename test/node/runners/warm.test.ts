import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { completeLimits } from '../../../src/core/model/limits.js';
import type { NamedFile } from '../../../src/core/model/program.js';
import { fromCharCodes, toText } from '../../../src/core/text/bytes.js';
import { openSupervisedRunner } from '../../../src/node/runners/supervised/supervised-runner.js';
import { FIXTURES, fixture, NOTHING, PYTHON, resolvePython, textFile, useRunner } from './harness.js';

const python = process.env.AVAL_TEST_PYTHON ? resolvePython(process.env.AVAL_TEST_PYTHON) : PYTHON;
const subject = useRunner(() => openSupervisedRunner('sandbox', python, []));
const limits = completeLimits();

/** The second warm run is the one that uses kept bytecode. */
async function expectWarmAsCold(files: readonly NamedFile[], entry: string) {
  const box = await subject.box(files);
  const observe = async (warm: boolean) => {
    const request = { command: [python.path, entry, 'an argument', 'é'], limits, warm, collect: ['out.txt'] };
    const facts = await box.run(request, Buffer.from('um\r\ndois é\n'));
    const written = facts.files.map((file) => toText(file.content));
    return { ending: facts.ending, stdout: fromCharCodes(facts.stdout), stderr: toText(facts.stderr), written };
  };
  const cold = await observe(false);
  expect([await observe(true), await observe(true)]).toEqual([cold, cold]);
}

test.for(readdirSync(join(FIXTURES, 'warm')))('%s does the same warm as cold', async (name) => {
  if (name.endsWith('.py')) return expectWarmAsCold([fixture(name, 'warm')], name);
  const files = readdirSync(join(FIXTURES, 'warm', name)).map((inner) => fixture(`${name}/${inner}`, 'warm'));
  return expectWarmAsCold(files, `${name}/main.py`);
});

test.for([
  ['nothing', ''],
  ['a BOM and CRLF', '\xef\xbb\xbfprint("""a\r\nb""")\r\n'],
  ['a Latin-1 comment', '# a\xe7\xe3o\nprint(1)\n'],
  ['a declared encoding', '# coding: latin-1\nprint("\xe7")\n'],
  ['a NUL', 'print(1)\n\0print(2)\n'],
  ['no last newline', 'if 1:\n\tprint(1)\n  '],
  ['very deep nesting', `x = ${'('.repeat(5000)}`],
])('a source with %s does the same warm as cold', async ([, bytes = '']) => {
  await expectWarmAsCold([{ path: 'main.py', content: Buffer.from(bytes, 'latin1') }], './main.py');
});

test('each run is forked, from its own script, with its own random numbers', async () => {
  const box = await subject.box();
  const run = async (word: string) => {
    const source = `import random, sys\nprint('${word}', sys._getframe().f_back is not None, random.random())`;
    const request = { command: [python.path, 'main.py'], limits, warm: true, files: [textFile('main.py', source)] };
    return toText((await box.run(request, NOTHING)).stdout);
  };
  const outputs = [await run('one'), await run('one'), await run('two')];
  expect(outputs.map((output) => output.slice(0, 8))).toEqual(['one True', 'one True', 'two True']);
  expect(outputs[0]).not.toBe(outputs[1]);
});
