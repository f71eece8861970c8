/**
 * The thread that grades attempts. `aval grade` repeats a doubtful timeout with nothing beside it, which pauses all other
 * runs. Here that would make the whole class wait. So such a result is first saved as not final, and a later step confirms
 * it when no upload is waiting. A new upload then waits for at most one test.
 */
import { EventEmitter, once as nextEvent, setMaxListeners } from 'node:events';
import { withExecutor } from '../../batch/executor.js';
import type { Host } from '../../core/host.js';
import { describeError } from '../../core/messages/errors.js';
import type { SuiteDraft } from '../../core/model/suite.js';
import { once } from '../../core/once.js';
import { type Executor, localExecutor } from '../../core/run/run-units.js';
import type { Slots } from '../../core/run/slots.js';
import type { HostOptions } from '../../node/host.js';
import { within } from '../../node/within.js';
import type { AttemptResult } from '../data/attempts.js';
import { loadSuiteCopy } from '../data/suite-copy.js';
import { logFromThread as log, offerMethods } from '../thread.js';
import { gradeAttempt, type Judge, type PreparedSuite, prepareForAttempts } from './grade-attempt.js';
import type { Step } from './steps.js';
import { MAX_WAIT_FOR_QUIET_MS } from './turns.js';

/** More attempts than jobs are under way, and share the jobs test by test. So a slow one does not block a quick one. */
const ATTEMPTS_PER_JOB = 3;

export interface GradingSettings extends Omit<HostOptions, 'signal'> {
  readonly queue?: string;
  readonly forAuthors: HostOptions;
  readonly data: string;
  readonly hide: readonly string[];
  readonly testCount: number;
  readonly expectedBuilds: number;
}

/** `unreadableSuite` is the error. */
type Graded = AttemptResult | { readonly unreadableSuite: string };

export type GradingMethods = typeof methods;

const closing = new AbortController();
const { signal } = closing;
setMaxListeners(0, signal);
const events = new EventEmitter().setMaxListeners(0);
let hasUploads = false;
let grade: ((step: Step, suiteCopy: string) => Promise<Graded>) | undefined;
let closed: Promise<unknown> | undefined;

const methods = {
  /** Opens the sandboxes or the queue. Returns how many attempts should be under way at once. */
  open(settings: GradingSettings): Promise<number> {
    const onWarning = (detail: string): void => log('warning', 'grading', { detail });
    return new Promise((resolve, reject) => {
      const options = { ...settings, out: settings.data, signal, onWarning };
      closed = withExecutor(options, settings.hide, async (host, executor) => {
        grade = graderOn(host, executor, settings);
        resolve(settings.queue === undefined ? ATTEMPTS_PER_JOB * host.slots.jobs : executor.capacity);
        if (!signal.aborted) await nextEvent(signal, 'abort');
      }).catch(reject);
    });
  },

  /** `suiteCopy` is the hash of the copy of the step's suite. */
  async grade(step: Step, suiteCopy: string): Promise<Graded> {
    if (!grade) throw new Error('the grading thread is not open');
    return grade(step, suiteCopy);
  },

  /** Whether any upload has no result yet. */
  async noteUploads(areThere: boolean): Promise<void> {
    hasUploads = areThere;
    if (!hasUploads) events.emit('quiet');
  },

  /** Ends the programs that are running, and removes their files. */
  async close(): Promise<void> {
    closing.abort();
    await closed;
  },
};

offerMethods(methods);

function graderOn(
  host: Host,
  executor: Executor,
  { data, cold, queue, forAuthors }: GradingSettings,
): NonNullable<typeof grade> {
  const onWorkers: Judge = { host, executor, confirmsItself: true };
  const [usual, confirming] = queue === undefined ? localJudges(host) : [onWorkers, onWorkers];
  const drafts = new Map<string, Promise<SuiteDraft>>();
  const prepared = new Map<string, Promise<PreparedSuite>>();
  return async (step, copy) => {
    let draft: SuiteDraft;
    try {
      draft = await once(drafts, copy, () => loadSuiteCopy(data, copy, { ...forAuthors, signal }));
    } catch (error) {
      signal.throwIfAborted();
      drafts.delete(copy);
      return { unreadableSuite: describeError(error) };
    }
    const isConfirming = step.kind === 'confirm';
    // The machine may have been repaired since the suite's own programs failed.
    if (isConfirming && (await prepared.get(copy)?.then(hasFault, () => true))) prepared.delete(copy);
    const prepare = (): Promise<PreparedSuite> => once(prepared, copy, () => prepareForAttempts(host, executor, draft));
    return gradeAttempt(isConfirming ? confirming : usual, { data, cold, log, draft, prepare }, step);
  };
}

function hasFault({ suite }: PreparedSuite): boolean {
  return suite.tests.some(({ fault }) => fault !== undefined);
}

/** The first never runs a program alone. The second does so when no upload is waiting. */
function localJudges(host: Host): [Judge, Judge] {
  const { slots } = host;
  const judgeWith = (alone: Slots['alone']): Judge => {
    const own = { ...host, slots: { jobs: slots.jobs, share: slots.share.bind(slots), alone } };
    return { host: own, executor: localExecutor(own), confirmsItself: false };
  };
  return [
    judgeWith((work) => slots.share(work)),
    judgeWith(async (work) => {
      if (hasUploads) await within(MAX_WAIT_FOR_QUIET_MS, nextEvent(events, 'quiet', { signal }));
      return slots.alone(work);
    }),
  ];
}
