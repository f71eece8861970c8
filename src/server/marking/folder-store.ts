/** Reads the class from an output folder, and saves to a marker's file. Both may change while the page is open. */
import pLimit from 'p-limit';
import { InputError } from '../../core/messages/errors.js';
import { applyChange } from '../../marks/apply-change.js';
import type { Change } from '../../marks/change.js';
import { markedClassOf } from '../../marks/marked-class.js';
import type { MarkedClass } from '../../marks/model.js';
import { refusalOf } from '../../marks/refuse-change.js';
import { fingerprint } from '../../node/files/fingerprint.js';
import { stampOf } from '../../node/files/read.js';
import type { ClassToMark, PageSettings, SavedMarks, WorkEvidence } from '../../report/html/marking/data.js';
import { classToMark, resultToMark, workEvidence } from '../../report/html/marking/page.js';
import { type Grading, marksOf } from '../../store/grading.js';
import { currentGrading, gradingPath, readSubmission, requireGradings } from '../../store/gradings.js';
import { OtherMarks } from './other-marks.js';
import { OwnFile } from './own-file.js';
import { type MarkingStore, RefusedChange } from './store.js';

export interface FolderSettings extends PageSettings {
  /** An output folder of `aval grade`. */
  readonly report: string;
  /** Where the marker's file is saved. */
  readonly folder: string;
  /** More files and folders of marks to show. */
  readonly marks: readonly string[];
}

interface Loaded {
  readonly grading: Grading;
  readonly marked: MarkedClass;
  readonly shown: ClassToMark;
}

export class FolderMarkingStore implements MarkingStore {
  readonly marker: string;
  readonly hideNames: boolean;
  readonly #own: OwnFile;
  readonly #others = new OtherMarks();
  readonly #inTurn = pLimit(1);
  #loaded: Loaded | undefined;

  constructor(private readonly settings: FolderSettings) {
    this.marker = settings.marker;
    this.hideNames = settings.hideNames;
    this.#own = new OwnFile(settings.folder, settings.marker);
  }

  get path(): string {
    return this.#own.path;
  }

  get grading(): Grading {
    return this.#load().grading;
  }

  async loadClass(): Promise<ClassToMark> {
    return this.#load().shown;
  }

  async loadWork(key: string): Promise<WorkEvidence | undefined> {
    const { grading, shown } = this.#load();
    const work = shown.works.find((each) => each.key === key);
    const result = work && resultToMark(work, grading.results.submissions);
    if (!work?.files || !result) return undefined;
    const stored = readSubmission(this.settings.report, grading, result);
    if (!stored.versions) throw new InputError('the stored files of this student are damaged. Run "aval grade" again');
    return workEvidence(work.files, stored);
  }

  async loadMarks(): Promise<SavedMarks> {
    const loaded = this.#load();
    // The stamp is taken first. If the file changes in between, the page only reads it once more.
    const stamp = stampOf(this.path);
    const own = { ...this.#own.read(loaded.marked.suite), path: this.path };
    const { sources, problems, stamps } = await this.#readOthers(loaded);
    return { version: fingerprint([loaded.shown.version, stamp, stamps, problems]), own, others: sources, problems };
  }

  save(change: Change): Promise<void> {
    return this.#inTurn(async () => {
      const loaded = this.#load();
      const { sources } = await this.#readOthers(loaded);
      await this.#own.update(loaded.marked.suite, (file) => {
        const changed = applyChange(file, change, loaded.shown.works);
        // A change that was saved before is not refused now, even if the class was graded again since.
        if (changed === file) return file;
        const reusable = [file, ...sources].flatMap((source) => source.reusable);
        const refusal = refusalOf(change, loaded.shown, reusable);
        if (refusal) throw new RefusedChange(refusal);
        return changed;
      });
    });
  }

  #readOthers({ grading, marked }: Loaded): ReturnType<OtherMarks['read']> {
    const { marks, folder } = this.settings;
    return this.#others.read([...marksOf(grading.given), ...marks], folder, this.path, marked, grading.marking);
  }

  #load(): Loaded {
    const { report } = this.settings;
    const number = Math.max(...requireGradings(report));
    const version = `${number}-${stampOf(gradingPath(report, number))}`;
    if (this.#loaded?.shown.version !== version) {
      const grading = currentGrading(report);
      const marked = markedClassOf(report, grading);
      this.#loaded = { grading, marked, shown: classToMark(marked, grading, version) };
    }
    return this.#loaded;
  }
}
