import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { folderWith } from '../support/folder.js';
import { fixture } from '../support/judge.js';
import { suiteWith } from '../support/plain.js';

async function warningsOf(reference: string, settings = {}) {
  const warnings = [];
  const options = { isolation: 'auto', out: join(folderWith(), 'out'), onWarning: (warning) => warnings.push(warning) };
  await grade(suiteWith({ reference: fixture(reference), ...settings }), [fixture('plain/doubles.py')], options);
  return warnings.join('\n');
}

test('grade warns when the reference fails a test of its own suite', async () => {
  expect(await warningsOf('plain/doubles.py')).toBe('');
  expect(await warningsOf('plain/echo.py')).toContain('its own reference fails 1 test, such as one (wrong answer)');
  expect(await warningsOf('mastermind/early-exit.py', { tests: [{ input: '1' }] })).toContain(
    'an empty program gets full marks',
  );
  await expect(warningsOf('plain/syntax-error.py')).rejects.toThrow('does not build, so the suite is at fault');
});
