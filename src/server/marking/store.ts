import { InputError } from '../../core/messages/errors.js';
import type { Change } from '../../marks/change.js';
import type { ClassToMark, PageSettings, SavedMarks, WorkEvidence } from '../../report/html/marking/data.js';

/** All that the routes of the marking page need, for one marker and one assignment. */
export interface MarkingStore extends PageSettings {
  loadClass(): Promise<ClassToMark>;
  /** Undefined when no work with this key has anything to mark. */
  loadWork(key: string): Promise<WorkEvidence | undefined>;
  loadMarks(): Promise<SavedMarks>;
  /**
   * Returns once the change would survive a crash. It throws `RefusedChange` if the change can never be saved. After any
   * other error, the page sends the change again.
   */
  save(change: Change): Promise<void>;
}

export class RefusedChange extends InputError {}
