/** What the marking page gets from its server. The two come from one build, so this may change freely. */
import type { PartCheck } from '../../../core/describe.js';
import type { Criterion } from '../../../core/kinds/rubric/model.js';
import type { SubmissionResult, TestReport } from '../../../core/model/results.js';
import type { MarkerFile, MarkSource } from '../../../marks/model.js';
import type { Work } from '../../../store/marking.js';
import type { SourceFile } from '../class-data.js';

/** What is inside the page itself. */
export interface PageSettings {
  readonly marker: string;
  /** Whether names are hidden when the page opens. */
  readonly hideNames: boolean;
}

export interface ClassToMark {
  /** It changes when the class is graded again. */
  readonly version: string;
  readonly suite: string;
  readonly title: string;
  readonly rubric: readonly Criterion[];
  readonly works: readonly WorkToMark[];
  /** How many works cannot be marked yet, because they need review or are still being graded. */
  readonly notReady: number;
}

export interface WorkToMark extends Work {
  /** Names the work in addresses. It does not show who the authors are. */
  readonly key: string;
  /** The student's name, or the names of a team's members. */
  readonly name: string;
  /** The authors' ids and keys and the team's name, if `name` does not have them. */
  readonly details: string;
  /** The ids of the criteria that apply. Empty when marks cannot change the grade. */
  readonly criteria: readonly string[];
}

export interface SavedMarks {
  /** It changes when anything below does. */
  readonly version: string;
  /** The file that this marker's changes go to. */
  readonly own: MarkerFile & Pick<MarkSource, 'path'>;
  readonly others: readonly MarkSource[];
  /** Such as a file that cannot be read. */
  readonly problems: readonly string[];
}

/** The page says which versions it has. The reply leaves out what has not changed. */
export interface Update {
  readonly class?: ClassToMark;
  readonly marks?: SavedMarks;
}

/** One work's source and test results. */
export interface WorkEvidence {
  /** The hash of `sources`. A change to the work's marks states it. */
  readonly files: string;
  readonly sources: readonly SourceFile[];
  readonly result: SubmissionResult;
  /** The points that aval gave by itself. `points` is null after a judge error. */
  readonly automatic: { readonly points: number | null; readonly maxPoints: number };
  /** `explanations` are the findings in words. */
  readonly tests: readonly { readonly test: TestReport; readonly explanations: readonly string[] }[];
  readonly checks: readonly PartCheck[];
}
