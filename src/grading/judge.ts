import { MissingToolError, toolchainVersion } from '../languages/build.js';
import type { Isolation } from '../model/facts.js';
import type { Outcome } from '../model/outcome.js';
import type { Language, Program } from '../model/program.js';
import type { Test } from '../model/suite.js';
import { type JudgeOptions, judgeUnits } from './judge-program.js';
import type { Session } from './session.js';
import type { Unit } from './units.js';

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
