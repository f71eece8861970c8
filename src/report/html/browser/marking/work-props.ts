import type { Criterion } from '../../../../core/kinds/rubric/model.js';
import type { Change } from '../../../../marks/change.js';
import type { WorkEvidence } from '../../marking/data.js';
import type { NameHider } from '../../marking/hide-names.js';
import type { MarkedWork, Progress } from '../../marking/progress.js';

/** What the parts of the page get for the work that is open. */
export interface WorkProps {
  readonly marked: MarkedWork;
  readonly evidence: WorkEvidence;
  readonly progress: Progress;
  /** All the criteria of the suite. */
  readonly rubric: readonly Criterion[];
  /** The path of this marker's file, which is the `origin` of their marks. */
  readonly ownPath: string;
  readonly hider: NameHider;
  /** The part of a change that names the student, and the files that the page shows. */
  readonly on: { readonly student: string; readonly files: string };
  send(...changes: Change[]): void;
  /** Shows a short message at the foot of the page. */
  say(text: string): void;
}
