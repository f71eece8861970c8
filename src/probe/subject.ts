import { JudgeError } from '../core/messages/errors.js';
import { sayFinding } from '../core/messages/findings.js';
import type { Outcome } from '../core/model/outcome.js';
import type { Program } from '../core/model/program.js';
import type { Test } from '../core/model/suite.js';
import type { Unit } from '../core/model/units.js';
import { proveLanguage } from '../core/run/check-toolchain.js';
import { openTrial } from '../core/run/run-tests.js';
import type { Session } from '../node/host.js';

/** A built program. It gives its first failure on a unit, if it has one, and throws for a judge error. */
export type Subject = (unit: Unit<Test>, options?: { readonly cold: boolean }) => Promise<Outcome | undefined>;

/** Builds a program once, and keeps its boxes open while it is used. A program that does not build gives its log. */
export async function withSubject<T>(
  session: Session,
  program: Program,
  use: (subject: Subject) => Promise<T>,
): Promise<{ readonly value: T } | { readonly log: string }> {
  const prove = (): Promise<void> =>
    proveLanguage(
      session,
      program.language,
      program.files.filter((file) => file.provided),
    );
  const trial = await openTrial(session, program);
  if ('log' in trial) return prove().then(() => trial);
  const subject: Subject = async (unit, options) => {
    const outcomes = await trial.run(unit, session.warm && !options?.cold);
    const failure = outcomes.find(({ verdict }) => verdict !== 'accepted');
    if (failure?.verdict === 'runtime-error') await prove();
    if (failure?.verdict !== 'judge-error') return failure;
    throw new JudgeError(failure.findings.map((finding) => sayFinding(finding, 'en')).join('\n'));
  };
  try {
    return { value: await use(subject) };
  } finally {
    await trial.close();
  }
}
