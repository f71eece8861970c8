import { prepareSuite } from '../../../../src/core/run/prepare.js';
import { runTests } from '../../../../src/core/run/run-tests.js';
import { withHost } from '../../../../src/node/host.js';
import { loadSuite } from '../../../../src/suite/load.js';
import { fixture } from '../../../support/judge.js';
import { programAt } from '../../../support/plain.js';

/** A fixture program, its suite, and the violation or verdict that it must get. */
const CASES = [
  ['wins.py', 'strict', 'accepted'],
  ['wins-untidily.py', 'strict', 'accepted'],
  ['wins-silently.py', 'suite', 'accepted'],
  ['wins-silently.py', 'strict', 'missing-ending'],
  ['wins-then-crashes.py', 'suite', 'runtime-error'],
  ['half-line-then-crash.py', 'suite', 'runtime-error'],
  ['malformed-guess.py', 'suite', 'malformed-guess'],
  ['malformed-then-crash.py', 'suite', 'malformed-guess'],
  ['blank-line.py', 'suite', 'malformed-guess'],
  ['huge-line.py', 'suite', 'malformed-guess'],
  ['early-exit.py', 'suite', 'early-exit'],
  ['guesses-and-exits.py', 'suite', 'early-exit'],
  ['false-claim.py', 'suite', 'false-claim'],
  ['gives-up.py', 'suite', 'false-claim'],
  ['output-after-end.py', 'suite', 'output-after-end'],
  ['guess-limit.py', 'suite', 'guess-limit'],
  ['never-reads.py', 'suite', 'guess-limit'],
  ['guess-limit.py', 'impossible', 'missed-contradiction'],
];

/** Plays every case so many times in separate games, and lists each game that did not go as it must. */
export function surprises(options: object, repeats: number, cases = CASES) {
  return withHost(options, [], async (host) => {
    const found = [];
    for (const [name, suiteName, expected] of cases) {
      const suite = await prepareSuite(host, await loadSuite(fixture(`mastermind/${suiteName}.yaml`)));
      const tests = Array.from({ length: repeats }, () => ({ ...suite.tests[0] }));
      for (const { outcome } of await runTests(
        { ...host, walks: false },
        await programAt(fixture(`mastermind/${name}`), suite),
        {
          ...suite,
          tests,
        },
      )) {
        const got = outcome.verdict === 'protocol-violation' ? outcome.game.violation : outcome.verdict;
        if (got !== expected) found.push(`${name} on ${suiteName}: ${got} ${JSON.stringify(outcome.findings)}`);
      }
    }
    return found;
  });
}
