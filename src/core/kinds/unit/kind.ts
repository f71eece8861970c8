import { compileError } from '../../judge/build-log.js';
import { sayByKind } from '../../messages/catalogue.js';
import type { Finding } from '../../model/finding.js';
import type { Test } from '../../model/test.js';
import { once } from '../../once.js';
import { sha256 } from '../../text/sha256.js';
import type { Driver, TestKind } from '../kind.js';
import { driverFor } from './driver.js';
import { unitFormat } from './format.js';
import { judgeCase } from './judge.js';
import { listCases } from './list-cases.js';
import { unitMessages } from './messages.js';
import { testFileOf, type UnitFinding, UnitFindingSchema, type UnitTask, UnitTaskSchema } from './model.js';
import { runDriver } from './report.js';
import { uploadRulesFor } from './upload-rules.js';

/** Each test is one case of a test framework, run in a process of its own. */
export const unit: TestKind<UnitTask> = {
  name: 'unit',
  taskSchema: UnitTaskSchema,
  findingSchema: UnitFindingSchema,
  format: unitFormat,
  uploadRules: uploadRulesFor,
  listTests: listCases,
  drivers(host, student, all) {
    const byFile = new Map<string, { task: UnitTask; tests: Test[] }>();
    for (const test of all) {
      const { path, content } = testFileOf(test.task);
      once(byFile, `${sha256(content)} ${path}`, () => ({ task: test.task, tests: [] })).tests.push(test);
    }
    return Promise.all(
      [...byFile.values()].map(async ({ task, tests }): Promise<Driver> => {
        const program = await driverFor(host, student, task);
        return { program, tests, whenBuildFails: async (log) => compileError(log, program) };
      }),
    );
  },
  run: async ({ host, box, request, program }, test) =>
    judgeCase(await runDriver(host, box, request, test.task), program, test),
  identify: ({ task }) => task,
  programs: ({ file }) => [file],
  sayFinding: (finding, locale) => (isUnitFinding(finding) ? sayByKind(unitMessages[locale], finding) : undefined),
  nameMistake({ findings: [first] }) {
    if (first?.kind === 'assertion-failed' && first.line) return `Fails line ${first.line.line} of ${first.line.file}`;
    return first?.kind === 'framework-changed' ? 'Changes the test framework' : undefined;
  },
};

function isUnitFinding(finding: Finding): finding is UnitFinding {
  return finding.kind in unitMessages.en;
}
