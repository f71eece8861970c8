/** The core with a host that has no files and no processes. `browser.test.ts` runs this in a browser. */

import { sayFindings } from '../../src/core/describe.js';
import { gradeSubmission } from '../../src/core/grade-submission.js';
import { DEFAULT_TASK } from '../../src/core/kinds/plain/task.js';
import { LANGUAGES } from '../../src/core/languages/table.js';
import { completeLimits } from '../../src/core/model/limits.js';
import { JobSlots } from '../../src/core/run/slots.js';
import { NO_BYTES, toBytes, toLatin1, toText } from '../../src/core/text/bytes.js';

/** Runs JavaScript in this page. A program reads the variable `input`, and has `console.log` and `require`. */
function openBox({ files }) {
  return {
    async run({ command }, input) {
      let stdout = '';
      const console = {
        log(value) {
          stdout += `${value}\n`;
        },
      };
      const require = (path: string) => {
        const exports = {};
        const { content } = files.find((file) => file.path === path.replace('./', ''));
        new Function('input', 'console', 'require', 'exports', toText(content))(
          toText(input),
          console,
          require,
          exports,
        );
        return exports;
      };
      if (!command.includes('--check')) require(command.at(-1));
      const usage = { cpuMs: null, wallMs: 1, memoryKb: null };
      return { ending: { kind: 'exit', status: 0 }, usage, stdout: toBytes(stdout), stderr: NO_BYTES, files: [] };
    },
    close: async () => {},
  };
}

/** `support` has the grammars, in base64. `tests` are pairs of an input and its expected output. */
export async function gradeInMemory({ support, files, tests, decisions }) {
  const host = {
    runner: { isolation: 'none', supervised: false, open: async (spec) => openBox(spec) },
    slots: new JobSlots(1),
    warm: false,
    platform: 'browser',
    cache: { get: () => undefined, set() {} },
    findTool: async (name) => ({ path: name, version: '1', paths: [] }),
    supportFile: (name) => toLatin1(atob(support[name])),
  };
  const settings = {
    hidden: false,
    weight: 1,
    limits: completeLimits(),
    args: [],
    data: [],
    outputFiles: [],
    task: DEFAULT_TASK,
  };
  const suite = {
    languages: LANGUAGES,
    points: 10,
    groups: [],
    parts: [],
    tests: tests.map(([input, expected]) => ({
      ...settings,
      id: input,
      input: toBytes(input),
      expected: toBytes(expected),
    })),
  };
  const upload = { id: 's001', files: Object.entries(files).map(([path, text]) => ({ path, content: toBytes(text) })) };

  let outcomes = [];
  const reused = [];
  const save = async (all, count) => {
    outcomes = all;
    reused.push(count);
  };
  const store = { open: async () => ({ outcomes, save }) };
  await gradeSubmission(host, suite, upload, decisions, { store });
  const grade = await gradeSubmission(host, suite, upload, decisions, { store });
  return {
    result: grade.result,
    reused,
    explanations: grade.tests.flatMap(({ outcome }) => sayFindings(outcome, 'pt-BR')),
  };
}
