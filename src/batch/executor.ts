import type { Isolation } from '../core/model/facts.js';
import type { Outcome } from '../core/model/outcome.js';
import type { Language, Program } from '../core/model/program.js';
import type { Test } from '../core/model/suite.js';
import type { Unit } from '../core/model/units.js';
import { MissingToolError, toolchainVersion } from '../core/run/build.js';
import { type JudgeOptions, judgeUnits } from '../core/run/run-tests.js';
import { type Session, type SessionOptions, withSession } from '../node/host.js';

/** What a batch needs of the machine, or the machines, that run its programs. */
export interface Judge {
  readonly isolation: Isolation;
  readonly supervised: boolean;
  /** How many submissions are worth having under way at once. */
  readonly capacity: number;
  /** Null when there is none. */
  toolchainVersion(language: Language): Promise<string | null>;
  judge(program: Program, units: readonly Unit<Test>[], options: JudgeOptions): Promise<Outcome[][]>;
}

export interface JudgeChoice extends SessionOptions {
  /** The URL of a Redis. With it, workers run the submissions, and `isolation` is the least that they must have. */
  readonly queue?: string;
  /** The output folder. */
  readonly out: string;
  readonly fresh?: boolean;
  readonly onWarning?: (warning: string) => void;
}

/** Runs `work` with a judge for submissions, by default in a sandbox, and a session for the suite's own programs. */
export async function withJudge<T>(
  options: JudgeChoice,
  hide: readonly string[],
  work: (session: Session, judge: Judge) => Promise<T>,
): Promise<T> {
  const { queue, isolation = 'sandbox' } = options;
  if (queue === undefined)
    return withSession({ ...options, isolation }, hide, (session) => work(session, localJudge(session)));
  const { withQueueJudge } = await import('../queue/queue-judge.js');
  return withQueueJudge(queue, { ...options, isolation }, (judge) =>
    withSession({ ...options, isolation: 'auto' }, hide, (session) => work(session, judge)),
  );
}

export function localJudge(session: Session): Judge {
  return {
    isolation: session.runner.isolation,
    supervised: session.runner.supervised,
    capacity: session.slots.jobs,
    toolchainVersion: (language) =>
      session.toolchain(language).then(toolchainVersion, (error: unknown) => {
        if (error instanceof MissingToolError) return null;
        throw error;
      }),
    judge: (program, units, options) => judgeUnits(session, program, units, options),
  };
}
