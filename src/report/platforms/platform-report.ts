/** What a platform's autograder has to report, and the shares of the score that both platforms want listed. */

import type { Catalogue } from '../../core/messages/catalogue.js';
import type { CheckView } from '../terminal/check.js';

export type PlatformReport =
  /** The report in `view` is the student's view. `scoredTogether` names the groups whose tests share their fate. */
  | { readonly kind: 'graded'; readonly view: CheckView; readonly scoredTogether: ReadonlySet<string | undefined> }
  /** What was handed in holds no program to run. */
  | { readonly kind: 'refused'; readonly reason: Catalogue<string>; readonly maxScore: number }
  /** `detail` is for the staff. */
  | { readonly kind: 'judge-error'; readonly detail: string; readonly maxScore: number };
