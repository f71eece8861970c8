import pLimit from 'p-limit';
import { JudgeError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import { within } from '../../node/within.js';
import { authorOptions, type CourseContext, versionsInUse } from '../context.js';
import { copyOf } from '../data/assignments.js';
import { Thread } from '../thread.js';
import type { Checked, CheckingMethods } from './checking-thread.js';

/** A student has one upload checked at a time, so another thread is left for the others. */
const MAX_THREADS = 2;
/** An ordinary upload takes milliseconds. After this time it is accepted unchecked: a slow server must not lose it. */
const MAX_CHECK_MS = 10_000;
/** After this time, the next upload stops waiting for the thread that is busy. */
const SLOW_MS = 500;

const UNCHECKED: Checked = { repairs: { en: [], 'pt-BR': [] }, missing: [] };

/** Says at once whether an upload's files can be run. */
export class UploadChecker {
  readonly #threads = new Set<Thread<CheckingMethods>>();
  readonly #idle: Thread<CheckingMethods>[] = [];
  readonly #atOnce = pLimit(MAX_THREADS);
  /** Most checks are so quick that waiting is better than starting a second thread. */
  readonly #quickOnes = pLimit(1);

  #isClosed = false;

  constructor(private readonly context: CourseContext) {}

  /** Starts the first thread and has it read the suites, so that the first uploads do not wait for that. */
  async warmUp(): Promise<void> {
    const thread = this.#start();
    this.#idle.push(thread);
    // An upload to a suite that cannot be read gets the error.
    for (const version of versionsInUse(this.context)) await this.#load(thread, version).catch(() => {});
  }

  async check(suiteVersion: string, student: string, files: readonly NamedFile[]): Promise<Checked> {
    const { checking } = await this.#quickOnes(async () => {
      const checking = this.#atOnce(() => this.#check(suiteVersion, student, files));
      await within(SLOW_MS, checking).catch(() => {});
      return { checking };
    });
    return checking;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#threads].map((thread) => thread.end()));
  }

  async #check(suiteVersion: string, student: string, files: readonly NamedFile[]): Promise<Checked> {
    const thread = this.#idle.pop() ?? this.#start();
    let isReusable = false;
    try {
      const copy = await within(MAX_CHECK_MS, this.#load(thread, suiteVersion));
      const checked = copy && (await within(MAX_CHECK_MS, thread.call('check', copy, student, files)));
      // A slow thread is kept too. On a busy machine, starting new ones would make every check slower still.
      isReusable = Boolean(checked);
      return checked || UNCHECKED;
    } finally {
      if (isReusable) this.#idle.push(thread);
      else if (this.#threads.delete(thread)) await thread.end();
    }
  }

  /** Returns the hash of the suite's copy. */
  async #load(thread: Thread<CheckingMethods>, suiteVersion: string): Promise<string> {
    const { data, options } = this.context;
    const copy = copyOf(data.db, suiteVersion);
    await thread.call('load', data.path, copy, authorOptions(options));
    return copy;
  }

  #start(): Thread<CheckingMethods> {
    if (this.#isClosed) throw new JudgeError('the site is stopping');
    const thread = new Thread<CheckingMethods>('checking-thread', this.context.log);
    this.#threads.add(thread);
    return thread;
  }
}
