import { join, resolve } from 'node:path';
import type { SuiteDraft } from '../core/model/suite.js';
import type { Executor } from '../core/run/run-units.js';
import { type Intake, openIntake } from '../lms/intake.js';
import { type Policy, readPolicy } from '../policy/read.js';
import { type GradeArguments, marksOf, policiesOf } from '../store/grading.js';
import type { OwnRuns } from '../store/result-store.js';
import { loadSuite } from '../suite/load.js';
import type { RunOptions } from '../suite/run-options.js';
import { type Selection, selectTests } from '../suite/select.js';

export interface GradeOptions extends RunOptions {
  /** Where the results go. By default, `reports/<suite name>`. */
  readonly out?: string;
  /** Runs all tests again, even those that have stored results. */
  readonly fresh?: boolean;
  /** The path of a class list. If the last grading had one, give it again, or give `false` to grade without it. */
  readonly roster?: string | false;
  /**
   * The path of a policy, or several to merge. If the last grading had one, give it again, or give `false` to grade
   * without it.
   */
  readonly policy?: string | readonly string[] | false;
  /**
   * The path of a file or a folder of marks, or several. If the last grading had marks, give them again, or give `false` to
   * grade without them.
   */
  readonly marks?: string | readonly string[] | false;
  /** How submissions are named, such as `{id}_{name}_{file}`. */
  readonly pattern?: string;
  /** Returns the results and stores the outcomes of the tests, but changes no grade and no published file. */
  readonly preview?: boolean;
  /** Also looks for a small failing input for each program. */
  readonly hunt?: boolean;
  /** Shows hidden tests in full on the students' pages. */
  readonly reveal?: boolean;
  /** With `false`, the class page has no section on similar code. */
  readonly similar?: boolean;
  /** The URL of a Redis server. Its workers then run the submissions, with at least the isolation in `isolation`. */
  readonly queue?: string;
}

/** All that one `aval grade` was given, after it has been read and checked. */
export interface Batch {
  /** The suite with all its tests. */
  readonly fullSuite: SuiteDraft;
  /** The suite with the tests that were chosen. */
  readonly selectedSuite: SuiteDraft;
  readonly intake: Intake;
  readonly policy: Policy;
  readonly out: string;
  readonly given: GradeArguments;
  readonly options: GradeOptions;
  /** Present when the submissions have been run already, as on a course's site. Then none is run again. */
  readonly earlierRuns?: EarlierRuns;
}

export interface EarlierRuns {
  /** For a student who has no runs. */
  readonly none: Executor;
  of(id: string): OwnRuns | undefined;
}

/** Reads and checks the suite, the policy and the sources, then calls `work`. It runs nothing and writes nothing. */
export async function withBatch<T>(
  suite: string,
  sources: readonly string[],
  options: GradeOptions,
  work: (batch: Batch) => Promise<T>,
): Promise<T> {
  const fullSuite = await loadSuite(suite, options);
  const selectedSuite = selectTests(fullSuite, options);
  const policyPaths = policiesOf(options);
  const { useFiles, warnings: policyWarnings, forClass } = readPolicy(policyPaths, fullSuite);
  const roster = options.roster || undefined;
  const out = options.out ?? join('reports', selectedSuite.name);
  const intake = await openIntake(sources, selectedSuite, { roster, pattern: options.pattern, useFiles, out });
  try {
    const warnings = [...warningsOnSuite(fullSuite, options), ...policyWarnings, ...intake.warnings];
    for (const warning of warnings) options.onWarning?.(warning);
    const policy = forClass(intake.submissions);
    const given: GradeArguments = {
      sources: sources.map((source) => resolve(source)),
      ...(roster && { roster: resolve(roster) }),
      ...(policyPaths.length > 0 && { policy: [...new Set(policyPaths.map((path) => resolve(path)))] }),
      ...(marksOf(options).length > 0 && { marks: marksOf(options).map((path) => resolve(path)) }),
      pattern: options.pattern,
      timeMs: options.timeMs,
      ...(options.tests?.length && { tests: options.tests }),
      layouts: intake.layouts,
    };
    return await work({ fullSuite, selectedSuite, intake, policy, out, given, options });
  } finally {
    await intake.close();
  }
}

/** The suite's own warnings, and a warning when its hidden tests are public or some tests are left out. */
export function warningsOnSuite(suite: Omit<SuiteDraft, 'tests'>, { tests }: Selection): string[] {
  return [
    ...suite.warnings,
    ...(suite.exercises ?? [suite])
      .filter(({ bundled }) => bundled)
      .map(({ name }) => `${name} ships with aval, so its hidden tests and its reference are public`),
    ...(suite.withheldTests > 0
      ? [`this is a students' bundle: its ${suite.withheldTests} hidden tests are not here, and do not count`]
      : []),
    ...(tests?.length ? ['these grades cover only the tests chosen with --test'] : []),
  ];
}
