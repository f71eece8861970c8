import type { Locale } from '../../core/messages/catalogue.js';
import { InputError } from '../../core/messages/errors.js';
import type { Results, SubmissionResult } from '../../core/model/results.js';
import { plainWords, type Row, readSheet, type Sheet, textAt } from '../../node/files/sheet.js';
import { findColumn, GROUP, PARTICIPANT } from '../people-columns.js';
import { type FilledSheet, fillSheet, findOwners, matchesNobody } from './fill.js';

const COLUMNS = {
  identifier: PARTICIPANT,
  grade: /^(grade|nota)$/,
  modified: /^(last modified grade|ultima modificacao nota)$/,
  maximum: /^(maximum grade|nota maxima)$/,
  scale: /^(scale|escala)$/,
  changeable: /^(grade can be changed|(a )?nota pode ser (alterada|modificada))$/,
  feedback: /^(feedback comments|comentarios de feedback)$/,
};

const SEPARATOR_NAMES = new Map([
  [';', 'semicolon'],
  ['\t', 'tab'],
]);

const ADVICE = 'Use the file from "Download grading worksheet", with Moodle set to English or Portuguese';

/** Moodle silently skips a grade that is locked or out of range, so this function reports those cases itself. */
export async function fillWorksheet(
  path: string,
  results: Results,
  feedbackOf: (result: SubmissionResult, locale: Locale) => string,
): Promise<FilledSheet> {
  const sheet = await readSheet(
    path,
    (column) => Object.values(COLUMNS).some((pattern) => pattern.test(column)),
    ADVICE,
  );
  const at = (name: keyof typeof COLUMNS): number => findColumn(sheet, COLUMNS[name]);
  checkWorksheet(sheet, results);
  const owners = findOwners(sheet, results);
  // If the participant ids do not match, the worksheet is for another assignment, even if the students' keys match.
  if (owners.byKey && results.submissions.every(({ id }) => /^\d+$/.test(id))) {
    throw matchesNobody(sheet, results.submissions);
  }
  const locale = sheet.columns[at('grade')] === 'nota' ? 'pt-BR' : 'en';
  const maximumOf = (row: Row): string => textAt(row, at('maximum'));
  const [maximumRow, ...others] = [...owners.ids.keys()].filter((row) => maximumOf(row) !== '');
  const different = maximumRow && others.find((row) => maximumOf(row) !== maximumOf(maximumRow));
  if (different) {
    throw new InputError(
      `${path}:${different.line}: the maximum grade differs from that on line ${maximumRow?.line}. Download the file again`,
    );
  }
  const text = (result: SubmissionResult): string => asHtml(feedbackOf(result, locale));
  const filled = fillSheet(sheet, results, owners, {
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
    ...(at('feedback') < 0 ? ['The worksheet has no column for feedback comments, so none are written.'] : []),
    ...(settings.length > 0 ? [`In Moodle's upload form, choose ${settings.join(' and ')}.`] : []),
    'Moodle skips a grade that was edited there after this worksheet was downloaded, unless the upload allows it.',
  ];
  return { ...filled, notes };
}

function checkWorksheet(sheet: Sheet, { submissions }: Results): void {
  const required = { Identifier: COLUMNS.identifier, Grade: COLUMNS.grade, 'Last modified (grade)': COLUMNS.modified };
  for (const [title, pattern] of Object.entries(required)) {
    const found = sheet.columns.filter((column) => pattern.test(column)).length;
    const problem = `Moodle needs one column "${title}", and this file has ${found || 'none'}`;
    if (found !== 1) throw new InputError(`${sheet.path}: ${problem}. ${ADVICE}`);
  }
  if (findColumn(sheet, COLUMNS.scale) >= 0) {
    throw new InputError(`${sheet.path}: this assignment is graded on a scale of words. Set its grade type to points`);
  }
  const teams = new Set(sheet.rows.map((row) => plainWords(textAt(row, findColumn(sheet, GROUP)))));
  const team = submissions.find(({ student }) => student?.name && teams.has(plainWords(student.name)));
  if (team) {
    throw new InputError(
      `${sheet.path}: "${team.student?.name}" is a team, and Moodle grades its members. Grade again with --roster ${sheet.path}`,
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
