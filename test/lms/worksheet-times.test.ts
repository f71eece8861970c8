import { join } from 'node:path';
import { expect, it } from 'vitest';
import { grade } from '../../src/workflows/grade.js';
import { folderWith } from '../support/folder.js';

const ENGLISH = 'Identifier,Status,Grade,Last modified (submission)';
const PORTUGUESE = 'Identificador,Status,Nota,Última modificação (envio)';

/** Each row is a status and a time. `resubmits` is in a second download. */
async function graded(header: string, rows: [string, string][], { students = '', resubmits = 0 } = {}) {
  const work = (id: number) => `S_${id}_assignsubmission_file/lab.py`;
  const folder = folderWith({
    'lab/suite.yaml': 'entry: lab.py\npoints: 10\ntests:\n  - { input: "", output: "1" }\n',
    'policy.yaml': `timeZone: America/Sao_Paulo\ndeadline: 2026-03-06 23:59\npenalty: { perDay: 10% }\n${students}`,
    'r.csv': [header, ...rows.map(([status, time], at) => `Participant ${at + 1},"${status}",,"${time}"`)].join('\n'),
    ...Object.fromEntries(rows.map((_, at) => [`first/${work(at + 1)}`, 'print(1)'])),
    [`second/${work(resubmits)}`]: 'print(2 - 1)',
  });
  const at = (path: string) => join(folder, path);
  const warnings: string[] = [];
  const { submissions } = await grade(at('lab'), resubmits ? [at('first'), at('second')] : [at('first')], {
    ...{ roster: at('r.csv'), policy: at('policy.yaml'), out: at('out'), isolation: 'none' },
    onWarning: (warning) => warnings.push(warning),
  });
  const days = submissions.map(({ lateness }) => (lateness && 'days' in lateness ? lateness.days : lateness?.state));
  return { days, scores: submissions.map(({ score }) => score), said: warnings.join('\n') };
}

it.for([
  [
    ENGLISH,
    'Friday, 6 March 2026, 11:59 PM',
    'Saturday, 7 March 2026, 12:00 AM',
    'Monday, March 9, 2026, 10:15\u202fAM',
  ],
  [PORTUGUESE, 'sexta-feira, 6 mar. 2026, 23:59', 'sábado, 7 mar. 2026, 00:00', 'segunda, 9 Mar 2026, 10:15'],
  [ENGLISH, '2026-03-07 02:59Z', '2026-03-07 00:00', '2026-03-09T10:15:00-03:00'],
])('reads the times, and lists whom they made late: %s', async ([header = '', ...times]) => {
  const { days, scores, said } = await graded(
    header,
    times.map((time) => ['', time]),
  );
  expect({ days, scores }).toEqual({ days: [0, 1, 3], scores: [10, 9, 7] });
  expect(said).toContain('read as America/Sao_Paulo, make 2 students late: 2 (1 day), 3 (3 days)');
});

it('never takes a time that it cannot read as on time', async () => {
  const times = ['Montag, 9. März 2026, 10:15', '09/03/2026 10:15', '9 March 2026', '-'];
  const { days, said } = await graded(
    ENGLISH,
    times.map((time) => ['', time]),
  );
  expect(days).toEqual(times.map(() => 'unknown'));
  expect(said).toMatch(/unknown for 1 student \(4\).*unknown for 3 students \(1, 2, 3\).*such as "Montag/s);
});

it("prefers the policy's time, and says where Moodle knows more than the policy", async () => {
  const [early, late] = ['Friday, 6 March 2026, 9:10 PM', 'Monday, 9 March 2026, 10:15 AM'];
  const { days, said } = await graded(
    ENGLISH,
    [
      ['Submitted for grading', late],
      ['Submitted for grading - Extension granted until: Tuesday, 10 March 2026, 11:59 PM', late],
      ['Submitted for grading - 1 hour late', early],
      ['Submitted for grading', early],
    ],
    { students: 'students: { 1: { submitted: 2026-03-06 10:00 } }', resubmits: 4 },
  );
  expect(days).toEqual([0, 3, 0, 0]);
  expect(said).toMatch(
    /1 student late: 2 .*extension for 1 student \(2\).*from 1 student \(4\).*marks 1 student \(3\) late/s,
  );
});
