/** Decides which step runs next. Students take turns, so many uploads from one student do not delay another's first. */
import type { Step } from './steps.js';

/** While uploads keep coming, a confirmation goes ahead after this time. Otherwise one student could hold them all back. */
export const MAX_WAIT_FOR_QUIET_MS = 120_000;

export class Turns {
  /** By assignment and student, in the order of their turns. A running step is still here. */
  readonly #steps = new Map<string, readonly Step[]>();
  readonly #running = new Set<Step>();
  /** Since when the next confirmation has been waiting. */
  #waitingSince: number | undefined;

  get isIdle(): boolean {
    return this.#steps.size === 0 && this.#running.size === 0;
  }

  get isBusy(): boolean {
    return this.#running.size > 0;
  }

  get hasUploads(): boolean {
    return [...this.#steps.values()].some((steps) => steps.some(({ kind }) => kind === 'upload'));
  }

  /** A student who already has a turn keeps it. */
  set(assignment: string, student: string, steps: readonly Step[]): void {
    if (steps.length > 0) this.#steps.set(keyOf(assignment, student), steps);
    else this.#steps.delete(keyOf(assignment, student));
  }

  clear(): void {
    this.#steps.clear();
  }

  /** The steps that wait or run, in the order of their turns. */
  all(): Step[] {
    return [...this.#steps.values()].flat();
  }

  /**
   * Starts the next step, if any may start. At most `most` uploads run at once. A regrade starts only while fewer than
   * half as many steps run. One confirmation runs at a time, and starts when no upload is left or it has waited too long.
   */
  start(most: number, now = performance.now()): Step | undefined {
    const running = [...this.#running];
    const others = running.filter(({ kind }) => kind !== 'confirm');
    // A confirmation waits for the uploads, so it must not keep back an upload of the same student.
    const isFree = ({ attempt }: Step): boolean => !others.some((other) => other.attempt.student === attempt.student);
    const steps = this.all();
    const next = (kind: Step['kind']): Step | undefined => steps.find((step) => step.kind === kind && isFree(step));
    if (others.length < running.length || !steps.some(({ kind }) => kind === 'confirm')) this.#waitingSince = undefined;
    else this.#waitingSince ??= now;
    const mayConfirm =
      this.#waitingSince !== undefined && (now - this.#waitingSince >= MAX_WAIT_FOR_QUIET_MS || !this.hasUploads);
    const step =
      (others.length < most ? next('upload') : undefined) ??
      (others.length < most / 2 ? next('regrade') : undefined) ??
      (mayConfirm ? next('confirm') : undefined);
    if (step?.kind === 'confirm') this.#waitingSince = undefined;
    if (step) this.#running.add(step);
    return step;
  }

  /** The student goes to the end of the line, with the steps that are left. Without `left`, nothing has changed. */
  finish(step: Step, left?: readonly Step[]): void {
    const { assignment, student } = step.attempt;
    this.#running.delete(step);
    if (!left) return;
    this.#steps.delete(keyOf(assignment, student));
    this.set(assignment, student, left);
  }

  isRunning(attempt: number): boolean {
    return [...this.#running].some((step) => step.attempt.id === attempt);
  }
}

/** An assignment's id has no space. */
function keyOf(assignment: string, student: string): string {
  return `${assignment} ${student}`;
}
