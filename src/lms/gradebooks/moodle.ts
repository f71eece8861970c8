import type { Locale } from '../../core/messages/catalogue.js';
import { InputError } from '../../core/messages/errors.js';
import type { Results, SubmissionScore } from '../../core/model/results.js';
import { type Edit, plainWords, type Row, type Sheet, textAt } from '../../node/files/sheet.js';
import { findColumn } from '../people-columns.js';
import { teamColumn } from '../teams/moodle.js';
import {
  asWorksheet,
  WORKSHEET_COLUMNS as COLUMNS,
  isBlank,
  readPossibleWorksheet,
  type Worksheet,
} from '../worksheet.js';
import { type FilledSheet, type FillOptions, fillSheet, findOwners, matchesNobody, type Owners } from './fill.js';

const SEPARATOR_NAMES = new Map([
  [';', 'semicolon'],
  ['\t', 'tab'],
]);

const ADVICE = 'Use the file from "Download grading worksheet", and do not move its columns';

const WITHOUT_PARTICIPANTS = {
  mayHoldIds: (column: string): boolean => !COLUMNS.identifier.test(column),
  advice: `Moodle's own numbers are not used. Give the roster a column "key" with the email addresses that Moodle has, and write the report again`,
};

/** The option of Moodle's upload form that turns off its comparison of dates. */
const IGNORE_DATES = {
  en: 'Allow updating records that have been modified more recently in Moodle than in the spreadsheet',
  'pt-BR': 'Permitir a atualização dos registros que foram modificados mais recentemente no Moodle do que na planilha',
};

export interface WorksheetOptions extends FillOptions {
  /** The ids are known not to be Moodle's. One that equals a participant's number does so by chance. */
  readonly hasOwnIds: boolean;
}

/** Reads a worksheet, and finds the row of each student. */
export async function matchWorksheet(
  path: string,
  results: Results,
  { hasOwnIds }: WorksheetOptions,
): Promise<{ sheet: Worksheet; owners: Owners }> {
  const isKnown = (column: string): boolean => Object.values(COLUMNS).some((pattern) => pattern.test(column));
  const read = await readPossibleWorksheet(path, isKnown, ADVICE);
  const sheet: Worksheet = asWorksheet(read) ?? read;
  checkColumns(sheet);
  if (!hasOwnIds) refuseTeamsAsStudents(sheet, results);
  const owners = findOwners(sheet, results, hasOwnIds ? WITHOUT_PARTICIPANTS : {});
  // If the participant ids do not match, the worksheet is for another assignment, even if the students' keys match.
  if (!hasOwnIds && owners.byKey && results.submissions.every(({ id }) => /^\d+$/.test(id))) {
    throw matchesNobody(sheet, results.submissions);
  }
  return { sheet, owners };
}

/** Moodle silently skips a grade that is locked or out of range, so this function reports those cases itself. */
export async function fillWorksheet(
  path: string,
  results: Results,
  feedbackOf: (result: SubmissionScore, locale: Locale) => string,
  options: WorksheetOptions,
): Promise<FilledSheet> {
  const { sheet, owners } = await matchWorksheet(path, results, options);
  const at = (name: keyof typeof COLUMNS): number => findColumn(sheet, COLUMNS[name]);
  if (at('scale') >= 0) {
    throw new InputError(`${path}: this assignment is graded on a scale of words. Set its grade type to points`);
  }
  const { locale = 'en' } = sheet;
  const maximumOf = (row: Row): string => textAt(row, at('maximum'));
  const [maximumRow, ...others] = [...owners.ids.keys()].filter((row) => maximumOf(row) !== '');
  const different = maximumRow && others.find((row) => maximumOf(row) !== maximumOf(maximumRow));
  if (different) {
    throw new InputError(
      `${path}:${different.line}: the maximum grade differs from that on line ${maximumRow?.line}. Download the file again`,
    );
  }
  const text = (result: SubmissionScore): string => asHtml(feedbackOf(result, locale));
  const { edits, ...filled } = fillSheet(sheet, results, owners, {
    keepExisting: options.keepExisting,
    force: options.force,
    gradeColumn: at('grade'),
    maximum: maximumRow && { row: maximumRow, column: at('maximum') },
    decimalMark: locale === 'pt-BR' ? ',' : '.',
    allowsExtraCredit: false,
    locked: (row) =>
      /^(no|nao|false)$/.test(plainWords(textAt(row, at('changeable')))) ? 'locked in Moodle' : undefined,
    feedback: at('feedback') < 0 ? undefined : { column: at('feedback'), text },
  });
  const settings = [
    ...(sheet.separator === ',' ? [] : [`the separator ${SEPARATOR_NAMES.get(sheet.separator) ?? sheet.separator}`]),
    ...(sheet.encoding.startsWith('UTF-8') ? [] : [`the encoding ${sheet.encoding}`]),
  ];
  const notes = [
    ...filled.notes,
    ...(sheet.locale ? [] : notesOnLanguage(sheet)),
    ...(sheet.header.line > 1
      ? [`The header is on line ${sheet.header.line}. Remove the lines above it before you upload.`]
      : []),
    ...(at('feedback') < 0 ? ['The worksheet has no column for feedback comments, so none are written.'] : []),
    ...(settings.length > 0 ? [`In Moodle's upload form, choose ${settings.join(' and ')}.`] : []),
    ...notesOnSkips(sheet, edits, owners.ids),
  ];
  return { ...filled, notes, content: sheet.rewrite(edits) };
}

function notesOnLanguage(sheet: Sheet): string[] {
  const titleOf = (pattern: RegExp): string => textAt(sheet.header, findColumn(sheet, pattern));
  const comments = titleOf(COLUMNS.feedback) && `, and comments in English to "${titleOf(COLUMNS.feedback)}"`;
  const answers = new Set(sheet.rows.map((row) => textAt(row, findColumn(sheet, COLUMNS.changeable))));
  return [
    `aval does not know this worksheet's language. By the order of the columns, grades go to "${titleOf(COLUMNS.grade)}"${comments}.`,
    ...(answers.size > 1 ? [`Moodle skips the grades that are locked: see "${titleOf(COLUMNS.changeable)}".`] : []),
  ];
}

/**
 * Moodle skips a row if the grade that it holds is newer than the row's date. It reads that date only in English, and
 * takes any other as 1970. It also skips a grade that equals the one it holds, and compares "no grade" as equal to 0.
 */
function notesOnSkips(sheet: Worksheet, edits: readonly Edit[], ids: ReadonlyMap<Row, string>): string[] {
  const grades = edits.filter(({ column }) => column === findColumn(sheet, COLUMNS.grade));
  const idsOf = (some: readonly Edit[]): string => some.map(({ row }) => ids.get(row)).join(', ');
  const dated = grades.filter(({ row }) => !isBlank(textAt(row, findColumn(sheet, COLUMNS.modified))));
  const zeros = grades.filter(({ text }) => /^0[.,]00$/.test(text));
  const option = sheet.locale
    ? `"${IGNORE_DATES[sheet.locale]}"`
    : `the option that in English is "${IGNORE_DATES.en}"`;
  return [
    ...(sheet.locale !== 'en' && dated.length > 0
      ? [
          `In the upload form, tick ${option}. Moodle reads dates only in English, and otherwise skips the students who already have a grade or feedback: ${idsOf(dated)}.`,
        ]
      : [
          'Moodle skips a grade that was edited there after this worksheet was downloaded, unless the upload allows it.',
        ]),
    ...(zeros.length > 0 ? [`Moodle may skip a grade of 0. After the upload, check ${idsOf(zeros)}.`] : []),
  ];
}

function checkColumns(sheet: Worksheet): void {
  const required = { Identifier: COLUMNS.identifier, Grade: COLUMNS.grade, 'Last modified (grade)': COLUMNS.modified };
  for (const [title, pattern] of Object.entries(required)) {
    const found = sheet.columns.filter((column) => pattern.test(column)).length;
    const problem = `Moodle needs one column "${title}", and this file has ${found || 'none'}`;
    if (found !== 1) throw new InputError(`${sheet.path}: ${problem}. ${ADVICE}`);
  }
}

function refuseTeamsAsStudents(sheet: Worksheet, { submissions }: Results): void {
  const folders = submissions.flatMap(({ id, student: { name } = {} }) =>
    name && /^\d+$/.test(id) ? [{ id, name }] : [],
  );
  if (folders[0] && !submissions.some(({ team }) => team) && teamColumn(sheet, folders) !== undefined) {
    throw new InputError(
      `${sheet.path}: "${folders[0].name}" is a team, and Moodle grades its members. Grade again with --roster ${sheet.path}`,
    );
  }
}

/** Moodle shows a feedback comment as HTML. */
function asHtml(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/\r?\n|\r/g, '<br>');
}
