/**
 * Reads a policy: the instructor's decisions about grades. Every grading reads the file again, and no stored outcome
 * depends on it.
 */
import { dirname, resolve } from 'node:path';
import type { DateTime } from 'luxon';
import { field, type Place, quote, type Stated } from '../core/format/stated.js';
import { InputError } from '../core/messages/errors.js';
import type { Decisions, TestPolicy } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { unitsOf } from '../core/model/test.js';
import { suggest } from '../core/text/suggest.js';
import type { FileChoice, Submission } from '../lms/submission.js';
import { statOf } from '../node/files/read.js';
import type { Problem } from '../node/yaml/problems.js';
import { readYaml, throwProblems } from '../node/yaml/read.js';
import { type Period, POLICY_FORMAT, type PolicyFields, readPeriod, type StudentFields } from './schema.js';
import { readTime, type TypedTime } from './time.js';

export interface Policy {
  /** The last moment that is on time, in the policy's zone. */
  readonly deadline?: DateTime;
  readonly grace?: Period;
  readonly penalty?: Decisions['penalty'];
  readonly tests: ReadonlyMap<string, TestPolicy>;
  readonly students: ReadonlyMap<string, StudentPolicy>;
  readonly warnings: readonly string[];
  /** Throws if the policy names a student who is not in the class. The class is read later than the policy. */
  requireKnown(students: readonly ClassMember[]): void;
}

export interface StudentPolicy extends Omit<StudentFields, 'submitted' | 'extension' | 'entry' | 'file'> {
  readonly use?: FileChoice;
  readonly submitted?: DateTime;
  readonly extension?: DateTime;
}

type ClassMember = Pick<Submission, 'id' | 'student'>;

type PolicySuite = Pick<SuiteDraft, 'tests' | 'groups' | 'points'>;

export const NO_POLICY: Policy = { tests: new Map(), students: new Map(), warnings: [], requireKnown() {} };

export function readPolicy(path: string, suite: PolicySuite): Policy {
  const problems: Problem[] = [];
  const { value, place, warnings } = readYaml(path, POLICY_FORMAT, problems);
  if (Object.keys(value).length + problems.length === 0) {
    throw new InputError(`${path}: this policy is empty. To grade without one, say --no-policy`);
  }
  const policy = { value, place, folder: dirname(path) };
  const deadline = timeOf(field(policy, 'deadline'), policy)?.end;
  for (const key of ['grace', 'penalty'] as const) if (value[key]) requireDeadline(place.at(key), policy);
  const tests = readTestPolicies(value, place.at('tests'), suite);
  const students = new Map<string, StudentPolicy>();
  for (const [id, fields] of Object.entries(value.students ?? {})) {
    const student = { ...policy, value: fields, place: place.at('students', id) };
    checkOverride(student, suite.points);
    const times = readTimes(student, policy, deadline);
    students.set(id.normalize('NFC'), { ...fields, ...times, use: readChoice(student) });
  }
  throwProblems(problems);
  return {
    deadline,
    grace: value.grace,
    penalty: value.penalty,
    tests,
    students,
    warnings: [...warnings, ...sharedFolderWarnings(tests, suite)],
    requireKnown(members) {
      const known = new Set(members.map(({ id }) => id));
      for (const id of Object.keys(value.students ?? {}).filter((each) => !known.has(each.normalize('NFC')))) {
        place.at('students', id).reportKey(`no student has the id ${quote(id)}`, adviceOnId(id, members));
      }
      throwProblems(problems);
    },
  };
}

function readTestPolicies(value: PolicyFields, place: Place, { tests }: PolicySuite): Map<string, TestPolicy> {
  const policies = new Map<string, TestPolicy>();
  const ids = tests.map(({ id }) => id);
  for (const [id, action] of Object.entries(value.tests ?? {})) {
    const test = tests.find((each) => each.id === id.normalize('NFC'));
    if (!test) {
      const near = suggest(id, ids);
      const advice = near ? `did you mean "${near}"?` : `use its id in the suite, such as ${quote(ids.at(-1) ?? '')}`;
      place.at(id).reportKey(`the suite has no test ${quote(id)}`, advice);
    } else if (test.positional) {
      const message = `${id} is only this test's position, which changes when a test is added`;
      place.at(id).reportKey(message, 'give the test a "name" in the suite, which runs nothing, and use that');
    } else policies.set(test.id, action === 'drop' ? 'dropped' : 'credited');
  }
  if (policies.size > 0 && tests.every(({ id, weight }) => weight === 0 || policies.get(id) === 'dropped')) {
    place.reportKey('this leaves no test that counts', 'to give everyone the points, write "credit"');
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
  const [first, second] = (['excused', 'score', 'adjust'] as const).filter((key) => value[key] || value[key] === 0);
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
  policy: Stated<PolicyFields>,
  deadline: DateTime | undefined,
): Record<'submitted' | 'extension', DateTime | undefined> {
  const submitted = timeOf(field(student, 'submitted'), policy);
  if (submitted?.hasTimeOfDay === false)
    student.place.at('submitted').report('this needs the time of day', 'add it, as in 2026-03-14 09:30');
  const extension = field(student, 'extension');
  if (extension) requireDeadline(extension.place, policy);
  const period = extension && readPeriod(extension.value);
  return { submitted: submitted?.start, extension: period ? deadline?.plus(period) : timeOf(extension, policy)?.end };
}

function timeOf(text: Stated<string> | undefined, policy: Stated<PolicyFields>): TypedTime | undefined {
  if (!text || policy.place.at('timeZone').isFaulty()) return undefined;
  const { timeZone } = policy.value;
  if (!timeZone)
    text.place.report('a time needs the "timeZone" of the course', 'add a line such as "timeZone: America/Sao_Paulo"');
  const time = readTime(text.value, timeZone ?? 'UTC');
  if (!('message' in time)) return time;
  text.place.report(time.message, time.advice);
  return undefined;
}

function requireDeadline(place: Place, policy: Stated<PolicyFields>): void {
  if (policy.value.deadline === undefined && !policy.place.at('deadline').isFaulty()) {
    place.reportKey('this needs a "deadline"', 'add a line such as "deadline: 2026-03-13 23:59"');
  }
}

/** Does not suggest a similar id, because an id that differs by one digit belongs to another student. */
function adviceOnId(id: string, members: readonly ClassMember[]): string {
  const normalize = (text?: string): string | undefined => text?.normalize('NFC').toLowerCase().replace(/^0+/, '');
  const matches = members.filter((each) =>
    [each.id, each.student?.key, each.student?.name].map(normalize).includes(normalize(id)),
  );
  if (matches.length > 0) return `did you mean ${matches.map((each) => quote(each.id)).join(' or ')}?`;
  return 'use the id in grades.csv. One who handed in nothing is known only from --roster';
}
