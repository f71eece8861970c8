import { describeParts } from '../core/describe.js';
import { statusNames, verdictNames } from '../core/messages/verdicts.js';
import type { SubmissionScore, TestScore } from '../core/model/results.js';
import { withoutRubric } from '../core/score/score.js';
import { listed } from '../core/text/listed.js';
import { compareText } from '../core/text/natural-order.js';
import type { Grading } from '../store/grading.js';

export interface GradeChange {
  readonly id: string;
  /** `gained`: the student had no grade before. `lost`: has none now. `same`: only the status changed. */
  readonly direction: 'up' | 'down' | 'gained' | 'lost' | 'same';
  /** Null when the student is not in that grading. */
  readonly before: Pick<SubmissionScore, 'status' | 'score'> | null;
  readonly after: Pick<SubmissionScore, 'status' | 'score'> | null;
  readonly causes: readonly ChangeCause[];
}

interface ChangeCause {
  readonly kind: 'status' | 'files' | 'verdicts' | 'tests' | 'weights' | 'marks' | 'policy' | 'scoring';
  readonly text: string;
  /** The ids of the tests that changed in this way. */
  readonly tests?: readonly string[];
}

/** `files` is a hash of the student's own files. */
interface ResultWithFiles extends SubmissionScore {
  readonly files?: string;
}

/** How many tests are named in the text of a cause. Its `tests` field lists all of them. */
const MAX_NAMED = 3;

/** The students whose grade or status changed between two gradings, and why. This is computed, never stored. */
export function changesBetween(earlier: Grading, later: Grading): GradeChange[] {
  const [oldResults, newResults] = [resultsById(earlier), resultsById(later)];
  return [...new Set([...oldResults.keys(), ...newResults.keys()])].sort(compareText).flatMap((id) => {
    const [before, after] = [oldResults.get(id), newResults.get(id)];
    if (before?.score === after?.score && before?.status === after?.status) return [];
    return {
      id,
      direction: directionOf(before?.score ?? null, after?.score ?? null),
      before: before ? { status: before.status, score: before.score } : null,
      after: after ? { status: after.status, score: after.score } : null,
      causes:
        before && after
          ? causesOf(before, after)
          : [{ kind: 'status', text: after ? 'new in this grading' : 'not in this grading' }],
    };
  });
}

function resultsById({ results, records }: Grading): Map<string, ResultWithFiles> {
  const files = new Map(records.map((record) => [record.id, record.files]));
  return new Map(results.submissions.map((result) => [result.id, { ...result, files: files.get(result.id) }]));
}

function directionOf(before: number | null, after: number | null): GradeChange['direction'] {
  if (before === after) return 'same';
  if (before === null) return 'gained';
  if (after === null) return 'lost';
  return after > before ? 'up' : 'down';
}

function causesOf(before: ResultWithFiles, after: ResultWithFiles): ChangeCause[] {
  const changed = (kind: ChangeCause['kind'], say: (result: ResultWithFiles) => string, what = ''): ChangeCause[] =>
    say(before) === say(after) ? [] : [{ kind, text: `${what}${say(before)} → ${say(after)}` }];
  const bothRan = before.tests.length > 0 && after.tests.length > 0;
  const causes: ChangeCause[] = [
    ...changed('status', ({ status }) => statusNames.en[status]),
    ...(bothRan && before.files !== after.files ? [{ kind: 'files', text: 'new files' } as const] : []),
    ...(bothRan ? testCauses(before.tests, after.tests) : []),
    ...(before.rawScore !== null && after.rawScore !== null
      ? changed('verdicts', (result) => sayParts(result, result === before ? after : before))
      : []),
    ...markCauses(before, after),
    ...changed('weights', ({ maxScore }) => `${maxScore}`, 'full grade: '),
    ...changed('policy', sayAdjustments, 'policy: '),
  ];
  return causes.length > 0 ? causes : [{ kind: 'scoring', text: "the suite's scoring changed" }];
}

/** A criterion's first mark is not listed. The change of status says it. */
function markCauses(before: SubmissionScore, after: SubmissionScore): ChangeCause[] {
  return after.parts.flatMap(({ id, rubric, points }) => {
    const earlier = before.parts.find((part) => part.id === id)?.points ?? null;
    if (!rubric || earlier === null || earlier === points) return [];
    return { kind: 'marks', text: `${id}: ${earlier} → ${points ?? 'not marked'}` };
  });
}

function testCauses(before: readonly TestScore[], after: readonly TestScore[]): ChangeCause[] {
  const earlier = new Map(before.map((test) => [test.id, test]));
  const later = new Set(after.map(({ id }) => id));
  const notes = [
    ...after.flatMap((test) => changesOfTest(earlier.get(test.id), test).map((note) => ({ ...note, id: test.id }))),
    ...before.filter(({ id }) => !later.has(id)).map(({ id }) => ({ kind: 'tests', text: 'removed', id }) as const),
  ];
  const byText = new Map<string, { kind: ChangeCause['kind']; tests: string[] }>();
  for (const { kind, text, id } of notes)
    if (!byText.get(text)?.tests.push(id)) byText.set(text, { kind, tests: [id] });
  return [...byText].map(([text, { kind, tests }]) => ({ kind, text: `${listed(tests, MAX_NAMED)}: ${text}`, tests }));
}

function changesOfTest(before: TestScore | undefined, after: TestScore): ChangeCause[] {
  if (!before) return [{ kind: 'tests', text: `added, ${sayVerdict(after)}` }];
  const notes: ChangeCause[] = [];
  if (sayVerdict(before) !== sayVerdict(after)) {
    notes.push({ kind: 'verdicts', text: `${sayVerdict(before)} → ${sayVerdict(after)}` });
  }
  if (before.policy !== after.policy) {
    notes.push({ kind: 'policy', text: `${after.policy ?? `no longer ${before.policy}`} by the policy` });
  } else if (before.weight !== after.weight) {
    notes.push({ kind: 'weights', text: `weight ${before.weight} → ${after.weight}` });
  }
  return notes;
}

function sayVerdict({ verdict, credit, policy }: TestScore): string {
  return verdictNames.en[verdict] + (verdict === 'partial' && !policy ? ` (${Math.floor(credit * 100)}%)` : '');
}

/** Leaves out the parts that are the same in `other`. */
function sayParts(result: SubmissionScore, other: SubmissionScore): string {
  const [own = [], others = []] = [result, other].map((each) =>
    describeParts(withoutRubric(each), 'en').map(({ label, exercise }) => (exercise ? `${exercise}: ${label}` : label)),
  );
  const labels = own.filter((label) => !others.includes(label));
  return labels.join(', ') || (own.length > 0 ? 'no such part' : 'only the tests');
}

function sayAdjustments({ adjustments, score }: SubmissionScore): string {
  const texts = adjustments.map(({ kind, points }) =>
    kind === 'set' ? `set to ${score}` : `${kind} ${points > 0 ? '+' : ''}${points}`,
  );
  return texts.join(', ') || 'no adjustment';
}
