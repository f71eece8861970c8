import { test, vi } from 'vitest';
import { judgeCase } from './cases.js';

test.for([
  'python-modules',
  'javascript-module',
  'c-strict',
  'c-broken',
  'c-open-brace',
  'cpp',
  'java',
  'java-classes',
  'java-broken',
])('calls in %s', (name, context) => judgeCase(context, name));

test.for(['python', 'javascript', 'c', 'java'])('calls in %s, on the portable runner', async (name, context) => {
  vi.stubEnv('AVAL_RUNNER', 'portable');
  context.onTestFinished(() => void vi.unstubAllEnvs());
  await judgeCase(context, name);
});
