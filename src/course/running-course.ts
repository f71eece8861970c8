/** A course while its site runs. Every change goes through this class, which starts the work that follows from it. */
import pLimit, { type LimitFunction } from 'p-limit';
import { InputError } from '../core/messages/errors.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { once } from '../core/once.js';
import { listed } from '../core/text/listed.js';
import { withHost } from '../node/host.js';
import { authorOptions, type CourseContext, type CourseOptions, versionsInUse } from './context.js';
import { candidatesOf } from './counting.js';
import { setReleased, setSuites, stateOf } from './data/assignments.js';
import { reopenResults, studentsWithAttempts } from './data/attempts.js';
import type { DataFolder } from './data/data-folder.js';
import { type Action, addToHistory, type HistoryEntry } from './data/history.js';
import { readCourse } from './file/read.js';
import { Grader } from './grading/grader.js';
import { type Accepted, handIn, type Upload } from './hand-in.js';
import type { Assignment, Course, Log } from './model.js';
import { peopleOf } from './people.js';
import { ClassReports } from './reports/class-reports.js';
import { Handouts } from './reports/handouts.js';
import { classStandings, type Standing, standingOf } from './standing.js';
import { Suites } from './suites.js';

const BACKGROUND_MS = 1000;

/** Who does something, and why. */
export type Author = Pick<HistoryEntry, 'staff' | 'reason'>;

export class RunningCourse implements CourseContext {
  readonly log: Log;
  readonly now: () => number;
  readonly grader: Grader;
  readonly reports: ClassReports;
  readonly handouts: Handouts;
  /** From the last time that the course was read. */
  warnings: readonly string[] = [];
  readonly #suites: Suites;
  readonly #stop = new AbortController();
  readonly #uploadsOf = new Map<string, LimitFunction>();
  readonly #reading = pLimit(1);

  /** Grades and keeps the reports current until `work` ends. It refuses a machine that lacks the isolation. */
  static async during<T>(
    course: Course,
    data: DataFolder,
    options: CourseOptions,
    work: (running: RunningCourse) => Promise<T>,
  ): Promise<T> {
    await withHost({ ...authorOptions(options), signal: options.signal }, [], async () => {});
    const running = new RunningCourse(course, data, options);
    const { grader, reports, handouts } = running;
    await running.#use(course);
    // The cause of a judge error may have been repaired while the site was down.
    for (const assignment of course.assignments) running.#reopen(assignment, classStandings(running, assignment, []));
    const grading = grader.run(running.#stop.signal);
    const timer = setInterval(() => reports.updateInBackground(grader.isIdle), BACKGROUND_MS);
    try {
      return await work(running);
    } finally {
      clearInterval(timer);
      running.#stop.abort();
      await Promise.all([grading, reports.idle(), handouts.idle(), running.#reading(() => {})]);
    }
  }

  private constructor(
    public course: Course,
    readonly data: DataFolder,
    readonly options: CourseOptions,
  ) {
    this.log = options.log;
    this.now = options.now ?? Date.now;
    this.#suites = new Suites(data, authorOptions(options));
    this.reports = new ClassReports(this, this.#stop.signal);
    this.handouts = new Handouts(this, this.#stop.signal);
    this.grader = new Grader(this, (id) => this.reports.noteChange(id));
  }

  readonly suiteOf = (version: string): Promise<SuiteDraft> => this.#suites.of(version);

  async handIn(assignment: Assignment, upload: Upload): Promise<Accepted> {
    const { student } = upload;
    const inTurn = once(this.#uploadsOf, student, () => pLimit(1));
    const accepted = await inTurn(() => handIn(this, assignment, upload));
    this.log('info', 'handed in', { assignment: assignment.id, student, ...accepted });
    if (accepted.isRepeat) this.#reopen(assignment, [standingOf(this, assignment, student)]);
    else this.#changed(assignment, student);
    return accepted;
  }

  /** Stores an extension, extra attempts, a choice of the attempt that counts, or an override. */
  decide(assignment: Assignment, student: string, action: Action, author: Author): void {
    this.#record(author, action, assignment, student);
    this.#changed(assignment, student);
  }

  /** The grades are brought up to date first, so that no student sees an old one. */
  async release(assignment: Assignment, isReleased: boolean, author: Author): Promise<void> {
    if (isReleased) await this.reports.update(assignment);
    this.data.db.transaction(() => {
      setReleased(this.data.db, assignment.id, isReleased);
      this.#record(author, { kind: isReleased ? 'released' : 'release-undone' }, assignment);
    });
  }

  /** `version` is the changed suite that the instructor saw the preview of. */
  async applyRegrade(assignment: Assignment, version: string, author: Author): Promise<void> {
    const { db } = this.data;
    const check = (): void => {
      if (stateOf(db, assignment.id).nextSuite !== version)
        throw new InputError(
          'the suite has changed again, or this regrade has been applied. Look at the preview again',
        );
    };
    check();
    // This throws if the new suite cannot be graded with.
    await this.reports.preview(assignment, version);
    db.transaction(() => {
      check();
      setSuites(db, assignment.id, version);
      this.#record(author, { kind: 'regraded' }, assignment);
    });
    this.warnings = this.warnings.filter((warning) => !warning.startsWith(`${assignment.id}: the suite has changed`));
    this.#changed(assignment);
  }

  /** Runs the tests again that ended in a judge error, or in a timeout on a busy machine. */
  async retry(assignment: Assignment): Promise<void> {
    const summary = await this.reports.update(assignment).catch(() => undefined);
    this.#reopen(assignment, classStandings(this, assignment, []), summary?.worthRetrying);
  }

  /** Reads the course file, the roster and the suites again. If that throws, nothing has changed. */
  reload(author: Author): Promise<void> {
    return this.#reading(async () => {
      const course = await readCourse(this.course.path);
      const fixed = (['url', 'oidc', 'lti'] as const).filter(
        (key) => JSON.stringify(course[key]) !== JSON.stringify(this.course[key]),
      );
      if (fixed.length > 0) throw new InputError(`"${fixed[0]}" has changed. To use it, start the site again`);
      await this.#use(course);
      this.#record(author, { kind: 'reloaded' });
    });
  }

  /** Call it after the LMS has changed who is in the course. */
  notePeopleChanged(): void {
    for (const { id } of this.course.assignments) this.reports.noteChange(id);
  }

  async #use(course: Course): Promise<void> {
    const storeSuites = await this.#suites.read(course, this.now());
    this.warnings = [...course.warnings, ...storeSuites()];
    this.course = course;
    this.warnings = [...this.warnings, ...this.#warningsOnPeople()];
    for (const detail of this.warnings) this.log('warning', 'course', { detail });
    this.#suites.keep(versionsInUse(this));
    this.handouts.prune();
    this.grader.restart();
    this.notePeopleChanged();
  }

  #warningsOnPeople(): string[] {
    const people = peopleOf(this);
    const gone = studentsWithAttempts(this.data.db).filter((id) => people.get(id)?.role !== 'student');
    return gone.length > 0
      ? [`${listed(gone, 10)} handed in work, but cannot sign in as students any more. Their work is kept`]
      : [];
  }

  /** Makes the judge errors run again, and the unclear tests of the attempts of `doubted` that can count. */
  #reopen(assignment: Assignment, standings: readonly Standing[], doubted: readonly string[] = []): void {
    const results = standings.flatMap(({ student, attempts, decisions, suite, nextSuite }) => {
      const candidates = doubted.includes(student) ? candidatesOf(attempts, assignment, decisions) : [];
      return attempts.flatMap((attempt) =>
        attempt.results
          .filter((result) => result.suite === suite || result.suite === nextSuite)
          .filter(({ summary }) => summary.status === 'judge-error' || candidates.includes(attempt)),
      );
    });
    if (results.length === 0) return;
    reopenResults(this.data.db, results);
    this.#changed(assignment);
  }

  #record(author: Author, action: Action, assignment?: Assignment, student?: string): void {
    const entry = { ...author, assignment: assignment?.id, student, action };
    addToHistory(this.data.db, { ...entry, at: this.now() });
    this.log('info', action.kind, { staff: author.staff, assignment: assignment?.id, student });
  }

  #changed(assignment: Assignment, student?: string): void {
    this.reports.noteChange(assignment.id);
    this.grader.lookForWork(assignment, student);
  }
}
