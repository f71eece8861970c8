/** A course while its site runs. Every change goes through this class, which starts the work that follows from it. */
import pLimit from 'p-limit';
import { InputError } from '../core/messages/errors.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { listed } from '../core/text/listed.js';
import { withHost } from '../node/host.js';
import { authorOptions, type CourseContext, type CourseOptions, versionsInUse } from './context.js';
import { candidatesOf } from './counting.js';
import { type Release, setRelease, setSuites, stateOf } from './data/assignments.js';
import { reopenResults, studentsWithAttempts } from './data/attempts.js';
import type { DataFolder } from './data/data-folder.js';
import { type Action, addToHistory, type HistoryEntry } from './data/history.js';
import { Grader } from './grading/grader.js';
import { changedNames, readKnownCourse, rememberIds, rememberStudents } from './known-ids.js';
import type { Assignment, Course, Log } from './model.js';
import { peopleOf } from './people.js';
import { ClassReports } from './reports/class-reports.js';
import { Handouts } from './reports/handouts.js';
import { classStandings, type Standing, standingOf } from './standing.js';
import { Suites } from './suites.js';
import { Arrivals } from './uploads/arrivals.js';
import { UploadChecker } from './uploads/checker.js';
import { type Accepted, handIn, type Upload } from './uploads/hand-in.js';

const BACKGROUND_MS = 1000;

/** Who does something, and why. */
export type Author = Pick<HistoryEntry, 'staff' | 'reason'>;

export class RunningCourse implements CourseContext {
  readonly log: Log;
  readonly now: () => number;
  readonly grader: Grader;
  readonly reports: ClassReports;
  readonly handouts: Handouts;
  readonly checker: UploadChecker;
  readonly arrivals = new Arrivals();
  /** From the last time that the course was read. */
  #warnings: readonly string[] = [];
  readonly #suites: Suites;
  readonly #stop = new AbortController();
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
    await running.#use(course, true);
    // The cause of a judge error may have been repaired while the site was down.
    for (const assignment of course.assignments) running.#reopen(assignment, classStandings(running, assignment, []));
    const grading = grader.run(running.#stop.signal);
    const timer = setInterval(() => reports.updateInBackground(grader.isIdle), BACKGROUND_MS);
    try {
      await running.checker.warmUp();
      return await work(running);
    } finally {
      clearInterval(timer);
      running.#stop.abort();
      await Promise.all([
        grading,
        reports.idle(),
        handouts.idle(),
        running.checker.close(),
        running.arrivals.settled(),
        running.#reading(() => {}),
      ]);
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
    this.checker = new UploadChecker(this);
    this.grader = new Grader(this, (id) => this.reports.noteChange(id));
  }

  readonly suiteOf = (version: string): Promise<SuiteDraft> => this.#suites.of(version);

  get warnings(): string[] {
    const changed = this.course.assignments
      .filter(({ id }) => stateOf(this.data.db, id).nextVersion)
      .map(({ id }) => `${id}: the suite has changed. It is not used until an instructor applies the regrade`);
    return [...this.#warnings, ...changed, ...this.#warningsOnPeople()];
  }

  async handIn(assignment: Assignment, upload: Upload): Promise<Accepted> {
    const { student } = upload;
    const accepted = await handIn(this, this.checker, assignment, upload);
    this.log('info', 'handed in', { assignment: assignment.id, student, ...accepted });
    if (accepted.isRepeat) this.#reopen(assignment, [standingOf(this, assignment, student)]);
    else this.#changed(assignment, student);
    return accepted;
  }

  /** Stores an extension, extra attempts, a choice of the attempt that counts, or an override. */
  decide(assignment: Assignment, student: string, action: Action, author: Author): void {
    const { attempts, decisions } = standingOf(this, assignment, student);
    // The attempt whose file to run was named, and the one whose file is named now, are each another program.
    const affected =
      action.kind === 'counting-attempt'
        ? [decisions.entry && decisions.countingAttempt, action.entry && action.number]
        : [];
    this.data.db.transaction(() => {
      reopenResults(
        this.data.db,
        attempts.flatMap(({ number, results }) => (affected.includes(number) ? results : [])),
      );
      this.#record(author, action, assignment, student);
    });
    this.#changed(assignment, student);
  }

  /** The grades are brought up to date first, so that no student sees an old one. */
  async release(assignment: Assignment, release: Release, author: Author): Promise<void> {
    if (release === 'shown') await this.reports.update(assignment);
    this.data.db.transaction(() => {
      setRelease(this.data.db, assignment.id, release);
      this.#record(author, { kind: 'release', to: release }, assignment);
    });
  }

  /** `version` is the changed suite that the instructor saw the preview of. */
  async applyRegrade(assignment: Assignment, version: string, author: Author): Promise<void> {
    const { db } = this.data;
    const check = (): void => {
      if (stateOf(db, assignment.id).nextVersion !== version)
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
      const course = await readKnownCourse(this.course.path, this.data.db);
      const fixed = (['url', 'oidc', 'lti'] as const).filter(
        (key) => JSON.stringify(course[key]) !== JSON.stringify(this.course[key]),
      );
      if (fixed.length > 0) throw new InputError(`"${fixed[0]}" has changed. To use it, start the site again`);
      await this.#use(course, false);
      this.#record(author, { kind: 'reloaded' });
    });
  }

  /** The instructor says that each student with a changed name is still the same person. */
  acceptNames(author: Author): void {
    const { db } = this.data;
    const students = [...changedNames(this.course, db).keys()].flatMap((id) => this.course.people.get(id) ?? []);
    db.transaction(() => {
      rememberStudents(db, students);
      for (const { id } of students) this.#record(author, { kind: 'name-accepted' }, undefined, id);
    });
    this.notePeopleChanged();
  }

  /** Call it after the LMS has changed who is in the course. */
  notePeopleChanged(): void {
    for (const { id } of this.course.assignments) this.reports.noteChange(id);
  }

  async #use(course: Course, isStarting: boolean): Promise<void> {
    const storeSuites = await this.#suites.read(course, isStarting);
    rememberIds(course, this.data.db);
    this.#warnings = [...course.warnings, ...storeSuites()];
    this.course = course;
    for (const detail of this.warnings) this.log('warning', 'course', { detail });
    this.#suites.keep(versionsInUse(this));
    this.handouts.prune();
    this.grader.restart();
    this.notePeopleChanged();
  }

  #warningsOnPeople(): string[] {
    const people = peopleOf(this);
    const gone = studentsWithAttempts(this.data.db).filter((id) => people.get(id)?.role !== 'student');
    const changed = [...changedNames(this.course, this.data.db)].map(
      ([id, earlier]) => `${id} (${earlier}, now ${people.get(id)?.name})`,
    );
    return [
      gone.length > 0 &&
        `${listed(gone, 10)} handed in work, but cannot sign in as students any more. Their work is kept`,
      changed.length > 0 &&
        `the roster has another name for ${listed(changed, 10)}. If that is another person, they have the earlier one's work and link, so give them a new id. Otherwise accept the new names on the site's first page`,
    ].filter((warning) => warning !== false);
  }

  /** Makes the judge errors run again, and the unclear tests of the attempts of `doubted` that can count. */
  #reopen(assignment: Assignment, standings: readonly Standing[], doubted: readonly string[] = []): void {
    const results = standings.flatMap(({ student, attempts, decisions, suiteVersion, nextVersion }) => {
      const candidates = doubted.includes(student) ? candidatesOf(attempts, assignment, decisions) : [];
      return attempts.flatMap((attempt) =>
        attempt.results
          .filter((result) => result.suiteVersion === suiteVersion || result.suiteVersion === nextVersion)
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
