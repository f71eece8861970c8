/**
 * A model of Moodle's assignment module, from its `downloader.php`, `gradingtable.php`, `importgradeslib.php` and
 * `importziplib.php`. It shares no code with aval.
 */
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import type { Class, Student } from './classes.js';

export const LANGUAGES = {
  en: {
    participant: 'Participant ',
    defaultGroup: 'Default group',
    headers:
      'Identifier|Full name|Email address|Status|Group|Grade|Maximum Grade|Grade can be changed|Last modified (submission)|Last modified (grade)|Feedback comments',
    cells: ['7.00', 'Yes', 'Friday, 6 March 2026, 9:1# PM'],
  },
  pt: {
    participant: 'Participante',
    defaultGroup: 'Grupo padrão',
    headers:
      'Identificador|Nome completo|Endereço de email|Status|Grupo|Nota|Nota máxima|Nota pode ser alterada|Última modificação (envio)|Última modificação (nota)|Comentários de feedback',
    cells: ['7,00', 'Sim', 'sexta-feira, 6 mar. 2026, 21:1#'],
  },
  de: {
    participant: 'Teilnehmer/in',
    defaultGroup: 'Standard-Gruppe',
    headers:
      'ID|Vollständiger Name|E-Mail-Adresse|Status|Gruppe|Bewertung|Bestwertung|Bewertung kann geändert werden|Zuletzt geändert (Abgabe)|Zuletzt geändert (Bewertung)|Feedback als Kommentar',
    cells: ['7,00', 'Ja', 'Freitag, 6. März 2026, 21:1#'],
  },
};

type Language = (typeof LANGUAGES)[keyof typeof LANGUAGES];

const GROUP_COLUMN = 4;
const GRADE_COLUMN = 5;

export function moodleSite({ hasTeams, students }: Class, language: Language, folderEnd: string) {
  const groupName = ({ group }: Student) => group?.name ?? language.defaultGroup;
  const cleaned = (name: string) =>
    [...name.replaceAll('_', ' ')]
      .filter((character) => !'&<>"`|\':\\/'.includes(character))
      .join('')
      .replace(/[*?]/g, '_');
  const prefixOf = (student: Student) =>
    hasTeams
      ? cleaned(groupName(student).replaceAll('&', '&amp;')) + (student.group ? `_${student.group.id}` : '')
      : `${cleaned(`${student.first} ${student.last}`)}_${student.id}`;
  const [maximum, yes, time = ''] = language.cells;
  const headers = language.headers.split('|');
  const rows = students.map((student) => [
    ...[language.participant + student.id, `${student.first} ${student.last}`, `u${student.id}@example.edu`, 'status'],
    ...[groupName(student), '', maximum, yes, student.work ? time.replace('#', `${student.work.score}`) : '-', '-', ''],
  ]);
  return {
    download: Object.fromEntries(
      students.flatMap((student) =>
        student.work
          ? [[`${prefixOf(student)}_assignsubmission_file${folderEnd}${student.work.fileName}`, student.work.source]]
          : [],
      ),
    ),
    worksheet: stringify(
      [headers, ...rows].map((row) => row.filter((_, at) => hasTeams || at !== GROUP_COLUMN)),
      { bom: true },
    ),
    /** Whether another group's name has the same letters and digits. Then aval may ask for a review. */
    hasLookalike(student: Student): boolean {
      const letters = (each: Student) => groupName(each).replace(/[^\p{L}\d]/gu, '');
      return hasTeams && students.some((other) => other.group !== student.group && letters(other) === letters(student));
    },
    /** The grades by participant id. */
    importGrades(text: string): [number, number][] {
      const records: Record<string, string>[] = parse(text, { bom: true, columns: true });
      return records.flatMap((record) => {
        const [id = '', grade = ''] = [0, GRADE_COLUMN].map((at) => record[headers[at] ?? '']);
        return grade === '' ? [] : [[Number(id.slice(language.participant.length)), Number(grade.replace(',', '.'))]];
      });
    },
    /** Who gets a file of a feedback zip. */
    recipients(path: string): Student[] {
      const [, number, type, plugin] = path.split('/')[0]?.split('_') ?? [];
      if (type !== 'assignsubmission' || plugin !== 'file') return [];
      return students.filter(({ id, group }) => (hasTeams ? group?.id : id) === Number(number));
    },
  };
}
