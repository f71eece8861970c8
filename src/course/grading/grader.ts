/**
 * Grades attempts in the background. `aval grade` repeats a doubtful timeout with nothing beside it, which pauses all
 * other runs. Here that would make the whole class wait. So such a result is first saved as not final, and is confirmed
 * when no upload is waiting. A new upload then waits for at most one test.
 */
import { EventEmitter, once as nextEvent, setMaxListeners } from 'node:events';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { withExecutor } from '../../batch/executor.js';
import type { Host } from '../../core/host.js';
import { describeError } from '../../core/messages/errors.js';
import { once } from '../../core/once.js';
import { type Executor, localExecutor } from '../../core/run/run-units.js';
import type { Slots } from '../../core/run/slots.js';
import { type CourseContext, versionsInUse } from '../context.js';
import { saveResult } from '../data/attempts.js';
import type { Assignment } from '../model.js';
import { classStandings, standingOf } from '../standing.js';
import { gradeAttempt, type Judge, type PreparedSuite, prepareForAttempts } from './grade-attempt.js';
import { type Step, stepsOf } from './steps.js';
import { Turns } from './turns.js';

/** More attempts than jobs are under way, and share the jobs test by test. So a slow one does not block a quick one. */
const LANES_PER_JOB = 3;
/** The sandboxes and the connection to a queue are closed after this long with no work. */
const IDLE_MS = 10_000;
const RETRY_MS = [1000, 5000, 15_000, 60_000];
const RESTART = new Error('the course was read again');

export class Grader {
  /** Why nothing can be graded just now. */
  failure: string | undefined;
  readonly #turns = new Turns();
  readonly #events = new EventEmitter().setMaxListeners(0);
  /** A round lasts from opening the sandboxes until closing them. */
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
    for (const assignment of this.context.course.assignments) this.lookForWork(assignment);
  }

  /** Grades until `stop` is aborted. It never throws: after a failure it tries again. */
  async run(stop: AbortSignal): Promise<void> {
    stop.addEventListener('abort', () => this.#round?.abort());
    for (let failures = 0; !stop.aborted; ) {
      const round = new AbortController();
      this.#round = round;
      try {
        while (this.#turns.isIdle) await this.#change(round.signal);
        await this.#gradeUntilIdle(round);
      } catch (error) {
        if (stop.aborted || round.signal.reason === RESTART) continue;
        failures = this.failure === undefined ? 0 : failures + 1;
        this.failure = describeError(error);
        this.context.log('error', 'grading has stopped, and will be tried again', { detail: this.failure });
        await setTimeout(RETRY_MS[failures] ?? RETRY_MS.at(-1), undefined, { signal: stop }).catch(() => {});
      }
    }
  }

  async #gradeUntilIdle(round: AbortController): Promise<void> {
    const { course, data, options, log, suiteOf } = this.context;
    const { signal } = round;
    setMaxListeners(0, signal);
    const suites = await Promise.all(versionsInUse(this.context).map(suiteOf));
    const hide = [data.path, dirname(course.path), course.roster ?? [], ...suites.map(({ folders }) => folders)].flat();
    const testCount = Math.max(0, ...suites.map(({ tests }) => tests.length));
    const onWarning = (detail: string): void => log('warning', 'grading', { detail });
    const settings = { ...options, out: data.path, testCount, expectedBuilds: course.people.size, signal, onWarning };
    await withExecutor(settings, hide, async (host, executor) => {
      const [usual, confirming] = this.#judges(host, executor, signal);
      const lanes = options.queue === undefined ? LANES_PER_JOB * host.slots.jobs : executor.capacity;
      const running = new Set<Promise<unknown>>();
      while (!signal.aborted && !this.#turns.isIdle) {
        for (let step = this.#turns.start(lanes); step; step = this.#turns.start(lanes)) {
          const done: Promise<unknown> = this.#runStep(step.kind === 'confirm' ? confirming : usual, step, round).then(
            () => running.delete(done),
          );
          running.add(done);
        }
        await this.#change(signal).catch(() => {});
        if (this.#turns.isIdle) await this.#change(signal, IDLE_MS).catch(() => {});
      }
      await Promise.all(running);
      signal.throwIfAborted();
    });
  }

  /** Waits until a step has been added or has ended, or for `ms`. */
  async #change(signal: AbortSignal, ms?: number): Promise<void> {
    const timer = ms && globalThis.setTimeout(() => this.#events.emit('change'), ms);
    await nextEvent(this.#events, 'change', { signal }).finally(() => clearTimeout(timer));
  }

  #judges(host: Host, executor: Executor, signal: AbortSignal): [Judge, Judge] {
    const prepared = new Map<string, Promise<PreparedSuite>>();
    const prepare = (version: string): Promise<PreparedSuite> =>
      once(prepared, version, async () => prepareForAttempts(host, executor, await this.context.suiteOf(version)));
    if (this.context.options.queue !== undefined) {
      const judge = { host, executor, prepare, confirmsTimeouts: true };
      return [judge, judge];
    }
    const { slots } = host;
    const judgeWith = (alone: Slots['alone']): Judge => {
      const own = { ...host, slots: { jobs: slots.jobs, share: slots.share.bind(slots), alone } };
      return { host: own, executor: localExecutor(own), prepare, confirmsTimeouts: false };
    };
    return [
      judgeWith((work) => slots.share(work)),
      judgeWith(async (work) => {
        while (this.steps.some(({ kind }) => kind === 'upload')) await this.#change(signal);
        return slots.alone(work);
      }),
    ];
  }

  /** A failure ends the round. The step then stays, and is tried again in the next one. */
  async #runStep(judge: Judge, step: Step, round: AbortController): Promise<void> {
    const { context } = this;
    const { attempt, kind } = step;
    const started = performance.now();
    let left: Step[] | undefined;
    try {
      const result = await gradeAttempt(context, judge, step);
      const { status, open } = result.summary;
      const isUnusable = status === 'judge-error' || open.status === 'needs-review';
      const isFirstSuite = (attempt.results[0] ?? result).suite === result.suite;
      saveResult(context.data.db, result, isUnusable && result.isFinal && isFirstSuite);
      this.failure = undefined;
      const ms = Math.round(performance.now() - started);
      context.log('info', 'graded', { attempt: attempt.id, kind, status, isFinal: result.isFinal, ms });
      this.onResult(attempt.assignment);
      const assignment = context.course.assignments.find(({ id }) => id === attempt.assignment);
      left = assignment ? stepsOf(assignment, standingOf(context, assignment, attempt.student)) : [];
    } catch (error) {
      round.abort(error);
    }
    this.#turns.finish(step, left);
    this.#events.emit('change');
  }
}
