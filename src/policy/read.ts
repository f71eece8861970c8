/**
 * Reads a policy: the instructor's decisions about grades, in one file or several. Every grading reads the files again,
 * and no stored outcome depends on them.
 */
import { dirname, resolve } from 'node:path';
import type { DateTime } from 'luxon';
import { field, isWritten, type Place, quote, type Stated } from '../core/format/stated.js';
import { InputError } from '../core/messages/errors.js';
import type { Decisions, TestPolicy } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { unitsOf } from '../core/model/test.js';
import { once } from '../core/once.js';
import { suggest } from '../core/text/suggest.js';
import type { IntakeOptions } from '../lms/intake.js';
import type { FileChoice } from '../lms/submission.js';
import { readTime, type TypedTime } from '../lms/time.js';
import { statOf } from '../node/files/read.js';
import type { Problem } from '../node/yaml/problems.js';
import { readYaml, throwProblems } from '../node/yaml/read.js';
import { agreed, type Placed } from './merge.js';
import { type Period, POLICY_FORMAT, type PolicyFields, readPeriod, type StudentFields } from './schema.js';
import { assignEntries, type ClassMember, namesOf, namesOfTeam, overridesIn, type StudentPolicy } from './students.js';

export interface Policy {
  /** The last moment that is on time, in the policy's zone. */
  readonly deadline?: DateTime;
  readonly grace?: Period;
  readonly penalty?: Decisions['penalty'];
  readonly tests: ReadonlyMap<string, TestPolicy>;
  /** By the submission's id. */
  readonly students: ReadonlyMap<string, StudentPolicy>;
}

/** A policy whose students have not been looked up yet. The class is read later, because it needs `useFiles`. */
export interface PolicyDraft {
  readonly warnings: readonly string[];
  readonly useFiles: IntakeOptions['useFiles'];
  /** Throws unless each entry names exactly one student, and the entries for one student agree. */
  forClass(members: readonly ClassMember[]): Policy;
}

type PolicyFile = Stated<PolicyFields>;

type PolicySuite = Pick<SuiteDraft, 'tests' | 'groups' | 'points'>;

export const NO_POLICY: Policy = { tests: new Map(), students: new Map() };

export function readPolicy(paths: readonly string[], suite: PolicySuite): PolicyDraft {
  const problems: Problem[] = [];
  const files = [...new Map(paths.map((path) => [resolve(path), path])).values()].map((path) => {
    const earlierProblems = problems.length;
    const file = readYaml(path, POLICY_FORMAT, problems);
    if (Object.keys(file.value).length === 0 && problems.length === earlierProblems) {
      const advice = paths.length > 1 ? 'Leave it out' : 'To grade without one, say --no-policy';
      throw new InputError(`${path}: this policy is empty. ${advice}`);
    }
    return { ...file, folder: dirname(path) };
  });
  const lateness = readLateness(files);
  const tests = readTestPolicies(files, suite);
  const entries = files.flatMap((file) =>
    Object.entries(file.value.students ?? {}).map(([name, fields]) => {
      const student = { ...file, value: fields, place: file.place.at('students', name) };
      checkOverride(student, suite.points);
      const value = { ...fields, ...readTimes(student, files, lateness.deadline), use: readChoice(student) };
      return { name: name.normalize('NFC'), value, place: student.place };
    }),
  );
  throwProblems(problems);
  const choices = entries.filter(({ value }) => value.use);
  return {
    warnings: [...files.flatMap(({ warnings }) => warnings), ...sharedFolderWarnings(tests, suite)],
    useFiles: {
      get: (id, key, team) =>
        choices.find(({ name }) => [...namesOf(id, key), ...namesOfTeam(team)].includes(name))?.value.use,
    },
    forClass(members) {
      const students = assignEntries(entries, members);
      throwProblems(problems);
      return { ...lateness, tests, students };
    },
  };
}

function readLateness(files: readonly PolicyFile[]): Pick<Policy, 'deadline' | 'grace' | 'penalty'> {
  const merged = <Value>(keys: string[], read: (file: PolicyFile) => Value | undefined): Value | undefined =>
    agreed(
      `"${keys.join('.')}"`,
      files.map((file) => ({ value: read(file), place: file.place.at(...keys) })),
    );
  for (const { value, place } of files) {
    for (const key of ['grace', 'penalty'] as const) if (value[key]) requireDeadline(place.at(key), files);
  }
  merged(['timeZone'], ({ value }) => value.timeZone?.toLowerCase());
  const perDay = merged(['penalty', 'perDay'], ({ value }) => value.penalty?.perDay);
  const cap = merged(['penalty', 'cap'], ({ value }) => value.penalty?.cap);
  return {
    deadline: merged(['deadline'], (file) => timeOf(field(file, 'deadline'), files)?.end),
    grace: merged(['grace'], ({ value }) => value.grace),
    penalty: perDay && { perDay, ...(cap && { cap }) },
  };
}

function readTestPolicies(files: readonly PolicyFile[], { tests }: PolicySuite): Map<string, TestPolicy> {
  const statements = new Map<string, Placed<TestPolicy>[]>();
  const ids = tests.map(({ id }) => id);
  for (const file of files) {
    for (const [id, action] of Object.entries(file.value.tests ?? {})) {
      const place = file.place.at('tests', id);
      const test = tests.find((each) => each.id === id.normalize('NFC'));
      if (!test) {
        const near = suggest(id, ids);
        const advice = near ? `did you mean "${near}"?` : `use its id in the suite, such as ${quote(ids.at(-1) ?? '')}`;
        place.reportKey(`the suite has no test ${quote(id)}`, advice);
      } else if (test.positional) {
        const message = `${id} is only this test's position, which changes when a test is added`;
        place.reportKey(message, 'give the test a "name" in the suite, which runs nothing, and use that');
      } else once(statements, test.id, () => []).push({ value: action === 'drop' ? 'dropped' : 'credited', place });
    }
  }
  const policies = new Map<string, TestPolicy>();
  for (const [id, stated] of statements) {
    const policy = agreed(`the test ${quote(id)}`, stated);
    if (policy) policies.set(id, policy);
  }
  if (policies.size > 0 && tests.every(({ id, weight }) => weight === 0 || policies.get(id) === 'dropped')) {
    for (const { place } of files.filter(({ value }) => value.tests)) {
      place.at('tests').reportKey('this leaves no test that counts', 'to give everyone the points, write "credit"');
    }
  }
  return policies;
}

function sharedFolderWarnings(policies: ReadonlyMap<string, TestPolicy>, { tests, groups }: PolicySuite): string[] {
  return unitsOf(tests, groups).flatMap((unit) => {
    const first = unit.findIndex(({ id }) => policies.has(id));
    const after = first < 0 ? [] : unit.slice(first).filter(({ id }) => !policies.has(id));
    const names = after.map(({ id }) => id).join(', ');
    return names ? `whoever fails ${unit[first]?.id} still loses ${names}, which run after it in one folder` : [];
  });
}

function checkOverride({ value, place }: Stated<StudentFields>, points: number): void {
  const { score, adjust, reason } = value;
  const [first, second] = overridesIn(value);
  if (second) place.at(second).reportKey(`"${second}" cannot go with "${first}"`, 'remove one of them');
  if ((score ?? adjust) !== undefined && !reason?.trim() && !place.at('reason').isFaulty()) {
    place.reportKey('an override needs a "reason"', 'add one: only the staff see it');
  }
  if (score !== undefined && (score < 0 || score > points)) {
    place
      .at('score')
      .report(`the score must be from 0 to ${points}, the suite's full grade`, 'for a bonus, use "adjust"');
  }
  if (adjust !== undefined && Math.abs(adjust) > points) {
    place.at('adjust').report(`this is more than ${points}, the suite's full grade`);
  }
}

function readChoice({ value: { entry, file }, place, folder }: Stated<StudentFields>): FileChoice | undefined {
  if (file === undefined) return entry === undefined ? undefined : { entry };
  if (entry !== undefined) place.at('entry').reportKey('"entry" cannot go with "file"', 'remove one of them');
  const path = resolve(folder, file);
  const advice = 'a path starts at this policy\'s folder; for a file that the student handed in, use "entry"';
  if (!statOf(path)) place.at('file').report(`there is nothing at ${path}`, advice);
  return { path };
}

function readTimes(
  student: Stated<StudentFields>,
  files: readonly PolicyFile[],
  deadline: DateTime | undefined,
): Record<'submitted' | 'extension', DateTime | undefined> {
  const submitted = timeOf(field(student, 'submitted'), files);
  if (submitted?.hasTimeOfDay === false)
    student.place.at('submitted').report('this needs the time of day', 'add it, as in 2026-03-14 09:30');
  const extension = field(student, 'extension');
  if (extension) requireDeadline(extension.place, files);
  const period = extension && readPeriod(extension.value);
  return { submitted: submitted?.start, extension: period ? deadline?.plus(period) : timeOf(extension, files)?.end };
}

function timeOf(text: Stated<string> | undefined, files: readonly PolicyFile[]): TypedTime | undefined {
  if (!text || files.some(({ place }) => place.at('timeZone').isFaulty())) return undefined;
  const timeZone = files.map(({ value }) => value.timeZone).find(Boolean);
  if (!timeZone)
    text.place.report('a time needs the "timeZone" of the course', 'add a line such as "timeZone: America/Sao_Paulo"');
  const time = readTime(text.value, timeZone ?? 'UTC');
  if (!('message' in time)) return time;
  text.place.report(time.message, time.advice);
  return undefined;
}

function requireDeadline(place: Place, files: readonly PolicyFile[]): void {
  if (!files.some((file) => isWritten(file, 'deadline'))) {
    place.reportKey('this needs a "deadline"', 'add a line such as "deadline: 2026-03-13 23:59"');
  }
}
