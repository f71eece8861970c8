/**
 * Keeps an ordinary output folder for each assignment. Every grade, the class page and the marking page come from it.
 * It is written again when the staff ask for it and something has changed, and in the background.
 */
import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { describeError } from '../../core/messages/errors.js';
import { type Data, string } from '../../core/model/schema.js';
import { once } from '../../core/once.js';
import { digest } from '../../node/files/fingerprint.js';
import { BUILD_ID } from '../../node/files/package.js';
import { stampOf } from '../../node/files/read.js';
import { gradingNumbers } from '../../store/gradings.js';
import { readStored, writeStored } from '../../store/stored-file.js';
import type { CourseContext } from '../context.js';
import { stateOf } from '../data/assignments.js';
import { layoutOf } from '../data/layout.js';
import type { Assignment } from '../model.js';
import { marksFilesOf } from './class-batch.js';
import { type Snapshot, snapshotOf } from './snapshot.js';
import { type ReportSummary, ReportSummarySchema, runTask } from './task.js';

/** How long a report may stay out of date in the background. Students read a released one. */
const DELAY_MS = { released: 2000, other: 120_000, afterFailure: 30_000 };

/** `inputs` is a hash of all that the summary was made from. */
const VersionedSchema = z.object({ inputs: string, summary: ReportSummarySchema });

type Versioned = Data<typeof VersionedSchema>;

interface Report {
  written?: Versioned;
  preview?: Versioned;
  /** Since when it may be out of date. */
  changedAt?: number;
  isUpdating?: boolean;
  /** When the last update that succeeded began, by `Date.now`. */
  checkedAt?: number;
  failure?: string;
  /** An update that has not started yet. Whoever asks now can share it. */
  next?: Promise<ReportSummary>;
}

export interface LatestReport extends Pick<Report, 'failure'>, Required<Pick<Report, 'checkedAt'>> {
  readonly summary?: ReportSummary;
  readonly isCurrent: boolean;
}

export class ClassReports extends EventEmitter<{ written: [] }> {
  readonly #reports = new Map<string, Report>();
  readonly #inTurn = pLimit(1);

  constructor(
    private readonly context: CourseContext,
    private readonly signal: AbortSignal,
  ) {
    super();
  }

  folderOf(id: string): string {
    return join(layoutOf(this.context.data.path).reports, id);
  }

  /** The report as it was last written. It does not wait. */
  latest(id: string): LatestReport {
    const { written, changedAt, isUpdating, checkedAt = 0, failure } = this.#reportOf(id);
    return { summary: written?.summary, isCurrent: changedAt === undefined && !isUpdating, checkedAt, failure };
  }

  noteChange(id: string): void {
    this.#reportOf(id).changedAt ??= performance.now();
  }

  /** The report with all that happened before this call. It compares the inputs, and does not rely on `noteChange`. */
  update(assignment: Assignment): Promise<ReportSummary> {
    const report = this.#reportOf(assignment.id);
    report.next ??= this.#inTurn(() => {
      report.next = undefined;
      return this.#write(this.#latestOf(assignment), report);
    });
    return report.next;
  }

  /** The grades that another version of the suite would give, and how they differ. */
  async preview(assignment: Assignment, suiteVersion: string): Promise<ReportSummary> {
    // The suite in use may be broken, and that may be the reason for the new one.
    await this.update(assignment).catch(() => {});
    const report = this.#reportOf(assignment.id);
    return this.#inTurn(async () => {
      const snapshot = snapshotOf(this.context, this.#latestOf(assignment), suiteVersion);
      const inputs = `${report.written?.inputs} ${inputsOf(snapshot)}`;
      if (report.preview?.inputs !== inputs) report.preview = { inputs, summary: await this.#run(snapshot, true) };
      return report.preview.summary;
    });
  }

  /** Call it often. `isQuiet` says that no attempt is being graded. */
  updateInBackground(isQuiet: boolean): void {
    if (this.#inTurn.activeCount > 0) return;
    const due = this.context.course.assignments.find(({ id }) => {
      const { changedAt, failure } = this.#reportOf(id);
      if (changedAt === undefined) return false;
      const age = performance.now() - changedAt;
      if (stateOf(this.context.data.db, id).release === 'shown')
        return age > (failure ? DELAY_MS.afterFailure : DELAY_MS.released);
      return isQuiet && age > DELAY_MS.other;
    });
    // `latest` and the log have the failure.
    if (due) this.update(due).catch(() => {});
  }

  /** Resolves when no report is being written. */
  idle(): Promise<void> {
    return this.#inTurn(() => {});
  }

  async #write(assignment: Assignment, report: Report): Promise<ReportSummary> {
    const { id } = assignment;
    const checkedAt = Date.now();
    Object.assign(report, { changedAt: undefined, isUpdating: true });
    try {
      await this.context.arrivals.settled();
      const snapshot = snapshotOf(this.context, assignment);
      const inputs = inputsOf(snapshot);
      let { written } = report;
      if (written?.inputs !== inputs || gradingNumbers(this.folderOf(id)).length === 0) {
        // If the process is killed half way, the folder fits neither the old inputs nor the new ones.
        if (written) this.#remember(id, report, { ...written, inputs: '' });
        written = { inputs, summary: await this.#run(snapshot, false) };
        this.#remember(id, report, written);
      }
      Object.assign(report, { checkedAt, failure: undefined });
      return written.summary;
    } catch (error) {
      Object.assign(report, { changedAt: performance.now(), failure: describeError(error) });
      if (!this.signal.aborted)
        this.context.log('error', 'the grades were not updated', { assignment: id, detail: report.failure });
      throw error;
    } finally {
      report.isUpdating = false;
      this.emit('written');
    }
  }

  #run(snapshot: Snapshot, preview: boolean): Promise<ReportSummary> {
    const work = { kind: 'report', snapshot, out: this.folderOf(snapshot.assignment), preview } as const;
    return runTask(this.context, work, ReportSummarySchema, this.signal);
  }

  #remember(id: string, report: Report, written: Versioned): void {
    writeStored(this.#summaryPath(id), written);
    report.written = written;
  }

  /** The course file may have been read again while the update waited for its turn. */
  #latestOf(assignment: Assignment): Assignment {
    return this.context.course.assignments.find(({ id }) => id === assignment.id) ?? assignment;
  }

  #reportOf(id: string): Report {
    return once(this.#reports, id, () => ({
      written: readStored(this.#summaryPath(id), VersionedSchema),
      changedAt: performance.now(),
    }));
  }

  #summaryPath(id: string): string {
    return join(this.folderOf(id), 'store', 'site.json.gz');
  }
}

function inputsOf(snapshot: Snapshot): string {
  const marks = marksFilesOf(snapshot).map((path) => [path, stampOf(path)]);
  return digest(Buffer.from(JSON.stringify([BUILD_ID, snapshot, marks])));
}
