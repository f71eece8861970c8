import type { PageContent } from '../../report/self-check/content.js';
import type { CheckState } from './use-check.js';
import type { Work } from './use-work.js';

/** What every view of a run gets. */
export interface RunProps {
  readonly content: PageContent;
  readonly state: CheckState;
  readonly work: Work;
}
