import type { ComponentChildren } from 'preact';
import { formatNumber } from '../../../core/messages/numbers.js';
import { statusNames } from '../../../core/messages/verdicts.js';
import { visible } from '../../../core/text/visible.js';
import type { Gradebook } from '../../../course/reports/gradebook.js';
import { useLocale } from '../../../report/html/views/locale.js';
import { errorMessages } from '../messages/errors.js';
import { staffMessages } from '../messages/staff.js';
import { studentMessages } from '../messages/student.js';
import { Notice, nameOfPerson, Table } from './parts.js';
import { useCourse } from './visit.js';

/** The table is made from the rows of the CSV file: a key, a name, a section, the grades, the total and a note. */
export function GradebookPage({ gradebook }: { gradebook?: Gradebook }): ComponentChildren {
  const [locale, { warnings }] = [useLocale(), useCourse()];
  const m = staffMessages[locale];
  if (!gradebook) return <Notice text={errorMessages[locale].noGradebook} />;
  const number = (value: number): string => formatNumber(value, locale);
  const names = Object.values(statusNames[locale]);
  const cellOf = (cell: string | number = ''): string =>
    typeof cell === 'number' ? number(cell) : (names[Object.values(statusNames.en).indexOf(cell)] ?? visible(cell));
  const columns = gradebook.entries.map(({ report, weight, results }) =>
    m.gradeColumn(report, number(results.submissions[0]?.maxScore ?? 0), number(weight)),
  );
  const rows = gradebook.rows
    .slice(1)
    .map(([key, name, , ...grades]) => [
      nameOfPerson({ id: String(key), name: name?.toString() }),
      ...grades.slice(0, -1).map(cellOf),
    ]);
  return (
    <>
      {warnings.map((text) => (
        <Notice tone="warning" text={text} key={text} />
      ))}
      <p>{m.gradebookHelp}</p>
      <p class="actions">
        <a class="button" href="/course/gradebook.csv">
          {m.downloadCsv}
        </a>
      </p>
      <Table headers={[studentMessages[locale].student, ...columns, m.total]} rows={rows} />
    </>
  );
}
