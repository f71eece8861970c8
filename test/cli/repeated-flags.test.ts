import { expect, test } from 'vitest';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

test.each([
  ['grade a b --roster x --roster=y', "warning: '--roster y' replaces '--roster x'"],
  ['grade a b --policy x --no-policy', "'--no-policy' replaces '--policy x'"],
  ['grade a b --no-policy --policy x', "'--policy x' replaces '--no-policy'"],
  ['--locale en export canvas a b --out c --locale pt-BR', "'--locale pt-BR' substitui '--locale en'"],
  ['export canvas a b --out c --column x --column y', "'--column y' replaces '--column x'"],
  ['check a -j1 --jobs 2', "warning: '--jobs 2' replaces '--jobs 1'"],
  ['check absent --time 2s --time 2000ms --json --json --test a --test b', 'absent'],
])('aval %s', async (line, message) => {
  const { exitCode, stderr } = await aval(line.split(' '), { cwd: folderWith() });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});
