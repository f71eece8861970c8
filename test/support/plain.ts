import { join } from 'node:path';
import { judgePlain } from '../../src/core/kinds/plain/judge.js';
import { LANGUAGES } from '../../src/core/languages/table.js';
import { completeLimits } from '../../src/core/model/limits.js';
import type { TextComparison, View } from '../../src/core/model/suite.js';
import { folderWith } from './folder.js';

export const LINES: TextComparison = { mode: 'lines', ignoreCase: false };

/** Judges an output as if a program had printed it. */
export function judgeOutput(
  expected: string | Buffer,
  actual: string | Buffer,
  compare: TextComparison = LINES,
  view: View = 'text',
) {
  const nothing = Buffer.alloc(0);
  return judgePlain({
    program: { name: 'main.py', language: LANGUAGES[0], entry: 'main.py', files: [] },
    task: { kind: 'plain', input: nothing, expected: Buffer.from(expected), outputFiles: [], compare, view },
    limits: completeLimits(),
    facts: {
      ending: { kind: 'exit', status: 0 },
      usage: { cpuMs: 1, wallMs: 1, memoryKb: 1 },
      stdout: Buffer.from(actual),
      stderr: nothing,
      files: [],
    },
  });
}

/** A suite file in a temporary folder. By default it has one test: 21 doubled is 42. */
export function suiteWith(settings: object = {}, files: Record<string, string | Uint8Array> = {}) {
  const suite = JSON.stringify(
    { name: 'double', tests: [{ name: 'one', input: '21', output: '42' }], ...settings },
    null,
    1,
  );
  return join(folderWith({ 'suite.yaml': suite, ...files }), 'suite.yaml');
}
