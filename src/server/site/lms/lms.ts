import pLimit from 'p-limit';
import { describeError, InputError } from '../../../core/messages/errors.js';
import { lmsColumns, saveLmsColumn } from '../../../course/data/lms.js';
import { readSetting, writeSetting } from '../../../course/data/settings.js';
import type { LtiFields } from '../../../course/file/schema.js';
import type { Assignment, Person } from '../../../course/model.js';
import { findPerson } from '../../../course/people.js';
import type { RunningCourse } from '../../../course/running-course.js';
import { SignInRefused } from '../../identity/errors.js';
import { newToolKey, publicKeySet } from '../../identity/lti/keys.js';
import type { Launch } from '../../identity/lti/launch.js';
import { LtiTool } from '../../identity/lti/tool.js';
import type { RequestOptions } from '../../identity/request.js';
import { enrol, enrolAll } from './enrol.js';
import { returnGrades } from './grade-return.js';

/** How often the site looks for grades to send. This repeats failures, and notices an extension that has ended. */
const SEND_EVERY_MS = 60_000;

/** The site as a tool of one course in an LMS. It keeps the roster and the LMS's grades current in the background. */
export class Lms {
  /** By the id of an assignment, why its grades were not all sent. */
  readonly failures = new Map<string, string>();
  /** From the last time that the roster was read: the failure, or the members who were left out. */
  rosterProblems: readonly string[] = [];
  readonly #inTurn = pLimit(1);
  #nextSending: Promise<void> | undefined;

  /** It works until `options.signal` is aborted. */
  static async start(
    running: RunningCourse,
    settings: LtiFields,
    origin: string,
    options: RequestOptions & { readonly signal: AbortSignal },
  ): Promise<Lms> {
    const { db } = running.data;
    const key = readSetting(db, 'lti-key') ?? writeSetting(db, 'lti-key', await newToolKey());
    const lms = new Lms(
      running,
      new LtiTool(settings, key, `${origin}/lti/launch`, options),
      publicKeySet(key),
      options.signal,
    );
    const send = (): void => void lms.sendGrades();
    const timer = setInterval(send, SEND_EVERY_MS);
    running.reports.on('written', send);
    options.signal.addEventListener('abort', () => clearInterval(timer));
    return lms;
  }

  private constructor(
    private readonly running: RunningCourse,
    readonly tool: LtiTool,
    readonly publicKeys: object,
    private readonly signal: AbortSignal,
  ) {}

  /** Resolves when the work that is under way has ended. */
  get stopped(): Promise<void> {
    return this.#inTurn(() => {});
  }

  /** Returns who has arrived, and for which assignment. It throws if they may not sign in. */
  admit(launch: Launch): { person: Person; assignment?: Assignment } {
    const { running } = this;
    const { course, data } = running;
    // One registration can serve a whole institution, where any teacher can add the tool to a course of their own.
    if (launch.context.id !== course.lti?.course) {
      throw new SignInRefused(
        `this site is not set up for this course of the LMS. If it should be, add "course: ${launch.context.id}" under "lti" in the course file`,
      );
    }
    const { id, hasChanged } = enrol(running, launch.member);
    const person = findPerson(running, id);
    if (!person) throw new SignInRefused(`"${id}" is not in the course`);
    if (hasChanged) running.notePeopleChanged();
    const named = launch.custom.assignment ?? assignmentInUrl(launch.targetUrl);
    const assignment = course.assignments.find((each) => each.id === named);
    if (named !== undefined && !assignment)
      throw new SignInRefused(`this link of the LMS is for the assignment "${named}", which the course does not have`);
    const isFirst = readSetting(data.db, 'lms-members-url') === undefined;
    if (launch.membersUrl) writeSetting(data.db, 'lms-members-url', launch.membersUrl);
    if (launch.membersUrl && (isFirst || person.role !== 'student')) void this.readRoster();
    // In some LMSs a student can choose the address of a launch. That must not decide which grades go to a column.
    const column = person.role === 'student' ? undefined : launch.lineItemUrl;
    if (assignment && column && !lmsColumns(data.db, assignment.id).includes(column)) {
      saveLmsColumn(data.db, assignment.id, column);
      running.log('info', 'a column of the LMS was named', { assignment: assignment.id, staff: person.id, column });
      void this.sendGrades();
    }
    return { person, assignment };
  }

  /** It does not throw. `rosterProblems` has the outcome. */
  readRoster(): Promise<void> {
    return this.#inTurn(async () => {
      const { running } = this;
      try {
        const url = readSetting(running.data.db, 'lms-members-url');
        if (url === undefined)
          throw new InputError('the LMS has not offered its roster yet. Open the site from the LMS once');
        const members = await this.tool.members(url);
        if (members.length === 0) throw new InputError('the LMS sent an empty roster, which was not used');
        this.rosterProblems = enrolAll(running, members);
        running.notePeopleChanged();
      } catch (error) {
        this.rosterProblems = [describeError(error)];
      }
      for (const detail of this.rosterProblems) running.log('warning', "the LMS's roster", { detail });
    });
  }

  /** It does not throw. `failures` has the outcome. */
  sendGrades(): Promise<void> {
    this.#nextSending ??= this.#inTurn(async () => {
      this.#nextSending = undefined;
      const { course, reports, log } = this.running;
      for (const assignment of course.assignments) {
        if (this.signal.aborted || !reports.latest(assignment.id).isCurrent) continue;
        const detail = await returnGrades(this.running, this.tool, assignment).catch(describeError);
        if (detail === undefined) this.failures.delete(assignment.id);
        else {
          this.failures.set(assignment.id, detail);
          log('error', 'grades were not sent to the LMS', { assignment: assignment.id, detail });
        }
      }
    });
    return this.#nextSending;
  }
}

/** Canvas has no custom parameters for one assignment, so there the link's address names it. */
function assignmentInUrl(url = ''): string | undefined {
  return (URL.canParse(url) && new URL(url).searchParams.get('assignment')) || undefined;
}
