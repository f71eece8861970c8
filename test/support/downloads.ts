/** Builds the zips that an LMS hands to an instructor, with uploads as messy as students make them. */
import { type Zippable, zipSync } from 'fflate';

export type Lms = 'moodle' | 'canvas' | 'blackboard' | 'gradescope';
type Files = Record<string, string | Uint8Array>;

/** Each way to hand in `source`, whose right name is `entry`, and the state that intake must give it. */
const MESSES = {
  clean: ['ready', (entry, source) => ({ [entry]: source })],
  zipped: [
    'ready',
    (entry, source) => ({
      'work.zip': zipOf({ [`work/${entry}`]: source, [`__MACOSX/work/._${entry}`]: '\0', 'work/.DS_Store': '\0' }),
    }),
  ],
  'with-report': ['ready', (entry, source) => ({ [entry]: source, 'relatório.pdf': '%PDF-1.4' })],
  'zip-in-zip': ['repaired', (entry, source) => ({ 'a.zip': zipOf({ 'b.zip': zipOf({ [entry]: source }) }) })],
  resubmitted: ['repaired', (entry, source) => ({ [entry.replace('.', '-1.')]: source })],
  'downloaded-twice': ['repaired', (entry, source) => ({ [entry.replace('.', ' (1).')]: source })],
  'upper-case': ['repaired', (entry, source) => ({ [entry.toUpperCase()]: source })],
  'two-candidates': ['needs-review', (entry, source) => ({ [entry]: '\n', [entry.replace('.', ' (1).')]: source })],
  'no-program': ['needs-review', () => ({ 'answers.pdf': '%PDF-1.4' })],
  'cut-zip': ['needs-review', (entry, source) => ({ 'work.zip': zipOf({ [entry]: source }).subarray(0, 40) })],
  absent: ['missing', () => ({})],
} satisfies Record<string, [string, (entry: string, source: string) => Files]>;

export type Mess = keyof typeof MESSES;

export interface MadeStudent {
  /** The LMS's id, and so the submission's. */
  readonly id: string;
  /** The id that the roster gives for the whole term. */
  readonly key: string;
  readonly name: string;
  readonly section: string;
  readonly mess: Mess;
  /** The state that intake must give, with a roster. For `two-candidates`, the real work is in `NAME (1).EXT`. */
  readonly state: string;
  readonly source: string;
  readonly files: Files;
  /** Has no offset. Only Blackboard and Gradescope (as UTC) include it in a download. */
  readonly submittedAt: string;
  /** Only Canvas includes it in a download. */
  readonly late?: boolean;
}

export interface ClassPlan {
  readonly size: number;
  readonly seed?: number;
  /** The suite's entry, such as `lab.py`. */
  readonly entry: string;
  /** The program of student `n`, counted from 1. */
  readonly source: (n: number) => string;
  /** Decides a student's mess. Otherwise the first eleven get one each, and a seeded third of the rest get any. */
  readonly mess?: (n: number) => Mess | undefined;
}

export function makeClass({ size, seed = 1, entry, source, mess }: ClassPlan): MadeStudent[] {
  const kinds = Object.keys(MESSES).filter((kind): kind is Mess => kind in MESSES);
  let state = seed;
  return Array.from({ length: size }, (_, at) => {
    const n = at + 1;
    state = (state * 48_271) % 2_147_483_647;
    const kind = mess?.(n) ?? kinds[at] ?? kinds[state % (kinds.length * 3)] ?? 'clean';
    const number = String(n).padStart(3, '0');
    return {
      id: String(4000 + n),
      key: `0${number}`,
      name: n % 7 === 0 ? `Aluna Exemplo Três ${number}` : `Student ${number}`,
      section: n % 2 === 0 ? 'B' : 'A',
      mess: kind,
      state: MESSES[kind][0],
      source: source(n),
      files: MESSES[kind][1](entry, source(n)),
      submittedAt: `2026-03-06T${10 + (state % 12)}:${10 + (state % 50)}:00`,
    };
  });
}

export function zipOf(files: Files): Uint8Array {
  const entries: Zippable = {};
  for (const [path, content] of Object.entries(files)) entries[path] = Buffer.from(content);
  return zipSync(entries, { mtime: '2026-01-01T12:00:00' });
}

/** A download's files by path: `zipOf` makes the zip, and `writeFiles` the unpacked folder. */
export function downloadOf(lms: Lms, students: readonly MadeStudent[]): Files {
  const present = students.filter(({ files }) => Object.keys(files).length > 0);
  const download: Files = {};
  for (const { id, name, files, submittedAt, late } of present) {
    const attempt = `Lab_1_${id}_attempt_${submittedAt.replace(/[T:]/g, '-')}`;
    const prefix = {
      moodle: `${name}_${id}_assignsubmission_file/`,
      canvas: `${name.toLowerCase().replaceAll(' ', '')}_${late ? 'LATE_' : ''}${id}_9${id}_`,
      blackboard: `${attempt}_`,
      gradescope: `assignment_7_export/submission_8${id}/`,
    }[lms];
    for (const [path, content] of Object.entries(files)) download[prefix + path] = content;
    if (lms === 'blackboard') download[`${attempt}.txt`] = `Name: ${name} (${id})\nAssignment: Lab_1\n`;
  }
  if (lms === 'gradescope') {
    const entry = ({ id, name, submittedAt }: MadeStudent) =>
      `submission_8${id}:\n  :submitters:\n  - :name: ${name}\n    :sid: '${id}'\n    :email: s${id}@example.edu\n` +
      `  :created_at: ${submittedAt.replace('T', ' ')}.123456000 Z\n  :score: 0.0\n`;
    download['assignment_7_export/submission_metadata.yml'] = `---\n${present.map(entry).join('')}`;
  }
  return download;
}

/** Moodle's grading worksheet, out of 100. It also serves as a roster, whose key is then the ID number. */
export function moodleWorksheet(students: readonly MadeStudent[]): string {
  const header =
    'Identifier,"Full name","ID number","Email address",Status,Grade,"Maximum Grade","Grade can be changed",' +
    '"Last modified (submission)","Last modified (grade)","Feedback comments"';
  const rows = students.map(
    ({ id, name, key }) => `"Participant ${id}","${name}",${key},s${key}@example.edu,Submitted,,100.00,Yes,-,-,`,
  );
  return `\uFEFF${[header, ...rows].join('\n')}\n`;
}

/** Canvas's gradebook export, with the one assignment `Lab 1`, out of 10. It also serves as a roster. */
export function canvasGradebook(students: readonly MadeStudent[]): string {
  const rows = students.map(({ id, name, key, section }) => `"${name}",${id},${key},s${key},${section},,0`);
  const header = 'Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (3456),Current Score';
  return `${[header, '    Points Possible,,,,,10.00,(read only)', ...rows].join('\n')}\n`;
}

export function rosterOf(students: readonly MadeStudent[]): string {
  return `id,name,section,key\n${students.map(({ id, name, section, key }) => `${id},${name},${section},${key}\n`).join('')}`;
}
