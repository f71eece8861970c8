import { count } from '../core/messages/catalogue.js';
import { JudgeError } from '../core/messages/errors.js';
import { sayFinding } from '../core/messages/findings.js';
import { verdictNames } from '../core/messages/verdicts.js';
import type { Program } from '../core/model/program.js';
import type { Suite } from '../core/model/suite.js';
import { identify } from '../core/run/author-programs.js';
import { judgeOnSuite } from '../core/run/run-tests.js';
import { recall, remember } from '../node/files/cache.js';
import type { Session } from '../node/host.js';

/**
 * Judges the reference as a student would be, before a class is. A missing header, a limit too low or a wrong written
 * output would otherwise cost every student the same points in silence. Returns warnings; throws if it does not build.
 */
export async function rehearse(session: Session, suite: Suite): Promise<string[]> {
  const { reference, tests } = suite;
  const expectsNothing = tests.every(
    ({ task }) =>
      task.kind === 'plain' &&
      task.compare.mode !== 'checker' &&
      task.outputFiles.length === 0 &&
      task.expected.length === 0,
  );
  if (expectsNothing) return ['every test expects an empty output, so an empty program gets full marks'];
  // Where the reference cannot run, its outputs are written in the suite, or their tests are judge errors already.
  const identity = reference && (await identify(session, reference).catch(() => undefined));
  if (!reference || !identity) return [];
  // Only a pass is remembered: a failure may have been the machine's.
  const key = ['rehearsal', identity, tests, suite.groups, session.runner.isolation];
  if (recall(key)) return [];
  const doubt = await doubtFrom(session, suite, reference);
  if (doubt === undefined) remember(key, []);
  return doubt === undefined ? [] : [doubt];
}

async function doubtFrom(session: Session, suite: Suite, reference: Program): Promise<string | undefined> {
  const judged = await judgeOnSuite(session, reference, suite);
  const failed = judged.filter(({ outcome }) => outcome.verdict !== 'accepted' && outcome.verdict !== 'judge-error');
  const [first] = failed;
  if (!first) return undefined;
  const { verdict, findings } = first.outcome;
  if (verdict === 'compile-error') {
    throw new JudgeError(
      `the reference ${reference.name} does not build, so the suite is at fault:\n${findings.map((finding) => sayFinding(finding, 'en')).join('\n')}`,
    );
  }
  return `THE SUITE MAY BE WRONG: its own reference fails ${count(failed.length, 'test')}, such as ${first.test.id} (${verdictNames.en[verdict]}). See: aval verify`;
}
