/** Turns the entry for a test file into one test for each case, by running the whole file on the reference. */
import * as z from 'zod';
import { cached, type Host } from '../../host.js';
import { describeEnding } from '../../judge/evaluator.js';
import { InputError, JudgeError } from '../../messages/errors.js';
import { TOOL_LIMITS } from '../../model/limits.js';
import type { Program } from '../../model/program.js';
import { boolean, string } from '../../model/schema.js';
import type { SuiteDraft } from '../../model/suite.js';
import type { TestDraft } from '../../model/test.js';
import { identify, withAuthorBox } from '../../run/author-programs.js';
import { runRequest } from '../../run/build.js';
import { toBytes, toText } from '../../text/bytes.js';
import { listed } from '../../text/listed.js';
import { suggest } from '../../text/suggest.js';
import { visible, visibleLines } from '../../text/visible.js';
import { sameText } from '../../upload/files.js';
import { expectedStudentPath } from '../../upload/names.js';
import type { Listing } from '../kind.js';
import { driverFor } from './driver.js';
import { caseId } from './format.js';
import { isUnitTask, testFileOf, type UnitTask } from './model.js';
import { type CaseEvent, runDriver } from './report.js';

type Entry = TestDraft & { readonly task: UnitTask };

const CasesSchema = z.array(z.object({ name: string, skipped: boolean }));

export async function listCases({ host, suite, warn }: Listing, entry: Entry): Promise<TestDraft[]> {
  const { file, case: only } = entry.task;
  refuseLeaks(suite, entry);
  const module = file.language.id === 'java' ? undefined : expectedStudentPath(file.entry, suite);
  const task = { ...entry.task, ...(module !== undefined && { module }) };
  // A bundle has no reference, and each of its entries names a case.
  if (!host || !suite.reference) return [{ ...entry, task }];

  const cases = await casesOf(host, suite.reference, { ...entry, task });
  const names = cases.filter(({ skipped }) => !skipped).map(({ name }) => name);
  if (only !== undefined) {
    if (names.includes(only)) return [{ ...entry, task }];
    const near = suggest(only, names);
    const advice = near ? `Did you mean "${near}"?` : `Its cases are ${listed(names)}`;
    throw new InputError(visible(`${file.entry}: no case called "${only}" runs on the reference. ${advice}`));
  }
  if (names.length === 0) throw new InputError(visible(`${file.entry}: no case of this file runs on the reference`));
  const skipped = cases.filter((each) => each.skipped).map(({ name }) => name);
  if (skipped.length > 0)
    warn(
      visible(
        `${file.entry}: left out, because they are skipped or expected to fail on the reference: ${listed(skipped)}`,
      ),
    );
  return names.map((name) => ({ ...entry, id: caseId(entry.id, name), task: { ...task, case: name } }));
}

/** A program can read every file in its box. So a hidden file must not be where an open test or a student gets it. */
function refuseLeaks(suite: SuiteDraft, { hidden, task }: Entry): void {
  if (!hidden) return;
  const open = suite.tests.filter((test) => !test.hidden);
  const places = {
    'an open test': open.flatMap((test) => (isUnitTask(test.task) ? [testFileOf(test.task)] : [])),
    'the "data" of an open test': open.flatMap(({ data }) => data),
    '"provide"': [suite, ...(suite.perLanguage?.values() ?? [])].flatMap(({ provide }) => provide),
    '"starter"': suite.starter,
  };
  const test = testFileOf(task);
  for (const [place, files] of Object.entries(places)) {
    if (files.some((file) => file.content.length < 2 * test.content.length + 4 && sameText(file, test)))
      throw new InputError(
        visible(
          `${test.path}: this file is hidden, but students get it through ${place}. Keep the hidden cases in a file of their own`,
        ),
      );
  }
}

async function casesOf(host: Host, reference: Program, { task, data }: Entry): Promise<z.output<typeof CasesSchema>> {
  const whole = { ...task, case: undefined };
  const program = { ...(await driverFor(host, reference, whole)), name: `${task.file.entry} with ${reference.name}` };
  const [stored] = await cached(host, ['cases', await identify(host, program), data], async () => {
    const { facts, events } = await host.slots.share(() =>
      withAuthorBox(host, program, (box, executable) =>
        runDriver(host, box, { ...runRequest(executable, TOOL_LIMITS), files: data }, whole),
      ),
    );
    const fault = (text: string): JudgeError =>
      new JudgeError(visibleLines(`the cases cannot be listed: ${program.name} ${text}`).join('\n'));
    if (!events) throw fault(`gave no result. It ${describeEnding(facts)}`);
    const outside = events.find((event) => event.case === null && event.status !== 'skipped');
    if (outside) throw fault(describeEvent(outside));
    const names = new Set(events.flatMap((event) => event.case ?? []));
    const skipped = new Set(
      events.flatMap((event) => (event.status === 'skipped' ? (event.case ?? event.message) : [])),
    );
    const cases = [...new Set([...names, ...skipped])].map((name) => ({ name, skipped: skipped.has(name) }));
    return [{ path: 'cases', content: toBytes(JSON.stringify(cases)) }];
  });
  return CasesSchema.parse(JSON.parse(toText(stored?.content ?? toBytes('[]'))));
}

function describeEvent({ status, type = 'Error', message, frames = [] }: CaseEvent): string {
  if (status === 'tampered') return `replaces ${message}, which is a part of the framework`;
  const place = frames[0] ? ` at ${frames[0].file}:${frames[0].line}` : '';
  const isImport = /^(No module named|Cannot find module)/.test(message);
  const advice = isImport
    ? `\nIf that is the student's file, name it with "entry". If the suite has it, list it under "provide".`
    : '';
  return `stops${place} with\n${type}: ${message}${advice}`;
}
