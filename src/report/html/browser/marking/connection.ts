/**
 * Sends the marker's changes in order, and between them asks what other markers did. One loop makes both kinds of
 * request, so a reply never holds older marks than those the page has. A change stays in the queue until the server
 * confirms or refuses it.
 */
import { describeError } from '../../../../core/messages/errors.js';
import { applyChange } from '../../../../marks/apply-change.js';
import type { Change } from '../../../../marks/change.js';
import type { MarkerFile } from '../../../../marks/model.js';
import type { ClassToMark, SavedMarks, Update, WorkEvidence } from '../../marking/data.js';
import { RequestError, request } from './request.js';
import { recall, remember } from './tab-memory.js';

const PAUSE_MS = 2000;
/** After these replies, sending the change again cannot help. */
const REFUSALS = [400, 409, 413];
const KEPT_WORKS = 10;

export interface ConnectionState {
  readonly class?: ClassToMark;
  /** Without the changes that are still `unsaved`. */
  readonly marks?: SavedMarks;
  readonly unsaved: readonly Change[];
  readonly refused: readonly { readonly change: Change; readonly reason: string }[];
  /** Why the last request failed. */
  readonly failure?: string;
}

export class Connection {
  state: ConnectionState = { unsaved: recall('unsaved', []), refused: recall('refused', []) };
  onChange = (_: ConnectionState): void => {};
  /** Ends the pause between requests. */
  wake = (): void => {};
  readonly #works = new Map<string, Promise<WorkEvidence>>();

  constructor() {
    void this.#run();
  }

  send = (...changes: Change[]): void => {
    this.#set({ unsaved: [...this.state.unsaved, ...changes] });
    this.wake();
  };

  forgetRefused = (): void => this.#set({ refused: [] });

  /** The last few are kept, so a work that was asked for in advance opens at once. */
  loadWork(key: string): Promise<WorkEvidence> {
    const loading = this.#works.get(key) ?? request(`works/${key}`).then((text): WorkEvidence => JSON.parse(text));
    this.#works.delete(key);
    this.#works.set(key, loading);
    for (const old of [...this.#works.keys()].slice(0, -KEPT_WORKS)) this.#works.delete(old);
    loading.catch(() => this.#works.delete(key));
    return loading;
  }

  async #run(): Promise<never> {
    for (;;) {
      const { unsaved, marks } = this.state;
      try {
        await (unsaved[0] && marks ? this.#save(unsaved[0], marks) : this.#update());
      } catch (error) {
        this.#set({ failure: describeError(error) });
      }
      if (this.state.unsaved.length > 0 && this.state.failure === undefined) continue;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, PAUSE_MS);
      });
    }
  }

  async #save(change: Change, marks: SavedMarks): Promise<void> {
    const done = (): Partial<ConnectionState> => ({ unsaved: this.state.unsaved.slice(1), failure: undefined });
    try {
      await request('changes', change);
      // The empty version makes the next update bring the file as it is on the server.
      this.#set({ ...done(), marks: { ...withChanges(marks, [change], this.state.class), version: '' } });
    } catch (error) {
      if (!(error instanceof RequestError && REFUSALS.includes(error.status))) throw error;
      this.#set({ ...done(), refused: [...this.state.refused, { change, reason: error.message }] });
      await this.#update();
    }
  }

  async #update(): Promise<void> {
    const versions = { class: this.state.class?.version ?? '', marks: this.state.marks?.version ?? '' };
    const update: Update = JSON.parse(await request(`update?${new URLSearchParams(versions)}`));
    if (update.class) this.#works.clear();
    if (update.class || update.marks || this.state.failure !== undefined) this.#set({ ...update, failure: undefined });
  }

  #set(change: Partial<ConnectionState>): void {
    this.state = { ...this.state, ...change };
    if (change.unsaved) remember('unsaved', change.unsaved);
    if (change.refused) remember('refused', change.refused);
    this.onChange(this.state);
  }
}

export function withChanges(marks: SavedMarks, changes: readonly Change[], marked?: ClassToMark): SavedMarks {
  const own = changes.reduce<MarkerFile>((file, change) => applyChange(file, change, marked?.works ?? []), marks.own);
  return { ...marks, own: { ...own, path: marks.own.path } };
}
