/** The instructor's decisions about grades. They are read anew on every run, and never enter a stored test result. */
import { dirname, resolve } from 'node:path';
import type { DateTime } from 'luxon';
import { type Place, quote } from '../core/format/stated.js';
import { InputError } from '../core/messages/errors.js';
import type { Decisions } from '../core/model/decisions.js';
import type { TestPolicy } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { unitsOf } from '../core/model/units.js';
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
  /** Throws unless all whom the policy names are in this class, which is known only once the policy has been read. */
  requireKnown(students: readonly ClassMember[]): void;
}

export interface StudentPolicy extends Omit<StudentFields, 'submitted' | 'extension' | 'entry' | 'file'> {
  readonly use?: FileChoice;
  readonly submitted?: DateTime;
  readonly extension?: DateTime;
}

type ClassMember = Pick<Submission, 'id' | 'student'>;

type CitedSuite = Pick<SuiteDraft, 'tests' | 'groups' | 'points'>;

export const NO_POLICY: Policy = { tests: new Map(), students: new Map(), warnings: [], requireKnown() {} };

export function readPolicy(path: string, suite: CitedSuite): Policy {
  const problems: Problem[] = [];
  const { value, place, warnings } = readYaml(path, POLICY_FORMAT, problems);
  if (Object.keys(value).length + problems.length === 0) {
    throw new InputError(`${path}: this policy is empty. To grade without one, say --no-policy`);
  }
  const deadline = timeAt(place.at('deadline'), value.deadline, value, place)?.end;
  for (const key of ['grace', 'penalty'] as const) if (value[key]) requireDeadline(place.at(key), value, place);
  const tests = readTestPolicies(value, place.at('tests'), suite);
  const students = Object.entries(value.students ?? {}).map(([id, fields]) => {
    const at = place.at('students', id);
    checkOverride(fields, at, suite.points);
    const { submitted, extension } = readTimes(fields, at, value, place, deadline);
    return [
      id.normalize('NFC'),
      { ...fields, use: readChoice(fields, at, dirname(path)), submitted, extension },
    ] as const;
  });
  throwProblems(problems);
  return {
    deadline,
    grace: value.grace,
    penalty: value.penalty,
    tests,
    students: new Map(students),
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

function readTestPolicies(value: PolicyFields, place: Place, { tests }: CitedSuite): Map<string, TestPolicy> {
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

function sharedFolderWarnings(policies: ReadonlyMap<string, TestPolicy>, { tests, groups }: CitedSuite): string[] {
  return unitsOf(tests, groups).flatMap((unit) => {
    const first = unit.findIndex(({ id }) => policies.has(id));
    const after = first < 0 ? [] : unit.slice(first).filter(({ id }) => !policies.has(id));
    const names = after.map(({ id }) => id).join(', ');
    return after.length > 0
      ? `whoever fails ${unit[first]?.id} still loses ${names}, which run after it in one folder`
      : [];
  });
}

function checkOverride({ score, adjust, excused, reason }: StudentFields, place: Place, points: number): void {
  const decisions = Object.entries({ excused: excused || undefined, score, adjust }).filter(
    ([, each]) => each !== undefined,
  );
  const [first, second] = decisions.map(([key]) => key);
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

function readChoice({ entry, file }: StudentFields, place: Place, folder: string): FileChoice | undefined {
  if (file === undefined) return entry === undefined ? undefined : { entry };
  if (entry !== undefined) place.at('entry').reportKey('"entry" cannot go with "file"', 'remove one of them');
  const path = resolve(folder, file);
  const advice = 'a path starts at this policy\'s folder; for a file that the student handed in, use "entry"';
  if (!statOf(path)) place.at('file').report(`there is nothing at ${path}`, advice);
  return { path };
}

function readTimes(
  fields: StudentFields,
  place: Place,
  value: PolicyFields,
  root: Place,
  deadline: DateTime | undefined,
): Pick<StudentPolicy, 'submitted' | 'extension'> {
  const submitted = timeAt(place.at('submitted'), fields.submitted, value, root);
  if (submitted?.hasClock === false)
    place.at('submitted').report('this needs the time of day', 'add it, as in 2026-03-14 09:30');
  if (fields.extension === undefined) return { submitted: submitted?.start };
  requireDeadline(place.at('extension'), value, root);
  const period = readPeriod(fields.extension);
  const extension = period ? deadline?.plus(period) : timeAt(place.at('extension'), fields.extension, value, root)?.end;
  return { submitted: submitted?.start, extension };
}

function timeAt(
  place: Place,
  text: string | undefined,
  { timeZone }: PolicyFields,
  root: Place,
): TypedTime | undefined {
  if (text === undefined || root.at('timeZone').isFaulty()) return undefined;
  if (!timeZone)
    place.report('a time needs the "timeZone" of the course', 'add a line such as "timeZone: America/Sao_Paulo"');
  const time = readTime(text, timeZone ?? 'UTC');
  if (!('message' in time)) return time;
  place.report(time.message, time.advice);
  return undefined;
}

function requireDeadline(place: Place, { deadline }: PolicyFields, root: Place): void {
  if (deadline === undefined && !root.at('deadline').isFaulty()) {
    place.reportKey('this needs a "deadline"', 'add a line such as "deadline: 2026-03-13 23:59"');
  }
}

/** Never the nearest id: one digit away is another student. */
function adviceOnId(id: string, members: readonly ClassMember[]): string {
  const bare = (text?: string): string | undefined => text?.normalize('NFC').toLowerCase().replace(/^0+/, '');
  const meant = members.filter((each) => [each.id, each.student?.key, each.student?.name].map(bare).includes(bare(id)));
  if (meant.length > 0) return `did you mean ${meant.map((each) => quote(each.id)).join(' or ')}?`;
  return 'use the id in grades.csv. One who handed in nothing is known only from --roster';
}
