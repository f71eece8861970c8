/**
 * The headers of the columns that describe a student in rosters and LMS exports, after `plainWords` has normalized
 * them.
 */

import type { Student, Team } from '../core/model/results.js';
import { type Row, type Sheet, textAt } from '../node/files/sheet.js';

/** The column with Moodle's `Participant 101`. That number changes with each assignment. */
export const PARTICIPANT = /^(identifier|identificador)$/;
export const EMAIL = /^(e ?mail( address)?|endereco de e ?mail)$/;
export const GROUP = /^((group|team)( name)?|(nome d[oa] )?(grupo|equipe))$/;

/** Columns that identify a student for the whole term, in order of preference. */
const KEYS = [
  /^((student )?key|chave)$/,
  /^(sis user id|id ?number|numero (de )?(identificacao|id)|student ?(id|number|no)|sid|r ?a|registro academico|(n(umero|o)? (de )?)?matricula|n(umero|o)? usp)$/,
  EMAIL,
  /^(sis login id|login( id)?|user ?name|(nome|identificacao) de usuario|usuario|net ?id|git ?hub( user ?name)?)$/,
];
const ID = /^((user|participant|lms|canvas( user)?|moodle) ?)?id$|^(id do (aluno|usuario)|codigo)$/;
const NAME = /^((full|student) ?)?name$|^(student|alun[oa]|estudante|nome( completo| do (aluno|estudante))?)$/;
const FIRST_NAME = /^(first|given) ?name$/;
const LAST_NAME = /^((last|family) ?name|surname|sobrenome|apelido)$/;
const SECTIONS = [/^(sections?|turma|secao|class)$/, /^(groups?|grupos?)$/];

export function isIdColumn(column: string): boolean {
  return [PARTICIPANT, ID, ...KEYS].some((pattern) => pattern.test(column));
}

export function isPeopleColumn(column: string): boolean {
  return isIdColumn(column) || [NAME, FIRST_NAME, LAST_NAME, ...SECTIONS].some((pattern) => pattern.test(column));
}

/** Returns -1 if there is no such column. */
export function findColumn({ columns }: Sheet, pattern: RegExp): number {
  return columns.findIndex((column) => pattern.test(column));
}

export function studentIn(sheet: Sheet, row: Row): Student {
  const under = (pattern: RegExp): string => textAt(row, findColumn(sheet, pattern));
  // In Portuguese, `Nome` is the first name when `Sobrenome` is beside it.
  const first = under(FIRST_NAME) || under(/^nome$/);
  const whole = under(LAST_NAME) && first ? `${first} ${under(LAST_NAME)}` : under(NAME) || first || under(LAST_NAME);
  const name = whole.replace(/\s+/g, ' ');
  const section = SECTIONS.map(under).find(Boolean);
  // In Canvas's list of groups, `user_id` is what its gradebook calls `SIS User ID`.
  const sisId = sheet.columns.includes('canvas user id') ? [/^user id$/] : [];
  const key = [...sisId, ...KEYS, ID].map(under).find(Boolean);
  return { ...(name && { name }), ...(section && { section }), ...(key && { key }) };
}

/** The id is the name, unless the sheet is Canvas's list of groups, which has ids. */
export function groupIn(sheet: Sheet, row: Row): Required<Team> | undefined {
  const name = textAt(row, findColumn(sheet, GROUP));
  return name === '' ? undefined : { id: textAt(row, findColumn(sheet, /^canvas group id$/)) || name, name };
}

/** Canvas puts each assignment's points and posting policy in rows of their own. */
export function isAboutAssignments(row: Row): boolean {
  return isPointsRow(row) || row.cells.some(({ text }) => /^(manual\sposting(\s\(.*\))?|muted)$/i.test(text));
}

export function isPointsRow(row: Row): boolean {
  return row.cells.some(({ text }) => /^(points\spossible|pontos\sposs[ií]veis)$/i.test(text));
}
