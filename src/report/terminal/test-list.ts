import { mainFinding, nameMistake } from '../../core/describe.js';
import { checkMessages } from '../../core/messages/check.js';
import type { Finding } from '../../core/model/finding.js';
import type { TestReport } from '../../core/model/results.js';
import { testRow } from './failure.js';
import { crop, escapeLine, type Screen, table } from './screen.js';

/** If the list would be longer than this, tests are grouped only by their verdict. */
const MAX_LINES = 24;

/** One line for each test. Tests that fail in the same way are listed together, under the first of them. */
export function renderTestList(screen: Screen, tests: readonly TestReport[]): string[] {
  const byCause = groupTests(tests, causeOf);
  const groups =
    byCause.length > MAX_LINES ? groupTests(tests, ({ result }) => `${result.verdict} ${result.hidden}`) : byCause;
  const rows = table(
    groups.map(([first]) => testRow(screen, first)),
    [2],
  );
  return groups.flatMap(([, ...others], at) => {
    const ids = others
      .slice(0, 20)
      .map((test) => escapeLine(test.result.id))
      .join(', ');
    const more = screen.paint.dim(crop(`  ${checkMessages[screen.locale].alike(others.length, ids)}`, screen.width));
    return [rows[at] ?? '', ...(others.length > 0 ? [more] : [])];
  });
}

type TestGroup = [TestReport, ...TestReport[]];

function groupTests(tests: readonly TestReport[], keyOf: (test: TestReport) => unknown): TestGroup[] {
  const groups = new Map<unknown, TestGroup>();
  for (const test of tests) {
    const key = keyOf(test) ?? test;
    if (!groups.get(key)?.push(test)) groups.set(key, [test]);
  }
  return [...groups.values()];
}

/** A key that is equal for tests that fail in the same way. Undefined when this test must not be grouped. */
function causeOf({ result, outcome }: TestReport): string | undefined {
  if (result.hidden && result.wallMs === null) return `hidden ${result.verdict}`;
  if (result.verdict === 'accepted' || result.verdict === 'partial') return undefined;
  const finding = mainFinding(outcome);
  const cause = finding
    ? (nameMistake(outcome) ?? `${finding.kind} ${detailOf(finding)}`)
    : outcome.evidence.outputDigest;
  return cause && `${result.verdict} ${cause}`;
}

function detailOf(finding: Finding): string {
  if (finding.kind === 'exception') return `${finding.name} ${finding.place?.file} ${finding.place?.line}`;
  if (finding.kind === 'memory-error') return `${finding.fault} ${finding.place?.file} ${finding.place?.line}`;
  if (finding.kind === 'signal') return finding.signal;
  if (finding.kind === 'evaluator-message') return finding.text;
  return finding.kind === 'only-form' ? finding.aspects.join() : '';
}
