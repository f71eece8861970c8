/** What `aval verify --json` prints. Fields may be added, never changed. */
export interface Verification {
  readonly format: 1;
  /** True when no check failed or had a judge error. */
  readonly ok: boolean;
  readonly suites: readonly SuiteVerification[];
}

export interface SuiteVerification {
  readonly name: string;
  readonly path: string;
  readonly checks: readonly VerifyCheck[];
  /** Present with `--mutate`. Mutants that do not build are not counted. */
  readonly mutation?: MutationScore;
}

export interface VerifyCheck {
  readonly kind:
    | 'tests'
    | 'inputs'
    | 'duplicates'
    | 'characters'
    | 'integers'
    | 'reference'
    | 'determinism'
    | 'solution'
    | 'part'
    | 'empty'
    | 'starter'
    | 'constant'
    | 'time'
    | 'mutation'
    | 'mutant';
  /** The program or test that was checked. */
  readonly subject: string;
  /** A `warning` does not fail the verification. */
  readonly status: 'passed' | 'warning' | 'failed' | 'judge-error';
  readonly detail: string;
}

export interface MutationScore {
  readonly mutants: number;
  readonly caught: number;
  readonly survivors: readonly Survivor[];
}

/** A change to one token of a program. Lines and columns count from 1. */
export interface Mutation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly from: string;
  readonly to: string;
  /** The line, after the change. */
  readonly code: string;
}

/** A mutant that passes every test. */
export interface Survivor extends Mutation {
  /** How many new inputs it was run on. */
  readonly tries: number;
  /** A test that catches it, or null when none was found. */
  readonly test: { readonly input: string; readonly expected: string | null } | null;
}
