import type { ComponentChildren } from 'preact';
import type { Transcript } from '../../core/model/evidence.js';
import type { Outcome } from '../../core/model/outcome.js';
import type { SubmissionResult } from '../../core/model/results.js';
import type { ClassProps } from './selection.js';

/** What a kind of test adds to the pages. Each method returns nothing for the results of another kind. */
export interface KindView {
  /** Replaces the plain transcript of a dialogue. */
  transcript(transcript: Transcript, outcome: Outcome): ComponentChildren;
  /** A section about one submission, for the student's feedback page or for the class page's inspector. */
  submission(result: SubmissionResult, page: 'feedback' | 'class'): ComponentChildren;
  /** A section of the class page. `id` is the id of its element, and `title` is the text of the link to it. */
  classSection(props: ClassProps): { id: string; title: string; content: ComponentChildren } | undefined;
}
