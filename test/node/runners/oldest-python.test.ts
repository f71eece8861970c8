import { execFileSync } from 'node:child_process';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { packagePath } from '../../../src/node/files/package.js';
import { FIXTURES } from './harness.js';

test("aval's own Python files have no syntax or annotation that Python 3.8 refuses", () => {
  const files = globSync('src/**/*.py', { cwd: packagePath(), absolute: true });
  expect(files.length).toBeGreaterThan(20);
  expect(execFileSync('python3', [`${FIXTURES}/find_new_python.py`, ...files], { encoding: 'utf8' })).toBe('');
});
