import { checkDemand } from '../../../../src/core/kinds/rule/check.js';
import type { Demand } from '../../../../src/core/kinds/rule/model.js';
import { SUPPORT } from '../../../../src/node/files/package.js';
import { programOf, testWith } from '../../../support/plain.js';

type Files = Record<string, string>;

interface Setting {
  readonly entry?: string;
  readonly provide?: Files;
  /** The task of a test that a driver runs. */
  readonly task?: object;
}

/** What a rule says of some files, in short: `kept`, `broken 3 5`, `unreached 2` or `unsure lib.py:4`. */
export async function answer(demand: Demand, files: Files, { entry, provide = {}, task }: Setting = {}) {
  const [first = ''] = Object.keys(files);
  const provided = Object.entries(provide).map(([path, text]) => ({ path, content: Buffer.from(text) }));
  const program = await programOf(files, { entry: entry ?? first, provide: provided });
  const tests = [{ test: testWith(task && { task }), usesDriver: task !== undefined }];
  const { state, cause, places = [] } = await checkDemand(demand, { host: SUPPORT, program, tests });
  return [cause ?? state, ...places.map(({ file, line }) => (file === first ? line : `${file}:${line}`))].join(' ');
}

/** A file's name and its text. Java code that has no class is put in one, on its first line. */
export function fileOf(extension: string, code: string): Files {
  if (extension !== 'java') return { [`main.${extension}`]: code };
  return { 'Main.java': /\bclass Main\b/.test(code) ? code : `import java.util.*; class Main { ${code} }` };
}
