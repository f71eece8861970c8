import { expect, test } from 'vitest';
import { verify } from '../../src/index.js';
import { fixture } from '../support/judge.js';
import { suiteWith } from '../support/plain.js';

test('verify fails a generator that ignores its seed', async () => {
  const verifyWith = (generator: string) =>
    verify([
      suiteWith({
        generator: fixture(generator),
        reference: fixture('plain/echo.py'),
        tests: [{ generate: { count: 1 } }],
      }),
    ]);
  expect((await verifyWith('plain/generates.py')).ok).toBe(true);
  expect((await verifyWith('plain/prints-random.py')).suites[0].checks).toContainEqual(
    expect.objectContaining({ subject: 'generator', status: 'failed' }),
  );
});
