/** The result that an autograder reports to Gradescope or GitHub Classroom. */

import type { Catalogue } from '../../core/messages/catalogue.js';
import type { CheckView } from '../terminal/check.js';

export type PlatformReport =
  /** `view` has only what a student may see. In a `scoredTogether` group, a test's points depend on other tests. */
  | { readonly kind: 'graded'; readonly view: CheckView; readonly scoredTogether: ReadonlySet<string | undefined> }
  /** The upload contains no program that can be run. */
  | { readonly kind: 'refused'; readonly reason: Catalogue<string>; readonly maxScore: number }
  /** `detail` is for the staff, and `reason` for the student. */
  | {
      readonly kind: 'judge-error';
      readonly detail: string;
      readonly reason?: Catalogue<string>;
      readonly maxScore: number;
    };
