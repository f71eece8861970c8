import { join } from 'node:path';
import { judgePlain } from '../../src/core/kinds/plain/judge.js';
import { DEFAULT_TASK, type PlainTask } from '../../src/core/kinds/plain/task.js';
import { LANGUAGES } from '../../src/core/languages/table.js';
import type { TextComparison } from '../../src/core/model/comparison.js';
import { completeLimits } from '../../src/core/model/limits.js';
import type { UploadRules } from '../../src/core/model/suite.js';
import { NO_BYTES } from '../../src/core/text/bytes.js';
import { assembleProgram } from '../../src/core/upload/assemble.js';
import { chooseProgram } from '../../src/core/upload/choose-program.js';
import { SUPPORT } from '../../src/node/files/package.js';
import { readUpload } from '../../src/node/uploads/read-upload.js';
import { folderWith } from './folder.js';

export const LINES: TextComparison = { mode: 'lines', ignoreCase: false };

/** A plain test with no input, and with these fields changed. */
export function testWith(fields = {}) {
  const empty = { args: [], data: [], input: NO_BYTES, expected: NO_BYTES, outputFiles: [] };
  return { id: 'test', hidden: false, weight: 1, limits: completeLimits(), ...empty, task: DEFAULT_TASK, ...fields };
}

/** The program that these files make, with no repairs. */
export function programOf(files: Record<string, string | Uint8Array>, rules: Partial<UploadRules> = {}) {
  const named = Object.entries(files).map(([path, content]) => ({ path, content: Buffer.from(content) }));
  return assembleProgram(SUPPORT, 'program', named, { languages: LANGUAGES, ...rules });
}

/** The program that `aval check` finds at a path. */
export async function programAt(path: string, rules: UploadRules = { languages: LANGUAGES }) {
  return (await chooseProgram(SUPPORT, rules, await readUpload(path, rules))).program;
}

/** Judges an output as if a program had printed it. */
export function judgeOutput(
  expected: string | Buffer,
  actual: string | Buffer,
  compare: TextComparison = LINES,
  view: PlainTask['view'] = 'text',
) {
  const nothing = Buffer.alloc(0);
  return judgePlain({
    program: { name: 'main.py', language: LANGUAGES[0], entry: 'main.py', files: [] },
    test: testWith({ expected: Buffer.from(expected), task: { kind: 'plain', compare, view } }),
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
