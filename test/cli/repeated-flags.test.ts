import { expect, test } from 'vitest';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

test.each([
  ['grade a b --roster x --roster=y', "'--roster x' and '--roster y' cannot both apply"],
  ['grade a b --policy x --no-policy', "'--policy x' and '--no-policy'"],
  ['grade a b --no-policy --policy x', "'--no-policy' and '--policy x'"],
  ['--locale en export canvas a b --out c --locale pt-BR', "'--locale pt-BR' substitui '--locale en'"],
  ['export canvas a b --out c --column x --column y', "'--column x' and '--column y'"],
  ['check a -j1 --jobs 2', "warning: '--jobs 2' replaces '--jobs 1'"],
  ['check absent --time 2s --time 2000ms --json --json --test a --test b', 'absent'],
])('aval %s', async (line, message) => {
  const { exitCode, stderr } = await aval(line.split(' '), { cwd: folderWith() });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});
