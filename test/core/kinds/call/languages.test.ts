import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture, judge } from '../../../support/judge.js';
import { judgeCase } from './cases.js';

test.for(['python', 'javascript', 'c'])('calls in %s', (name, context) => judgeCase(context, name));

const SHORTCUTS = fixture('calls/shortcuts');

test.for(readdirSync(SHORTCUTS).filter((name) => name !== 'suite.yaml'))('%s earns nothing', async (name) => {
  const { result } = (await judge(SHORTCUTS, `${SHORTCUTS}/${name}`)).grade;
  expect(result).toMatchObject({ status: 'graded', score: 0 });
});
