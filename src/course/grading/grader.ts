/**
 * Grades attempts in the background. This class decides what runs next, and stores the results. The grading itself is in
 * another thread, which is kept while there is work.
 */
import { EventEmitter, once as nextEvent } from 'node:events';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describeError } from '../../core/messages/errors.js';
import { within } from '../../node/within.js';
import { authorOptions, type CourseContext, versionsInUse } from '../context.js';
import { copyOf } from '../data/assignments.js';
import { type AttemptResult, saveResult } from '../data/attempts.js';
import type { Assignment } from '../model.js';
import { classStandings, standingOf } from '../standing.js';
import { Thread, ThreadEnded } from '../thread.js';
import { failedAttempt } from './grade-attempt.js';
import type { GradingMethods, GradingSettings } from './grading-thread.js';
import { entryOf, type Step, stepsOf } from './steps.js';
import { Turns } from './turns.js';

/** The thread, its sandboxes and its connection to a queue are closed after this long with no work. */
const IDLE_MS = 60_000;
/** A step may become due with no other change. */
const LOOK_AGAIN_MS = 10_000;
const CLOSE_MS = 10_000;
const RETRY_MS = [1000, 5000, 15_000, 60_000];
const RESTART = new Error('the course was read again');

export class Grader {
  /** Why nothing can be graded just now. */
  failure: string | undefined;
  readonly #turns = new Turns();
  readonly #events = new EventEmitter().setMaxListeners(0);
  /** The attempts that were under way when the thread died. They are run one at a time, to find the one that ends it. */
  readonly #suspects = new Set<number>();
  /** The attempts that had steps when the course was last read. */
  #backlog = new Set<number>();
  /** A round lasts from starting the thread until ending it. */
  #round: AbortController | undefined;

  /** `onResult` is called with the id of the assignment. */
  constructor(
    private readonly context: CourseContext,
    private readonly onResult: (assignment: string) => void,
  ) {}

  get isIdle(): boolean {
    return this.#turns.isIdle;
  }

  /** The steps that wait or run. */
  get steps(): Step[] {
    return this.#turns.all();
  }

  /** How many uploads come before this one. Undefined when it is being run. */
  placeOf(attempt: number): number | undefined {
    if (this.#turns.isRunning(attempt)) return undefined;
    const uploads = this.steps.filter(({ kind }) => kind === 'upload');
    return Math.max(
      0,
      uploads.findIndex((step) => step.attempt.id === attempt),
    );
  }

  /** Of the attempts that were unfinished when the course was last read, how many are still unfinished. */
  backlogOf(assignment: string): number {
    const ids = this.steps.flatMap(({ attempt }) => (attempt.assignment === assignment ? attempt.id : []));
    return new Set(ids.filter((id) => this.#backlog.has(id))).size;
  }

  /** Call it after anything changes for a student, or without `student` for a whole class. */
  lookForWork(assignment: Assignment, student?: string): void {
    const { context } = this;
    const standings =
      student === undefined ? classStandings(context, assignment, []) : [standingOf(context, assignment, student)];
    for (const standing of standings) this.#turns.set(assignment.id, standing.student, stepsOf(assignment, standing));
    this.#events.emit('change');
  }

  /** Call it after the course was read again. It may have new folders, which the open sandboxes do not hide. */
  restart(): void {
    this.#round?.abort(RESTART);
    this.#turns.clear();
    this.failure = undefined;
    for (const assignment of this.context.course.assignments) this.lookForWork(assignment);
    this.#backlog = new Set(this.steps.map(({ attempt }) => attempt.id));
  }

  /** Grades until `stop` is aborted. It never throws: after a failure it tries again. */
  async run(stop: AbortSignal): Promise<void> {
    stop.addEventListener('abort', () => this.#round?.abort());
    for (let failures = 0; !stop.aborted; ) {
      const round = new AbortController();
      this.#round = round;
      try {
        if (this.failure !== undefined) await setTimeout(RETRY_MS[failures] ?? RETRY_MS.at(-1), undefined, round);
        while (this.#turns.isIdle) {
          this.failure = undefined;
          await this.#change(round.signal);
        }
        await this.#gradeUntilIdle(round);
      } catch (error) {
        if (stop.aborted || round.signal.reason === RESTART) continue;
        failures = this.failure === undefined ? 0 : failures + 1;
        this.failure = describeError(error);
        this.context.log('error', 'grading has stopped, and will be tried again', { detail: this.failure });
      }
    }
  }

  async #gradeUntilIdle(round: AbortController): Promise<void> {
    const { signal } = round;
    const settings = await this.#settings();
    signal.throwIfAborted();
    const thread = new Thread<GradingMethods>('grading-thread', this.context.log);
    const close = (): Promise<void> =>
      within(CLOSE_MS, thread.call('close'))
        .catch(() => {})
        .then(() => thread.end());
    signal.addEventListener('abort', close);
    const running = new Set<Promise<unknown>>();
    try {
      const most = await thread.call('open', settings);
      while (!signal.aborted && !this.#turns.isIdle) {
        const isOneAtATime = this.steps.some(({ attempt }) => this.#suspects.has(attempt.id));
        // A confirmation must not wait for uploads that cannot start beside it.
        thread.call('noteUploads', this.#turns.hasUploads && !isOneAtATime).catch((error) => round.abort(error));
        const next = (): Step | undefined => (isOneAtATime && this.#turns.isBusy ? undefined : this.#turns.start(most));
        for (let step = next(); step; step = next()) {
          const done: Promise<unknown> = this.#runStep(thread, step, round).then(() => running.delete(done));
          running.add(done);
        }
        await this.#change(signal, LOOK_AGAIN_MS).catch(() => {});
        if (this.#turns.isIdle) await this.#change(signal, IDLE_MS).catch(() => {});
      }
      signal.throwIfAborted();
    } finally {
      signal.removeEventListener('abort', close);
      await close();
      await Promise.all(running);
    }
  }

  async #settings(): Promise<GradingSettings> {
    const { course, data, options, suiteOf } = this.context;
    const { isolation, jobs, cold, queue } = options;
    // A suite that cannot be read must not stop the other assignments.
    const suites = (
      await Promise.all(versionsInUse(this.context).map((version) => suiteOf(version).catch(() => [])))
    ).flat();
    return {
      ...{ isolation, jobs, cold, queue, data: data.path, forAuthors: authorOptions(options) },
      hide: [
        data.path,
        dirname(course.path),
        course.roster ?? [],
        ...course.assignments.map(({ suitePath }) => suitePath),
        ...suites.map(({ folders }) => folders),
      ].flat(),
      testCount: Math.max(0, ...suites.map(({ tests }) => tests.length)),
      expectedBuilds: course.people.size,
    };
  }

  /** Waits until a step has been added or has ended, or for `ms`. */
  async #change(signal: AbortSignal, ms?: number): Promise<void> {
    const timer = ms && globalThis.setTimeout(() => this.#events.emit('change'), ms);
    await nextEvent(this.#events, 'change', { signal }).finally(() => clearTimeout(timer));
  }

  /**
   * A failure ends the round. The step then stays, and is tried again in the next one. But a step that would fail every
   * round gets a judge error.
   */
  async #runStep(thread: Thread<GradingMethods>, step: Step, round: AbortController): Promise<void> {
    const { attempt, kind, suiteVersion } = step;
    const { data, log } = this.context;
    const started = performance.now();
    let left: Step[] | undefined;
    try {
      const result = await thread.call('grade', step, copyOf(data.db, suiteVersion));
      this.#suspects.delete(attempt.id);
      if ('unreadableSuite' in result) left = await this.#giveUp(step, result.unreadableSuite);
      else {
        left = this.#save(step, result);
        const { isFinal, summary } = result;
        const ms = Math.round(performance.now() - started);
        log('info', 'graded', { attempt: attempt.id, kind, status: summary.status, isFinal, ms });
      }
    } catch (error) {
      round.abort(error);
      if (round.signal.reason instanceof ThreadEnded) {
        if (this.#suspects.delete(attempt.id)) left = await this.#giveUp(step, describeError(error));
        else this.#suspects.add(attempt.id);
      }
    }
    this.#turns.finish(step, left);
    this.#events.emit('change');
  }

  /**
   * Saves a judge error, and returns the student's steps that are left. That needs the suite. If it cannot be read, the
   * assignment's pages show the error, and the student's steps wait for the next `lookForWork`.
   */
  async #giveUp(step: Step, fault: string): Promise<Step[]> {
    const { data, log, suiteOf } = this.context;
    log('error', 'an attempt cannot be graded', { attempt: step.attempt.id, detail: fault });
    try {
      return this.#save(step, await failedAttempt(data.path, await suiteOf(step.suiteVersion), step, fault));
    } catch {
      return [];
    }
  }

  /** Returns the student's steps that are left. */
  #save({ attempt, entry }: Step, result: AttemptResult): Step[] {
    const { context } = this;
    const assignment = context.course.assignments.find(({ id }) => id === attempt.assignment);
    if (!assignment) return [];
    // If the staff have chosen another file to run in the meantime, this is the result of the wrong program.
    if (entryOf(attempt, standingOf(context, assignment, attempt.student).decisions) === entry) {
      const { status, open } = result.summary;
      const isUnusable = status === 'judge-error' || open.status === 'needs-review';
      const isFirstSuite = (attempt.results[0] ?? result).suiteVersion === result.suiteVersion;
      saveResult(context.data.db, result, isUnusable && isFirstSuite && entry === undefined);
      this.failure = undefined;
      this.onResult(assignment.id);
    }
    return stepsOf(assignment, standingOf(context, assignment, attempt.student));
  }
}
