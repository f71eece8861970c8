/** After a run, decides whether a notebook may have failed only because a script runs differently from Jupyter. */
import type { SourcePlace } from '../../model/finding.js';
import type { TestRun } from '../../model/outcome.js';
import type { Program } from '../../model/program.js';
import type { Reason } from '../../model/reason.js';
import type { TestReport } from '../../model/results.js';
import type { UsedNotebook } from '../../model/upload.js';
import { toBytes } from '../../text/bytes.js';

type Doubt = Extract<Reason, { kind: 'notebook-differs' }>;

const MAX_PLACES = 3;

/** `tests` are those that count. `tryOnFailed` runs another program on a few of the tests that failed. */
export async function doubtAboutNotebook(
  notebook: UsedNotebook,
  program: Program,
  tests: readonly TestReport[],
  tryOnFailed: (other: Program) => Promise<readonly TestRun[]>,
): Promise<Reason | undefined> {
  const { jupyterOnly, displayed, withDisplays, ranOutOfOrder } = notebook;
  const doubt = (why: Doubt['why'], places: readonly SourcePlace[]): Doubt => ({
    kind: 'notebook-differs',
    path: notebook.uploadedAs,
    why,
    places: places.slice(0, MAX_PLACES),
  });
  const earnsNothing = tests.every(({ result }) => result.credit === 0);
  const crashes = tests.some(({ outcome }) => outcome.verdict === 'runtime-error');
  if (jupyterOnly.length > 0 && (earnsNothing || crashes)) return doubt('jupyter-only', jupyterOnly);
  const lacksName = tests.some(({ outcome }) =>
    outcome.findings.some((each) => each.kind === 'exception' && each.name === 'NameError'),
  );
  if (ranOutOfOrder && lacksName) return doubt('order', []);
  if (displayed.length === 0) return undefined;

  const files = program.files.map((file) =>
    file.path === notebook.path ? { ...file, content: toBytes(withDisplays) } : file,
  );
  for (const { test, outcome } of await tryOnFailed({ ...program, files })) {
    const before = tests.find(({ result }) => result.id === test.id)?.outcome;
    const printsMore = (outcome.evidence.stdout?.text.length ?? 0) > (before?.evidence.stdout?.text.length ?? 0);
    const mayPass = earnsNothing && printsMore && outcome.verdict === 'wrong-answer';
    if (mayPass || outcome.verdict === 'judge-error' || outcome.credit > (before?.credit ?? 1))
      return doubt('display', displayed.slice(-MAX_PLACES));
  }
  return undefined;
}
