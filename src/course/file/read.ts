import { basename, dirname, join, resolve } from 'node:path';
import { isWritten, type Stated } from '../../core/format/stated.js';
import { MB } from '../../core/model/limits.js';
import { statOf } from '../../node/files/read.js';
import { PROGRAM_LIMITS } from '../../node/uploads/unpack.js';
import type { Problem } from '../../node/yaml/problems.js';
import { readYaml, throwProblems } from '../../node/yaml/read.js';
import type { Course } from '../model.js';
import { readAssignments } from './assignments.js';
import { readStaff, readStudents } from './people.js';
import { COURSE_FORMAT, type CourseFields } from './schema.js';

const DEFAULT_UPLOAD_BYTES = 5 * MB;

/** The course file that a command was given, as a file or as the folder that has it. */
export function coursePathOf(given: string): string {
  return statOf(given)?.isDirectory() ? join(given, 'course.yaml') : given;
}

/** Reads a course file and its roster. The suites are found, but not read. `idHeader` is that of an earlier reading. */
export async function readCourse(given: string, idHeader?: string): Promise<Course> {
  const path = coursePathOf(given);
  const folder = dirname(resolve(path));
  const problems: Problem[] = [];
  const file = { ...readYaml(path, COURSE_FORMAT, problems), folder };
  const { title = basename(folder), timeZone = 'UTC', locale = 'en', url, oidc, lti, maxUpload } = file.value;
  checkKeys(file);
  const assignments = readAssignments(file, timeZone);
  const staff = readStaff(file);
  throwProblems(problems);

  const roster = file.value.roster && resolve(folder, file.value.roster);
  const students = roster ? await readStudents(roster, staff, idHeader) : { people: [], warnings: [], idHeader };
  return {
    path: resolve(path),
    title,
    timeZone,
    locale,
    url,
    roster,
    idHeader: students.idHeader,
    people: new Map([...staff, ...students.people].map((person) => [person.id, person])),
    assignments,
    maxUploadBytes: maxUpload ?? DEFAULT_UPLOAD_BYTES,
    oidc,
    lti,
    warnings: [...file.warnings, ...students.warnings],
  };
}

function checkKeys(file: Stated<CourseFields>): void {
  const { value, place } = file;
  const need = (key: string, example: string): void => {
    if (!isWritten(file, key)) place.reportKey(`the course needs "${key}"`, `add a line such as "${key}: ${example}"`);
  };
  need('timeZone', 'America/Sao_Paulo');
  need('assignments', '[{ suite: lab1 }]');
  if (!isWritten(file, 'lti')) {
    need('roster', 'class.csv');
    need('staff', '{ t001: instructor }');
  }
  if (value.lti && value.roster && !value.lti.id && !place.at('lti', 'id').isFaulty()) {
    const advice = 'add "id: sourcedId", "id: username" or "id: email"';
    place.at('lti').reportKey("with a roster, say which of the LMS's fields has the roster's ids", advice);
  }
  if ((value.maxUpload ?? 0) > PROGRAM_LIMITS.bytes)
    place.at('maxUpload').report(`an upload can have at most ${PROGRAM_LIMITS.bytes / MB}MB`);
}
