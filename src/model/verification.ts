/** What `aval verify --json` prints. Fields may be added, never changed. */
export interface Verification {
  readonly format: 1;
  /** No check failed or met a judge error. */
  readonly ok: boolean;
  readonly suites: readonly SuiteVerification[];
}

export interface SuiteVerification {
  readonly name: string;
  readonly path: string;
  readonly checks: readonly VerifyCheck[];
}

export interface VerifyCheck {
  readonly kind: 'tests' | 'reference' | 'solution';
  /** The program or test that was checked. */
  readonly subject: string;
  /** A `warning` does not fail the verification. */
  readonly status: 'passed' | 'warning' | 'failed' | 'judge-error';
  readonly detail: string;
}
