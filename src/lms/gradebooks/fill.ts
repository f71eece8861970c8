/** Fills in the grade file of any LMS: matches rows to students, scales the grades, and reports what was left out. */

import { InputError } from '../../core/messages/errors.js';
import type { Results, SubmissionScore } from '../../core/model/results.js';
import { once } from '../../core/once.js';
import { roundPoints } from '../../core/score/points.js';
import { type Edit, type Row, type Sheet, textAt } from '../../node/files/sheet.js';
import { namesDiffer } from '../compare-names.js';
import { idAt, type Matching, matchRows, nameWarnings, normalizeId, peopleRows } from '../match-rows.js';
import { isIdColumn, studentIn } from '../people-columns.js';
import { isOwnerInDoubt } from '../submission.js';
import { isBlank } from '../worksheet.js';
import { type ExportSummary, type Skipped, whyNoGrade } from './summary.js';

export interface FilledSheet extends ExportSummary {
  readonly content: Buffer;
}

export interface FillOptions {
  /** A grade or a comment that is already in the file stays as it is. */
  readonly keepExisting?: boolean;
  /** Also fills in a row whose name or key is not the student's. */
  readonly force?: boolean;
}

/** How one LMS expects grades to be written. */
interface GradeFormat extends FillOptions {
  readonly gradeColumn: number;
  /** The cell that holds the maximum grade. */
  readonly maximum?: { readonly row: Row; readonly column: number };
  /** Used when no number in the file shows the decimal mark. */
  readonly decimalMark: string;
  /** Whether a grade may be above the maximum. */
  readonly allowsExtraCredit: boolean;
  /** What to write for an excused student, if the LMS supports that. */
  readonly excused?: string;
  /** The reason why a row must not be changed, if there is one. */
  locked(row: Row): string | undefined;
  readonly feedback?: { readonly column: number; text(result: SubmissionScore): string };
}

export interface Owners extends Matching {
  /** True if rows were matched by the students' keys, because too few ids were found. */
  readonly byKey: boolean;
}

/** `mayHoldIds` limits the search to some headers. `advice` ends the error for a sheet that matches nobody. */
export function findOwners(
  sheet: Sheet,
  { submissions }: Results,
  { mayHoldIds, advice }: { mayHoldIds?: (column: string) => boolean; advice?: string } = {},
): Owners {
  const allIds = submissions.map(({ id }) => id);
  const byId = matchRows(sheet, allIds, mayHoldIds);
  if (byId && byId.ids.size * 2 >= submissions.length) return { ...byId, byKey: false };
  const idsByKey = new Map<string, string | undefined>();
  for (const { id, student: { key } = {} } of submissions)
    if (key) idsByKey.set(key, idsByKey.has(key) ? undefined : id);
  const uniqueKeys = [...idsByKey.keys()].filter((key) => idsByKey.get(key));
  const byKey = matchRows(sheet, uniqueKeys, mayHoldIds);
  if (byId && byId.ids.size >= (byKey?.ids.size ?? 0)) return { ...byId, byKey: false };
  if (!byKey) throw matchesNobody(sheet, submissions, advice);
  const ids = new Map([...byKey.ids].map(([row, key]) => [row, idsByKey.get(key) ?? key]));
  return { column: byKey.column, ids, byKey: true };
}

export function matchesNobody(
  sheet: Sheet,
  submissions: readonly SubmissionScore[],
  advice = 'Is it the file of another assignment or course?',
): InputError {
  const examples = submissions.slice(0, 3).map(({ id }) => id);
  return new InputError(
    `${sheet.path}: no row has the id of a graded student, such as ${examples.join(', ')}. ${advice}`,
  );
}

/**
 * Two kinds of id can be equal by chance, such as a team's number and a participant's. Returns a function that says why a
 * row may not be its student's.
 */
export function ownerDoubts(sheet: Sheet): (row: Row, result: SubmissionScore) => string | undefined {
  const rowsWith = new Map<string, Row[]>();
  const idColumns = [...sheet.columns.keys()].filter((at) => isIdColumn(sheet.columns[at] ?? ''));
  for (const row of peopleRows(sheet))
    for (const at of idColumns) once(rowsWith, normalizeId(idAt(sheet, row, at)), () => []).push(row);
  return (row, { student }) => {
    const { name } = studentIn(sheet, row);
    const start = `line ${row.line} has this id, but`;
    if (namesDiffer(name, student?.name)) return `${start} the name "${name}". If that is the same person, add --force`;
    const withKey = (student?.key && rowsWith.get(normalizeId(student.key))) || [];
    return withKey[0] && !withKey.includes(row)
      ? `${start} line ${withKey[0].line} has this student's key, ${student?.key}. If the id is right, add --force`
      : undefined;
  };
}

export function fillSheet(
  sheet: Sheet,
  results: Results,
  owners: Owners,
  format: GradeFormat,
): ExportSummary & { readonly edits: readonly Edit[] } {
  const byId = new Map(results.submissions.map((result) => [result.id, result]));
  const points = results.submissions[0]?.maxScore ?? 0;
  const { maximum, decimalMark } = scaleOf(sheet, format);
  const edits: Edit[] = [];
  const skipped: Skipped[] = [];
  const skip = ({ id, student }: SubmissionScore, reason: string): number =>
    skipped.push({ id, name: student?.name, reason });
  const capped: string[] = [];
  const replaced: string[] = [];
  const keptComments: string[] = [];
  const gradeOf = ({ id, score, status }: SubmissionScore): string | undefined => {
    if (status === 'excused') return format.excused;
    if (score === null) return undefined;
    const scaled = rescale(score, points, maximum ?? points);
    const grade = Math.max(0, format.allowsExtraCredit || maximum === undefined ? scaled : Math.min(scaled, maximum));
    if (grade !== scaled) capped.push(`${id} (${scaled})`);
    return grade.toFixed(2).replace('.', decimalMark);
  };
  const doubtAbout = ownerDoubts(sheet);
  for (const [row, id] of owners.ids) {
    const result = byId.get(id);
    if (!result) continue;
    const doubt = format.force ? undefined : doubtAbout(row, result);
    if (doubt) {
      skip(result, doubt);
      continue;
    }
    const before = textAt(row, format.gradeColumn);
    const locked = format.locked(row);
    const grade = locked === undefined ? gradeOf(result) : undefined;
    if (grade === undefined) {
      const kept = /\d/.test(before) ? `; the grade stays ${before}` : '';
      skip(result, (locked ?? whyNoGrade(result)) + kept);
      continue;
    }
    const changes = [{ row, column: format.gradeColumn, text: grade }];
    const scaled =
      maximum !== undefined && maximum !== points && result.score !== null ? ` (${grade} / ${maximum})` : '';
    if (format.feedback)
      changes.push({ row, column: format.feedback.column, text: format.feedback.text(result) + scaled });
    const lost = changes.filter(({ column, text }) => {
      const there = textAt(row, column);
      return !isBlank(there) && there !== text && numberIn(there) !== numberIn(text);
    });
    if (!format.keepExisting) {
      if (lost.length > 0) replaced.push(id);
      edits.push(...changes);
    } else if (lost.some(({ column }) => column === format.gradeColumn)) {
      skip(result, `already graded; the grade stays ${before}, and aval's is ${grade}`);
    } else {
      if (lost.length > 0) keptComments.push(id);
      edits.push(...changes.filter((change) => !lost.includes(change)));
    }
  }
  const matched = new Set(owners.ids.values());
  for (const result of results.submissions)
    if (!matched.has(result.id)) skip(result, isOwnerInDoubt(result) ? whyNoGrade(result) : 'no row in this file');
  const names = new Map(results.submissions.map(({ id, student }) => [id, student?.name]));
  const notes = [
    maximum === undefined && `The file does not say what the grade is out of, so grades are written out of ${points}.`,
    maximum !== undefined && maximum !== points && `Grades are scaled from the suite's ${points} points to ${maximum}.`,
    owners.byKey && `Rows are matched by the students' keys, in the column "${textAt(sheet.header, owners.column)}".`,
    capped.length > 0 && `Brought within the range that the LMS takes: ${capped.join(', ')}.`,
    replaced.length > 0 &&
      `A different grade or comment was already there, and is replaced, for ${replaced.join(', ')}. To keep them, add --keep-existing.`,
    keptComments.length > 0 && `The comment that was already there is kept, for ${keptComments.join(', ')}.`,
    ...(format.force ? nameWarnings(sheet, owners, names) : []),
  ].filter((note) => note !== false);
  const unmatchedRows = peopleRows(sheet)
    .filter((row) => !owners.ids.has(row))
    .map((row) => ({ line: row.line, id: idAt(sheet, row, owners.column), name: studentIn(sheet, row).name }));
  const written = edits.filter(({ column }) => column === format.gradeColumn).length;
  return { edits, written, notes, skipped, unmatchedRows };
}

/** A score below full marks is never rounded up to full marks. */
export function rescale(score: number, from: number, to: number): number {
  if (from === to || from === 0) return score;
  const scaled = roundPoints((score * to) / from);
  return score < from && scaled >= to ? roundPoints(to - 0.01) : scaled;
}

function scaleOf(sheet: Sheet, format: GradeFormat): { maximum?: number; decimalMark: string } {
  const stated = format.maximum ? textAt(format.maximum.row, format.maximum.column) : '';
  const grades = sheet.rows.map((row) => textAt(row, format.gradeColumn));
  const marks = [stated, ...grades].map((text) => /^\d[\d.,\s]*?([.,])(\d{1,2}|\d{4,})$/.exec(text)?.[1]);
  const decimalMark = marks.find(Boolean) ?? format.decimalMark;
  if (stated === '') return { decimalMark };
  const place = `${sheet.path}:${format.maximum?.row.line}: the maximum grade, "${stated}",`;
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(stated)) {
    throw new InputError(`${place} can be read with decimals or with thousands. Write it with two decimals`);
  }
  const maximum = numberIn(stated);
  if (Number.isNaN(maximum)) throw new InputError(`${place} is not a number. Download the file again`);
  // Canvas gives 0 points to work that is only for extra credit.
  return { decimalMark, ...(maximum > 0 && { maximum }) };
}

/** The last `.` or `,` is taken as the decimal mark. Returns NaN if the text is not a number. */
export function numberIn(text: string): number {
  return /^\d[\d.,\s]*(E[+-]\d+)?$/i.test(text)
    ? Number(text.replace(/\s|[.,](?=.*[.,])/g, '').replace(',', '.'))
    : Number.NaN;
}
