import { expect, test } from 'vitest';
import { grade } from '../../src/workflows/grade.js';
import { folderWith } from '../support/folder.js';
import { fixture } from '../support/judge.js';
import { pageOf, textOf } from './html/sample-class.js';

test("the board's turns count guesses, and a line after the game has none", async () => {
  const turns = {
    'output-after-end': ['1', '', ''],
    'wins-silently': ['1', ''],
    'wins-then-crashes': ['1'],
    'false-claim': ['1', '2'],
    'guesses-and-exits': ['1', '2'],
    'guess-limit': Array.from({ length: 12 }, (_, at) => String(at + 1)),
  };
  const out = folderWith();
  const programs = Object.keys(turns).map((name) => fixture(`mastermind/${name}.py`));
  await grade(fixture('mastermind/strict.yaml'), programs, { out, isolation: 'auto' });
  const turnsOf = (id: string) => {
    const [, rows = ''] = pageOf(out, id).match(/<table class="board">.*?<tbody>(.*?)<\/tbody>/s) ?? [];
    return [...rows.matchAll(/<th scope="row">(.*?)<\/th>/g)].map(([, turn]) => turn);
  };
  expect(Object.fromEntries(Object.keys(turns).map((id) => [id, turnsOf(id)]))).toEqual(turns);
  expect(textOf(out, 'false-claim')).toContain('0 of 1');
});
