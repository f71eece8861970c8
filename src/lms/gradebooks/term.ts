import { resolve } from 'node:path';
import { count } from '../../core/messages/catalogue.js';
import { InputError } from '../../core/messages/errors.js';
import { statusNames } from '../../core/messages/verdicts.js';
import type { SubmissionScore } from '../../core/model/results.js';
import { plainWords } from '../../node/files/sheet.js';
import { gradesToDrop, weightedMean } from './drop-lowest.js';
import { rescale } from './fill.js';
import { type MarkOptions, readMarks } from './marks.js';
import type { ExportSummary } from './summary.js';
import type { Mark, TermItem } from './term-item.js';
import { type Person, peopleOf, type TermEntry } from './term-people.js';

export interface TermOptions extends MarkOptions {
  /** The most grades to drop for each student. */
  readonly dropLowest?: number;
  /** The items that are never dropped, by their labels or sources. */
  readonly keep?: readonly string[];
}

export interface TermGradebook extends ExportSummary {
  /** The header, and then one row for each student. */
  readonly rows: (string | number | undefined)[][];
}

/** `note` says why there is no `percent`, or else which missing work counts as 0. */
interface Total {
  readonly percent?: number;
  readonly note: string;
  readonly dropped: readonly TermItem[];
}

export async function termGradebook(entries: readonly TermEntry[], options: TermOptions): Promise<TermGradebook> {
  const { dropLowest = 0 } = options;
  const people = peopleOf(entries, options.force);
  const marks = await readMarks(people, options);
  const items = [...reportItems(entries, people), ...marks.items];
  if (items.every(({ weight }) => weight === 0)) throw new InputError('every weight is 0. Give some report a weight');
  const droppable = droppableItems(items, options);
  const totals = [...people].map(([key, { student }]) => ({
    key,
    student,
    ...totalOf(key, items, droppable, dropLowest),
  }));
  const rows = totals.map(({ key, student, percent, note, dropped }) => {
    const cells = items.map((item) => cellOf(markOf(item, key)));
    return [key, student.name, student.section, ...cells, percent, note, ...(dropLowest ? [labelsOf(dropped)] : [])];
  });
  const titles = items.map(({ label, maximum, weight }) => `${label} (out of ${maximum}, weight ${weight})`);
  const finished = totals.filter(({ percent }) => percent !== undefined);
  const withZeros = finished.filter(({ note }) => note !== '').length;
  const withDrops = finished.filter(({ dropped }) => dropped.length > 0).length;
  const notes = [
    ...marks.notes,
    withZeros > 0 && `Missing work counts as 0 for ${count(withZeros, 'student')}: see the column "note".`,
    dropLowest > 0 &&
      `Dropping up to ${dropLowest} of ${labelsOf(droppable)} raises the total of ${count(withDrops, 'student')}: see the column "dropped".`,
  ].filter((note) => note !== false);
  return {
    rows: [['key', 'name', 'section', ...titles, 'total_percent', 'note', ...(dropLowest ? ['dropped'] : [])], ...rows],
    written: finished.length,
    notes,
    skipped: totals
      .filter(({ percent }) => percent === undefined)
      .map(({ key, student, note }) => ({ id: key, name: student.name, reason: note })),
    unmatchedRows: marks.unmatchedRows,
  };
}

/**
 * The weighted mean of a student's grades. Excused and dropped work is left out of the mean, and missing work counts as
 * zero. If some work has no grade yet, there is no total and nothing is dropped.
 */
function totalOf(key: string, items: readonly TermItem[], droppable: readonly TermItem[], most: number): Total {
  const counted = items.filter((item) => item.weight > 0 && markOf(item, key) !== 'excused');
  if (counted.length === 0) return { note: 'excused from everything', dropped: [] };
  const open = counted.filter((item) => typeof markOf(item, key) !== 'number' && markOf(item, key) !== 'missing');
  if (open.length > 0) return { note: `no grade yet for ${labelsOf(open)}`, dropped: [] };
  const grades = counted.map((item) => {
    const mark = markOf(item, key);
    const share = typeof mark === 'number' ? mark / (item.maximum || 1) : 0;
    return { item, weight: item.weight, share, droppable: droppable.includes(item) };
  });
  const dropped = gradesToDrop(grades, most).map(({ item }) => item);
  const kept = grades.filter(({ item }) => !dropped.includes(item));
  const missing = kept.map(({ item }) => item).filter((item) => markOf(item, key) === 'missing');
  const note = missing.length > 0 ? `counted as 0: ${labelsOf(missing)}` : '';
  return { percent: rescale(weightedMean(kept), 1, 100), note, dropped };
}

function reportItems(entries: readonly TermEntry[], people: ReadonlyMap<string, Person>): TermItem[] {
  const isNameShared = new Set(entries.map(({ results }) => results.suite.name)).size < entries.length;
  const markIn = ({ score = null, status = 'missing' }: Partial<SubmissionScore> = {}): Mark =>
    status === 'excused' ? status : (score ?? status);
  return entries.map((entry) => ({
    label: isNameShared ? entry.report : entry.results.suite.name,
    source: entry.report,
    weight: entry.weight,
    maximum: entry.results.submissions[0]?.maxScore ?? 0,
    marks: new Map([...people].map(([key, { results }]) => [key, markIn(results.get(entry))])),
  }));
}

function droppableItems(items: readonly TermItem[], { dropLowest, keep = [] }: TermOptions): TermItem[] {
  if (!dropLowest) {
    if (keep.length > 0) throw new InputError('--keep protects a grade from --drop-lowest. Give both, or neither');
    return [];
  }
  const isNamed = ({ label, source }: TermItem, name: string): boolean =>
    plainWords(label) === plainWords(name) || resolve(source) === resolve(name);
  const unknown = keep.find((name) => !items.some((item) => isNamed(item, name)));
  if (unknown !== undefined) {
    throw new InputError(`--keep: "${unknown}" is not a report, a sheet of marks or one of ${labelsOf(items)}`);
  }
  const droppable = items.filter((item) => item.weight > 0 && !keep.some((name) => isNamed(item, name)));
  if (dropLowest < droppable.length) return droppable;
  throw new InputError(
    `--drop-lowest ${dropLowest} needs at least ${dropLowest + 1} grades to choose from, and has ${labelsOf(droppable) || 'none'}. Drop or keep fewer`,
  );
}

function markOf({ marks }: TermItem, key: string): Mark {
  return marks.get(key) ?? 'missing';
}

function cellOf(mark: Mark): string | number {
  return typeof mark === 'number' ? mark : statusNames.en[mark];
}

function labelsOf(items: readonly TermItem[]): string {
  return items.map(({ label }) => label).join(', ');
}
